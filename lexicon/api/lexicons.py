"""Importing, reading and comparing lexicons through the API."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon import added_forms, importing, lexicons, queries
from lexicon.api.serializers import EntrySerializer, LexiconSerializer
from lexicon.charts import scatter_chart, score_chart
from lexicon.downloads import TABLE_FORMATS, lexicon_download
from lexicon.filters import EntryFilters, FindingFilters
from lexicon.models import NAME_LENGTH, Finding, Lexicon
from studies.access import ANALYSTS, TEAM
from studies.api.ending import WithDependents, delete_as_asked
from studies.api.fields import counts_field
from studies.api.frame import Filters, StudyAPIView
from studies.models import Role
from studies.readings.api import ReadingSerializer, UploadFields, take_upload, upload_responses
from studies.readings.storing import Result
from studies.showing.paging import Records
from studies.showing.responses import svg_response

SVG = {(200, "image/svg+xml"): bytes}
# SentiWordNet, the largest of the usual lexicons, has 118,000 rows.
MOST_ROWS_WITHOUT_JOB = 150_000


class LexiconFileSerializer(UploadFields):
    kind = importing.LexiconUpload
    file = serializers.ListField(  # type: ignore[assignment]
        child=serializers.FileField(),
        min_length=1,
        help_text="One file, or one of positive and one of negative terms.",
    )
    name = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, default="")


class LexiconReportSerializer(LexiconSerializer):
    findings = serializers.SerializerMethodField()

    class Meta(LexiconSerializer.Meta):
        fields = [*LexiconSerializer.Meta.fields, "findings"]

    def get_findings(self, lexicon: Lexicon) -> dict[str, int]:
        """Count what the import noticed, by kind."""
        return importing.count_findings(lexicon)


class LexiconDetailSerializer(LexiconReportSerializer):
    reading = serializers.SerializerMethodField()

    class Meta(LexiconReportSerializer.Meta):
        fields = [*LexiconReportSerializer.Meta.fields, "reading"]

    @extend_schema_field(ReadingSerializer(allow_null=True))
    def get_reading(self, lexicon: Lexicon) -> Result | None:
        """Say how its file was read, if it came from one."""
        return lexicon.reading.shown if lexicon.reading else None


class FindingSerializer(serializers.ModelSerializer):
    class Meta:
        model = Finding
        fields = ["kind", "term", "detail"]


class FormsOfferSerializer(serializers.Serializer):
    forms, terms = serializers.IntegerField(), serializers.IntegerField()
    sample_words = serializers.IntegerField(help_text="Of the study's corpus.")
    matches_before, matches_after = serializers.IntegerField(), serializers.IntegerField()
    examples = serializers.ListField(child=serializers.DictField())


class ComparisonSerializer(serializers.Serializer):
    common, agree, opposite, only_a, only_b = (serializers.IntegerField() for _ in range(5))
    a, b = counts_field(help_text="By sign."), counts_field(help_text="By sign.")
    signs = serializers.DictField(child=counts_field(), help_text="By A's sign, then by B's.")
    fit = serializers.DictField(child=serializers.FloatField(), allow_null=True)
    warning = serializers.CharField(required=False, help_text="If their dimensions differ.")


class DisagreementSerializer(serializers.Serializer):
    term = serializers.CharField()
    score_a, score_b = serializers.FloatField(), serializers.FloatField()
    kind = serializers.CharField()
    dimension_a = serializers.CharField(required=False, help_text="Unless both are sentiment.")
    dimension_b = serializers.CharField(required=False, help_text="Likewise.")


class EntryListRoute(StudyAPIView):
    """A lexicon's entries and a release's are searched in the same way."""

    filters = EntryFilters

    def entries_of(self, lexicon: Lexicon) -> Response:
        """Answer with a page of the entries that the query asks for."""
        page = self.paginate_queryset(
            queries.search_entries(lexicon, **self.query().validated_data)
        )
        return self.get_paginated_response(EntrySerializer(page, many=True).data)


class LexiconRoute(StudyAPIView):
    """The whole team may read lexicons, and admins and researchers may change them."""

    roles: tuple[Role, ...] = TEAM
    write_roles = ANALYSTS

    def lexicon(self, pk: int) -> Lexicon:
        """Find one of the study's lexicons, or answer "not found"."""
        return queries.find_lexicon(self.member.study, pk)


class LexiconFilters(Filters):
    removed = serializers.BooleanField(
        required=False, help_text="List instead those that version 0.1.0 removed but kept."
    )

    def matching(self, rows: QuerySet, asked: dict[str, Any]) -> QuerySet:
        return rows


class LexiconListView(LexiconRoute):
    """A study's lexicons are its releases and its imports, without the withdrawn ones."""

    parser_classes = [MultiPartParser]
    filters = LexiconFilters

    @extend_schema(summary="List lexicons, releases too", responses=LexiconSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        is_removed = self.query().validated_data.get("removed")
        find = lexicons.removed_lexicons if is_removed else lexicons.usable_lexicons
        listed = find(self.member.study).select_related("release", "withdrawal")
        return self.page_of(listed, LexiconSerializer)

    @extend_schema(
        summary="Import a lexicon",
        request=LexiconFileSerializer,
        responses=upload_responses(LexiconReportSerializer, 201),
    )
    def post(self, request: Request, slug: str) -> Response:
        sent = self.read(LexiconFileSerializer)
        if not (sent["background"] or sent["preview"]):
            sent |= {"background": True, "rows_at_once": MOST_ROWS_WITHOUT_JOB}
        return take_upload(self.member, importing.LexiconUpload, sent, 201, self._imported)

    def _imported(self, result: Result) -> Result:
        return LexiconReportSerializer(self.lexicon(result["lexicon"])).data


class LexiconView(LexiconRoute):
    """A lexicon is deleted for good, with the results and copies that hold its words."""

    @extend_schema(summary="Read a lexicon", responses=LexiconDetailSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(LexiconDetailSerializer(self.lexicon(pk)).data)

    @extend_schema(
        summary="Delete an imported lexicon", parameters=[WithDependents], responses={204: None}
    )
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        return delete_as_asked(self, self.lexicon(pk))


class EntryListView(LexiconRoute, EntryListRoute):
    """Lists a lexicon's entries. Unless an order is given, exact matches come first."""

    @extend_schema(summary="Search a lexicon", responses=EntrySerializer(many=True))
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return self.entries_of(self.lexicon(pk))


class FindingListView(LexiconRoute):
    """Lists the entries of the file that were repeated, in conflict or of no use."""

    filters = FindingFilters

    @extend_schema(summary="List what the import found", responses=FindingSerializer(many=True))
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return self.page_of(self.lexicon(pk).findings.order_by("pk"), FindingSerializer)


class InflectedFormsView(LexiconRoute):
    """Inflected forms take their term's score. They go into a copy of the lexicon."""

    roles = ANALYSTS

    @extend_schema(summary="See what forms would add", responses=FormsOfferSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(FormsOfferSerializer(added_forms.offer_forms(self.lexicon(pk))).data)

    @extend_schema(
        summary="Copy with forms",
        request=None,
        responses={200: LexiconSerializer, 201: LexiconSerializer},
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        copy, is_new = added_forms.add_forms(self.member, self.lexicon(pk))
        return Response(LexiconSerializer(copy).data, status=201 if is_new else 200)


class LexiconFileView(LexiconRoute):
    """Gives a lexicon as a table, in the format that the suffix names."""

    @extend_schema(
        summary="Download a lexicon",
        parameters=[OpenApiParameter("suffix", str, "path", enum=TABLE_FORMATS)],
        responses={(200, "application/octet-stream"): bytes, (200, "text/csv"): bytes},
    )
    def get(self, request: Request, slug: str, pk: int, suffix: str) -> HttpResponse:
        return lexicon_download(self.lexicon(pk), suffix)


class ScoreChartView(LexiconRoute):
    """Draws how many terms stand at each score."""

    @extend_schema(summary="Chart the distribution of scores", responses=SVG)
    def get(self, request: Request, slug: str, pk: int) -> HttpResponse:
        return svg_response(score_chart(self.lexicon(pk)))


class ComparisonView(LexiconRoute):
    """Counts the terms that two lexicons share, and how far their signs agree."""

    @extend_schema(summary="Compare two lexicons", responses=ComparisonSerializer)
    def get(self, request: Request, slug: str, pk: int, other: int) -> Response:
        return Response(queries.compare_lexicons(self.lexicon(pk), self.lexicon(other)).summary())


class DisagreementListView(LexiconRoute):
    """Lists the shared terms to which two lexicons give different signs."""

    @extend_schema(summary="List disagreements", responses=DisagreementSerializer(many=True))
    def get(self, request: Request, slug: str, pk: int, other: int) -> Response:
        table = queries.compare_lexicons(
            self.lexicon(pk), self.lexicon(other)
        ).named_disagreements()
        return self.page_of(Records(table), DisagreementSerializer)


class ScatterView(LexiconRoute):
    """Draws one lexicon's scores against the other's, for the terms that they share."""

    @extend_schema(summary="Chart two lexicons' scores, with their fit", responses=SVG)
    def get(self, request: Request, slug: str, pk: int, other: int) -> HttpResponse:
        return svg_response(scatter_chart(self.lexicon(pk), self.lexicon(other)))
