"""The page on which a dictionary is pruned and taken further."""

from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from analysis.kinds.dictionary import curation
from analysis.models import Analysis
from analysis.shared.pages import open_form, render_file, went_to_screening
from analysis.shared.results.responses import finished
from lexicon.lexicons import NAME_LENGTH
from lexiwright.wording import counted
from studies.access import ANALYSTS, study_view
from studies.models import Member
from studies.pages.changes import EditForm, report
from studies.pages.helpers import bind, paginate, refusals_on

WORDS_PER_PAGE = 600


class PruningForm(EditForm, forms.Form):
    """It has a tick for each word of one page."""

    least_similarity = forms.FloatField(
        label="Drop all below this similarity", required=False, **curation.SIMILARITY_RANGE
    )
    name = forms.CharField(label="Name of the lexicon", required=False, max_length=NAME_LENGTH)

    def __init__(self, entries: list[dict[str, Any]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.entries = entries
        self.fields["keep"] = forms.MultipleChoiceField(
            choices=[(entry["term"], entry["term"]) for entry in entries],
            initial=[entry["term"] for entry in entries if entry["is_kept"]],
            required=False,
        )

    def rows(self) -> list[dict[str, Any]]:
        """Give the entries, each kept if it is ticked on this form."""
        ticked = set(self["keep"].value() or [])
        return [entry | {"is_kept": entry["term"] in ticked} for entry in self.entries]


@study_view(ANALYSTS)
def dictionary_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Show a page of the dictionary's words, and save the ticks before going on."""
    dictionary = finished(member, pk, "dictionary")
    entries = curation.marked_entries(dictionary)
    page = paginate(request, entries, WORDS_PER_PAGE)
    form = bind(PruningForm, request, entries=list(page))
    if form.is_valid():
        (restore, drop), sent = form.ticks("keep"), form.cleaned_data
        # Enter in the name's field presses the form's first button, which has no `then`.
        then = request.POST.get("then") or ("lexicon" if sent["name"] else "")
        with refusals_on(form):
            pruning = curation.prune(member, dictionary, drop, restore, sent["least_similarity"])
            if pruning or not then:
                report(request, pruning, str(pruning))
            return _go_on(request, member, dictionary, then, sent["name"])
    kept = sum(entry["is_kept"] for entry in entries)
    context = {"analysis": dictionary, "page": page, "form": form, "kept": kept}
    return render_file(request, Path(__file__).with_name("dictionary.html"), context)


def _go_on(
    request: HttpRequest, member: Member, dictionary: Analysis, then: str, name: str
) -> HttpResponse:
    match then:
        case "indices":
            model = dictionary.parameters["topic_model"]
            return open_form(member, "uncertainty", dictionary=dictionary.pk, topic_model=model)
        case "lexicon":
            lexicon = curation.save_dictionary(member, dictionary, name)
            messages.success(request, f"“{lexicon}” holds {counted(lexicon.size, 'kept word')}.")
            return redirect(lexicon)
        case "screening":
            sent = curation.screen_dictionary(member, dictionary)
            if sent:
                messages.success(request, went_to_screening(member, sent))
            else:
                messages.info(request, "No word went to screening: all are terms already.")
    return redirect(request.get_full_path())
