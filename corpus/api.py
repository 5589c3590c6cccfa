"""Importing and extracting through the API."""

from dataclasses import asdict
from typing import Any

from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus import uploads
from corpus.forms import FILTERS
from corpus.jobs.extracting import start_extraction
from corpus.models import Upload
from formats.options import FIELDS, ReadOptions
from studies.access import ADMIN
from studies.api import JobSerializer, StudyAPIView


class UploadSerializer(serializers.ModelSerializer):
    job = JobSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Upload
        fields = read_only_fields = [
            "id",
            "name",
            "size",
            "is_imported",
            "documents",
            "words",
            "duplicates",
            "filtered",
            "rejected",
            "first_rejects",
            "job",
        ]


class FileSerializer(serializers.Serializer):
    file = serializers.ListField(child=serializers.FileField(), allow_empty=False)


def _names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), default=list)


class ReadOptionsSerializer(serializers.Serializer):
    columns = serializers.DictField(child=serializers.CharField(allow_blank=True), default=dict)
    date_order = serializers.ChoiceField(["dmy", "mdy"], default=None, allow_null=True)
    since = serializers.DateField(default=None, allow_null=True)
    until = serializers.DateField(default=None, allow_null=True)
    only_sources = _names()
    skip_sources = _names()
    only_sections = _names()
    skip_sections = _names()

    def validate_columns(self, columns: dict[str, str]) -> dict[str, str]:
        if not columns.keys() <= set(FIELDS):
            raise serializers.ValidationError(f"The fields are {', '.join(FIELDS)}.")
        return columns

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A misspelt filter would otherwise import what it was meant to leave out.
        if unknown := sorted(self.initial_data.keys() - self.fields.keys()):
            raise serializers.ValidationError(f"There is no option {unknown[0]!r}.")
        return attrs | {name: tuple(attrs[name]) for name in FILTERS}


def _options(request: Request) -> ReadOptions:
    sent = ReadOptionsSerializer(data=request.data)
    sent.is_valid(raise_exception=True)
    return ReadOptions(**sent.validated_data)


class UploadRoute(StudyAPIView):
    roles = ADMIN

    def upload(self, pk: int) -> Upload:
        return generics.get_object_or_404(self.member.study.uploads.all(), pk=pk)


class UploadListView(UploadRoute):
    def get(self, request: Request, slug: str) -> Response:
        listed = self.member.study.uploads.select_related("job").order_by("id")
        return Response(UploadSerializer(listed, many=True).data)

    def post(self, request: Request, slug: str) -> Response:
        sent = FileSerializer(data=request.data)
        sent.is_valid(raise_exception=True)
        upload = uploads.receive_files(self.member, sent.validated_data["file"])
        return Response(UploadSerializer(upload).data, status=201)


class UploadView(UploadRoute):
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(UploadSerializer(self.upload(pk)).data)

    def delete(self, request: Request, slug: str, pk: int) -> Response:
        uploads.remove_upload(self.member, self.upload(pk))
        return Response(status=204)


class PreviewView(UploadRoute):
    def post(self, request: Request, slug: str, pk: int) -> Response:
        return Response(asdict(uploads.preview(self.upload(pk), _options(request))))


class ImportView(UploadRoute):
    def post(self, request: Request, slug: str, pk: int) -> Response:
        job = uploads.start_import(self.member, self.upload(pk), _options(request))
        return Response(JobSerializer(job).data, status=202)


class ExtractionView(StudyAPIView):
    roles = ADMIN

    def post(self, request: Request, slug: str) -> Response:
        return Response(JobSerializer(start_extraction(self.member)).data, status=202)
