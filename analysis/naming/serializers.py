"""Charts' labels as the API takes and gives them."""

from collections.abc import Mapping, Sequence
from typing import Any

from rest_framework import serializers

from analysis.naming.labelling import Outline
from analysis.shared.charts.labels import EVENT_LENGTH, NAME_LENGTH, TITLE_LENGTH
from studies.api.fields import texts_field
from studies.api.frame import Strict


class EventSerializer(Strict):
    label = serializers.CharField(max_length=EVENT_LENGTH)  # type: ignore[assignment]
    start = serializers.CharField(help_text="Such as 2020-03-15, 2020-03, 2020Q1 or 2020.")
    end = serializers.CharField(required=False, allow_blank=True, help_text="Of a span.")


class OutlineSerializer(serializers.Serializer):
    key = serializers.CharField()
    title = serializers.CharField(help_text="Its usual one.")
    series = texts_field(help_text="Their own names.")
    takes_events = serializers.BooleanField()


class LabelsSerializer(Strict):
    titles = serializers.DictField(
        child=serializers.CharField(max_length=TITLE_LENGTH, allow_blank=True),
        required=False,
        help_text="By a chart's key. An empty one brings the usual title back.",
    )
    names = serializers.DictField(
        child=serializers.CharField(max_length=NAME_LENGTH, allow_blank=True),
        required=False,
        help_text="By a series' own name. An empty one brings that name back.",
    )
    events = EventSerializer(many=True, required=False, help_text="In place of all earlier ones.")
    charts = OutlineSerializer(many=True, read_only=True)


def labels_and_charts(labels: Mapping[str, Any], charts: Sequence[Outline]) -> dict[str, Any]:
    """Give what a `LabelsSerializer` shows."""
    return {"titles": {}, "names": {}, "events": [], **labels, "charts": charts}
