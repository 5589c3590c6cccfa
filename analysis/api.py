"""Analyses, their files and their explanations through the API."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analysis import analyses
from analysis.freshness import result_changes
from analysis.kinds.catalogue import ANALYSIS_KINDS
from analysis.models import Analysis
from analysis.shared.api import AnalysisRoute
from analysis.shared.forms.base import AnalysisForm
from analysis.shared.forms.fields import PickMany
from analysis.shared.results import exports
from analysis.shared.results.points import LARGEST_DOCUMENT, PERIOD_LENGTH, explain_point
from analysis.shared.results.responses import file_response, finished
from analysis.words.api import PieceSerializer
from lexiwright.measures.catalogue import FREQUENCIES
from studies.api.ending import WithDependents, delete_as_asked
from studies.api.fields import texts_field
from studies.api.frame import Filters
from studies.api.freshness import ChangesSince
from studies.api.jobs import JobSerializer


class ParameterSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    is_required = serializers.BooleanField()
    is_list = serializers.BooleanField()
    default = serializers.JSONField(allow_null=True)
    choices = serializers.DictField(child=serializers.CharField(), allow_null=True)


class KindSerializer(serializers.Serializer):
    kind = serializers.CharField()
    summary = serializers.CharField()
    parameters = ParameterSerializer(many=True)


class StartSerializer(serializers.Serializer):
    """A result's record is taken as it is: its other keys are ignored."""

    kind = serializers.ChoiceField(list(ANALYSIS_KINDS))
    parameters = serializers.DictField(help_text="As `analyses/kinds/` lists them.")


class AnalysisSerializer(serializers.ModelSerializer):
    job = JobSerializer(help_text="Its `result` is the record.")

    class Meta:
        model = Analysis
        fields = ["id", "kind", "parameters", "is_simulated", "repeats", "job"]


class ResultSerializer(AnalysisSerializer):
    sections = serializers.SerializerMethodField(help_text="Notes, tables and figures, once done.")
    repetition = serializers.SerializerMethodField(
        help_text="How it compares with the run it repeats."
    )
    changes_since = ChangesSince(result_changes)

    class Meta(AnalysisSerializer.Meta):
        fields = [*AnalysisSerializer.Meta.fields, "sections", "repetition", "changes_since"]

    def get_sections(self, analysis: Analysis) -> list[dict[str, Any]]:
        """Give the result's sections, or none while the job is still running."""
        return exports.sections_of(analysis) if analysis.is_done else []

    def get_repetition(self, analysis: Analysis) -> dict[str, Any] | None:
        """Compare the result with that of the run which it repeats."""
        return analyses.repetition(analysis)


class AnalysisFilters(Filters):
    kind = serializers.ChoiceField(list(ANALYSIS_KINDS), required=False)


class PointFilters(Filters):
    period = serializers.CharField(
        max_length=PERIOD_LENGTH, required=False, help_text="Such as 2020-03."
    )
    by = serializers.ChoiceField(FREQUENCIES, required=False)
    document = serializers.IntegerField(min_value=0, max_value=LARGEST_DOCUMENT, required=False)
    lexicon = serializers.IntegerField(min_value=0, required=False, help_text="Its place, from 0.")
    group = serializers.CharField(required=False)


class EffectSerializer(serializers.Serializer):
    term = serializers.CharField()
    score = serializers.FloatField()
    matches = serializers.IntegerField()
    expected = serializers.FloatField()
    effect = serializers.FloatField()


class QuotationSerializer(serializers.Serializer):
    id = serializers.CharField()
    title = serializers.CharField()
    date = serializers.CharField()
    pieces = PieceSerializer(many=True)


class PointSerializer(serializers.Serializer):
    lexicon = serializers.CharField()
    measure = serializers.CharField()
    dimension = serializers.CharField()
    value = serializers.FloatField(allow_null=True)
    usual = serializers.FloatField(allow_null=True)
    documents = serializers.IntegerField()
    words = serializers.IntegerField()
    matches = serializers.IntegerField()
    groups = texts_field()
    words_up, words_down = EffectSerializer(many=True), EffectSerializer(many=True)
    passages_up, passages_down = QuotationSerializer(many=True), QuotationSerializer(many=True)


def _parameters(form: AnalysisForm) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "description": f"{field.label}. {field.help_text}".strip(),
            "is_required": field.required and field.initial is None,
            "is_list": isinstance(field, PickMany) or isinstance(field.initial, list),
            "default": field.initial,
            "choices": dict(field.choices) if hasattr(field, "choices") else None,
        }
        for name, field in form.fields.items()
    ]


class KindListView(AnalysisRoute):
    pagination_class = None

    @extend_schema(
        summary="List the kinds of analysis and their parameters",
        responses=KindSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        kinds = [
            {
                "kind": name,
                "summary": kind.summary,
                "parameters": _parameters(kind.form(self.member.study)),
            }
            for name, kind in ANALYSIS_KINDS.items()
        ]
        return Response(KindSerializer(kinds, many=True).data)


class AnalysisListView(AnalysisRoute):
    filters = AnalysisFilters

    @extend_schema(summary="List analyses, newest first", responses=AnalysisSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        listed = self.member.study.analyses.select_related("job").order_by("-pk")
        return self.page_of(listed, AnalysisSerializer)

    @extend_schema(
        summary="Start an analysis", request=StartSerializer, responses={202: AnalysisSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        started = analyses.start_analysis(self.member, **self.read(StartSerializer))
        return Response(AnalysisSerializer(started).data, status=202)


class AnalysisView(AnalysisRoute):
    @extend_schema(summary="Read an analysis and its result", responses=ResultSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(ResultSerializer(self.analysis(pk)).data)

    @extend_schema(summary="Delete a result", parameters=[WithDependents], responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        return delete_as_asked(self, self.analysis(pk))


class AgainView(AnalysisRoute):
    @extend_schema(
        summary="Run an analysis again", request=None, responses={202: AnalysisSerializer}
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        started = analyses.run_again(self.member, self.analysis(pk))
        return Response(AnalysisSerializer(started).data, status=202)


class FileView(AnalysisRoute):
    @extend_schema(
        summary="Download a part of a result",
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, slug: str, pk: int, name: str) -> HttpResponse:
        """`report.html`, `record.json`, a table's key with `.csv`, `.xlsx`, `.tex` or `.json`, or
        a figure's with `.svg`, `.png` or `.pdf`.
        """
        return file_response(finished(self.member, pk), name)


class PointView(AnalysisRoute):
    filters = PointFilters

    @extend_schema(summary="Explain a period or a document", responses=PointSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        point = explain_point(finished(self.member, pk), **self.query().validated_data)
        return Response(PointSerializer(point).data)
