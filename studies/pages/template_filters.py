"""Template filters that every page can use."""

from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from lexiwright import wording
from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.languages import ENGLISH
from studies.jobs.kinds import JobKind, job_kind
from studies.models import Job
from studies.money import money

register = template.Library()
register.filter(money)


@register.filter
def counted(count: int, nouns: str) -> str:
    """Write a count with its noun. An irregular plural follows a comma: "person,people"."""
    return wording.counted(count or 0, *nouns.split(","))


@register.filter
def marked(passage: Any, language: str = ENGLISH) -> SafeString:
    """Highlight the term in a passage (`text`, `start` and `end`, as keys or attributes)."""
    fields = passage if isinstance(passage, dict) else vars(passage)
    text, start, end = fields["text"], fields["start"], fields["end"]
    shown = format_html("{}<mark>{}</mark>{}", text[:start], text[start:end], text[end:])
    return shown if language == ENGLISH else format_html('<bdi lang="{}">{}</bdi>', language, shown)


@register.filter
def signed(score: float | Decimal | None, dimension: Dimension = SENTIMENT) -> str:
    """Write a score with its plus or minus sign, but for zero or on a one-sided scale."""
    if score is None:
        return ""
    sign = "+" if dimension.is_two_sided else ""
    return f"{float(score):{sign}g}".replace("-", "−") if score else "0"


@register.filter
def percent(fraction: float | None, places: int = 0) -> str:
    """Write a fraction in percent, and nothing for None."""
    return "" if fraction is None else f"{fraction:.{places}%}"


@register.filter
def hours(number: float) -> timedelta:
    """Take a number of hours as a duration."""
    return timedelta(hours=number)


@register.filter
def roughly(duration: timedelta) -> str:
    """Write a duration in round seconds, minutes or hours."""
    seconds = duration.total_seconds()
    if seconds < 90:
        return f"{max(1, round(seconds)) if seconds < 10 else round(seconds / 5) * 5} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


@register.filter
def moment(when: datetime) -> str:
    """Write a time as in "3 Mar 2020, 14:05 UTC"."""
    return f"{when.day} {when:%b %Y, %H:%M} UTC"


@register.filter
def in_words(details: Any) -> str:
    """Write the JSON of a record or a change for a person to read."""
    if isinstance(details, list):
        return ", ".join(map(in_words, details)) or "none"
    if not isinstance(details, dict):
        return {"True": "yes", "False": "no", "None": "none"}.get(repr(details), str(details))
    if details.keys() == {"from", "to"}:
        return f"{in_words(details['from'])} → {in_words(details['to'])}"
    named = {name.replace("_", " "): value for name, value in details.items() if value != ""}
    return "; ".join(f"{name}: {in_words(value)}" for name, value in named.items())


@register.filter
def as_kind(job: Job) -> JobKind:
    """Give a job as its kind, which knows where its settings are changed."""
    return job_kind(job.kind)(job)


@register.filter
def part_name(tag: str) -> str:
    """Give the plain name of a part of speech, from spaCy's tag."""
    return {"ADJ": "adjective", "ADV": "adverb", "PROPN": "name"}.get(tag, tag.lower())
