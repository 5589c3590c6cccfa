"""Finding a standing index and sending its files, for pages and the API alike."""

import json

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from analysis.models import StandingIndex, Vintage
from analysis.shared.results.points import PERIOD_LENGTH
from analysis.shared.results.responses import result_download
from analysis.standing.chart import chart_of
from analysis.standing.vintages import revisions_table, vintage_table
from lexiwright.formats.output.writing import table_bytes
from studies.api.frame import Filters
from studies.models import Member

TABLES = {"index": vintage_table, "revisions": revisions_table}
TABLE_FORMATS, CHART_FORMATS = ("csv", "xlsx", "json"), ("svg", "png", "pdf", "json")


class ChangeFilters(Filters):
    period = serializers.CharField(
        max_length=PERIOD_LENGTH, required=False, help_text="Such as 2020-03. Default: the latest."
    )
    lexicon = serializers.IntegerField(min_value=0, required=False, help_text="Its place, from 0.")
    group = serializers.CharField(required=False, trim_whitespace=False)


def index_of(member: Member, pk: int) -> StandingIndex:
    """Find one of the study's standing indices, or answer 404."""
    return get_object_or_404(member.study.standing_indices, pk=pk)


def vintage_of(index: StandingIndex, number: int | None = None) -> Vintage:
    """Find a vintage, by default the latest, or answer 404."""
    return get_object_or_404(
        index.vintages.all()[:1] if number is None else index.vintages.filter(number=number)
    )


def vintage_file(vintage: Vintage, name: str, *, for_phone: bool = False) -> HttpResponse:
    """Send `index` or `revisions` as a table, the `chart`, or `record.json`, or answer 404."""
    key, _, suffix = name.rpartition(".")
    if key in TABLES and suffix in TABLE_FORMATS:
        content = table_bytes(TABLES[key](vintage), suffix)
    elif key == "chart" and suffix in CHART_FORMATS:
        content = chart_of(vintage, suffix, for_phone=for_phone)
    elif name == "record.json":
        content = json.dumps(vintage.record, indent=2, ensure_ascii=False).encode()
    else:
        raise Http404
    return result_download(content, vintage.file_name(name))
