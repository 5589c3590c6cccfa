"""Running the extraction, choosing a frequency cut, and browsing the candidates."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from corpus.forms import CutForm
from corpus.freshness import (
    count_below_cut,
    cut_changes,
    extraction_changes,
    not_yet_terms,
    takes_rare_concepts,
)
from corpus.jobs.extracting import ExtractionJob, start_extraction
from corpus.models import Candidate, Extraction
from corpus.queries import (
    CANDIDATE_ORDERS,
    candidates_of,
    chunks_of,
    current_extraction,
    signs_of,
)
from lexiwright.extraction.cuts import PUBLISHED_MIN_COUNT, suggest_min_count
from lexiwright.extraction.phrases.doubts import is_degree_word, with_marks
from lexiwright.extraction.phrases.signs import Signs
from lexiwright.text.words import normalise
from studies.access import ADMIN, EDITORS, study_view
from studies.models import Member
from studies.pages.helpers import chosen, paginate, search_text

USUAL_CUTS = {1, 2, 3, 5, 10, 20, PUBLISHED_MIN_COUNT}
MOST_SET_ASIDE = 900


@study_view(EDITORS)
def candidate_list(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the extraction's state, what each cut would keep, and the candidates."""
    study = member.study
    extraction = current_extraction(study)
    context: dict[str, object] = {
        "extraction": extraction,
        "has_corpus": chunks_of(study).exists(),
        "job": study.jobs.filter(kind=ExtractionJob.name).order_by("id").last(),
    }
    if extraction:
        kind = chosen(request, "kind", {"words": False, "concepts": True})
        found = extraction.candidates.filter(is_concept__in=[kind == "concepts"])
        if query := search_text(request):
            found = found.filter(term__contains=normalise(query))
        order = CANDIDATE_ORDERS[chosen(request, "order", CANDIDATE_ORDERS)]
        page, signs = paginate(request, found.defer("contexts").order_by(*order)), signs_of(study)
        context |= {
            "changes": extraction_changes(extraction),
            "kind": kind,
            "page": page,
            "rows": [_marked(candidate, signs, examples=1) for candidate in page],
            **_cuts(request, extraction),
        }
    return render(request, "corpus/candidates.html", context)


def _marked(candidate: Candidate, signs: Signs, examples: int | None = None) -> dict[str, object]:
    return {
        "candidate": candidate,
        "is_degree_word": is_degree_word(candidate.term),
        "examples": [
            with_marks(example, candidate.is_concept, signs)
            for example in candidate.examples[:examples]
        ],
    }


def _cuts(request: HttpRequest, extraction: Extraction) -> dict[str, object]:
    """How many words each cut keeps: the usual ones, and the one that the admin is trying."""
    suggested = suggest_min_count(extraction.words)
    form = CutForm(request.GET)
    applied = extraction.study.min_count
    tried = form.cleaned_data["min_count"] if form.is_valid() else applied or suggested
    words = extraction.candidates.filter(is_concept__in=[False])
    cuts = sorted(USUAL_CUTS | {suggested, tried, applied or tried})
    counts = words.aggregate(**{str(cut): Count("id", filter=Q(count__gte=cut)) for cut in cuts})
    kept = {cut: counts[str(cut)] for cut in cuts}
    changes = cut_changes(extraction)
    return {
        "cuts": kept,
        "suggested": suggested,
        "tried": tried,
        "cut_changes": changes,
        **(_moved_by(extraction, tried) if changes or tried != applied else {}),
        "rare_concepts": extraction.candidates.filter(
            is_concept__in=[True], count__lt=tried
        ).count(),
        "with_rare_concepts": takes_rare_concepts(extraction.study),
        "words": kept[1],
        "set_aside": [word for word in extraction.set_aside if word[1] >= tried][:MOST_SET_ASIDE],
        "concepts_seen": extraction.candidates.filter(is_concept__in=[True]).count(),
    }


def _moved_by(extraction: Extraction, min_count: int) -> dict[str, int]:
    joining = not_yet_terms(extraction, min_count).aggregate(
        new_words=Count("id", filter=Q(is_concept=False)),
        new_concepts=Count("id", filter=Q(is_concept=True)),
    )
    return joining | {"below_cut": count_below_cut(extraction, min_count)}


@study_view(EDITORS)
def candidate_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Show a candidate with the passages in which it was seen."""
    candidate = get_object_or_404(candidates_of(member.study), pk=pk)
    return render(request, "corpus/candidate.html", _marked(candidate, signs_of(member.study)))


@study_view(ADMIN)
@require_POST
def extract(request: HttpRequest, member: Member) -> HttpResponse:
    """Start an extraction, and go to the page that follows it."""
    start_extraction(member)
    return redirect("candidates", member.study.slug)
