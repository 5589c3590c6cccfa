"""Editing, importing and exporting the concept list."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from corpus import concepts
from corpus.concept_files import ConceptListUpload, concepts_csv
from corpus.forms import ConceptFileForm, ConceptForm
from corpus.queries import candidates_of, current_extraction
from lexiwright.extraction.concepts import MAX_TERM_CHARACTERS, parse_concept, polarity_names
from lexiwright.text.words import normalise
from lexiwright.wording import counted
from studies.access import EDITORS, go_back, study_view
from studies.errors import Refused
from studies.models import Member
from studies.pages.changes import report
from studies.pages.helpers import bind, paginate, refusals_on, search_text
from studies.readings.uploads import receive, recent_readings
from studies.showing.responses import download

SUGGESTIONS_SHOWN = 40


@study_view(EDITORS)
def concept_list(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the concepts, and send an uploaded list on to its preview."""
    study = member.study
    file_form = bind(ConceptFileForm, request)
    if file_form.is_valid():
        file, replace = file_form.cleaned_data["file"], file_form.cleaned_data["replace"]
        with refusals_on(file_form):
            return redirect(receive(member, ConceptListUpload, file, replace=replace))

    found = study.concepts.filter(term__contains=normalise(search_text(request)))
    page = paginate(request, found.order_by("term"), 30)
    mentions = candidates_of(study).filter(is_concept=True, term__in=[c.term for c in page])
    counts = dict(mentions.values_list("term", "count"))
    listed = set(study.concepts.values_list("term", flat=True))
    extraction = current_extraction(study)
    suggestions = extraction.suggestions if extraction else []
    names = polarity_names(study.dimension)
    context = {
        "page": page,
        "rows": [(concept, names[concept.polarity], counts.get(concept.term)) for concept in page],
        "total": len(listed),
        "defaults": study.concepts.filter(is_default=True).count(),
        "polarities": list(names.values()),
        "banking": len(concepts.missing_central_banking(study)),
        "suggestions": [s for s in suggestions if s[0] not in listed][:SUGGESTIONS_SHOWN],
        "form": ConceptForm(study.dimension),
        "file_form": file_form,
        "readings": recent_readings(study, ConceptListUpload),
    }
    return render(request, "corpus/concepts.html", context)


@study_view(EDITORS)
@require_POST
def edit_concept(request: HttpRequest, member: Member) -> HttpResponseBase:
    """Save or remove one concept, restore the default list, or add central banking's."""
    dimension = member.study.dimension
    form = ConceptForm(dimension, request.POST)
    if "restore" in request.POST:
        concepts.restore_defaults(member)
        messages.success(request, "The default list is back.")
    elif "central-banking" in request.POST:
        added = concepts.add_central_banking(member).added
        said = f"Added {counted(added, 'concept')} of central banking."
        report(request, added, said, "The list has all the concepts of central banking already.")
    elif not form.is_valid():
        raise Refused(
            f"Give a concept of at most {MAX_TERM_CHARACTERS} characters, and its polarity."
        )
    elif "remove" in request.POST:
        term = form.cleaned_data["term"]
        removed = concepts.remove_concept(member, term)
        report(request, removed, f"“{term}” is removed.", f"“{term}” was not on the list.")
    else:
        concept = parse_concept(form.cleaned_data["term"], form.cleaned_data["polarity"], dimension)
        concepts.save_concepts(member, [concept])
        messages.success(request, f"“{concept.term}” is saved as {form.cleaned_data['polarity']}.")
    return go_back(request, member)


@study_view(EDITORS)
def export_concepts(request: HttpRequest, member: Member) -> HttpResponse:
    """Send the concepts as a CSV file."""
    return download(concepts_csv(member.study), f"{member.study.slug}-concepts.csv")
