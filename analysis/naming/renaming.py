"""Renaming a result, and labelling its charts."""

from typing import Any

from django.db import transaction

from analysis.models import Analysis
from analysis.naming.labelling import Outline, label_charts
from analysis.shared.charts.stored import stored_sections
from lexiwright.text.sentences import single_spaced
from studies import audit
from studies.models import Member


def _figures(analysis: Analysis) -> list[dict[str, Any]]:
    sections = stored_sections(analysis) if analysis.is_done else []
    return [each for own in sections for each in own["exhibits"] if each["type"] == "figure"]


def charts_of(analysis: Analysis) -> list[Outline]:
    """List the result's charts that take labels."""
    return [
        Outline(*(figure[name] for name in Outline._fields))
        for figure in _figures(analysis)
        if "series" in figure
    ]


def has_fixed_charts(analysis: Analysis) -> bool:
    """Say whether its charts were stored as pictures alone, as 0.1.0 stored them."""
    return any("series" not in figure for figure in _figures(analysis))


@transaction.atomic
def rename(actor: Member, analysis: Analysis, name: str = "", **labels: Any) -> bool:
    """Give a result this name, if any, and these labels. Say whether anything changed."""
    job, name = analysis.job, single_spaced(name)
    if is_renamed := name not in ("", job.title):
        audit.record(actor, "Renamed a result", was=job.title, now=name)
        job.title = name
        job.save(update_fields=["title"])
    return label_charts(actor, analysis, charts_of(analysis), **labels) or is_renamed
