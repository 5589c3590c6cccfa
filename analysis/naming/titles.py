"""The name that a result starts with, which tells it from the study's other results."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from django.utils.text import Truncator

from analysis.kinds.catalogue import ANALYSIS_KINDS
from analysis.shared.forms.base import AnalysisForm
from lexiwright.wording import listed
from studies.field_limits import stored_length
from studies.models import Job, Study

RESULT_NAME_LENGTH = stored_length(Job, "title")
ROOM_FOR_NUMBER = 10
# The settings that change what a result is about, and how each is said when it is not as usual.
PHRASES = {
    "measure": "{}",
    "by": "by {}",
    "group": "for each {}",
    "category": "category {}",
    "weights": "weighed by {}",
    "forms": "with inflected forms",
    "since": "from {}",
    "until": "to {}",
    "base_from": "base from {}",
    "base_to": "base to {}",
    "uploads": "only {}",
    "sources": "only {}",
    "sections": "only {}",
    "skip_sections": "without {}",
    "scope": "phrases only",
    "concepts": "about {}",
    "scale": "raw",
    "labelled": "on {}",
    "outcomes": "explaining {}",
    "market": "against {}",
    "overlays": "beside {}",
}


def default_title(kind: str, form: AnalysisForm) -> str:
    """Name the subject, the lexicons and the unusual settings of what a valid form describes."""
    parameters = form.parameters()
    stored = form.study.lexicons.in_bulk(chosen := parameters.get("lexicons", []))
    subject = form.subject() or ANALYSIS_KINDS[kind].noun or ANALYSIS_KINDS[kind].label
    names = [stored[pk].name for pk in chosen]
    between = "; " if any("," in name for name in names) else ", "
    title = ": ".join(filter(None, [subject, between.join(names)]))
    if unusual := [phrase for phrase in _unusual(form) if phrase not in subject]:
        title += f" ({'; '.join(unusual)})"
    return Truncator(title).chars(RESULT_NAME_LENGTH - ROOM_FOR_NUMBER)


def _unusual(form: AnalysisForm) -> Iterator[str]:
    for name, phrase in PHRASES.items():
        if not (value := form.cleaned_data.get(name)) or value == form.fields[name].initial:
            continue
        choices: dict[Any, str] = dict(getattr(form.fields[name], "choices", []))
        values = value if isinstance(value, list) else [value]
        is_implied = name == "scope" and form.cleaned_data.get("concepts")
        if not is_implied and not (name == "uploads" and set(values) >= choices.keys()):
            yield phrase.format(listed((choices.get(each, each) for each in values), 3))


def unused_title(study: Study, title: str) -> str:
    """Add a number to a title that another result has, which may differ in any other setting."""
    similar = study.analyses.filter(job__title__startswith=title)
    taken = set(similar.values_list("job__title", flat=True))
    numbered = (f"{title}, no. {number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if title in taken else title
