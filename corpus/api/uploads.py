"""The corpus and its uploads through the API."""

from dataclasses import fields
from typing import Any

from django.http import FileResponse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from corpus import uploads
from corpus.models import Upload
from corpus.queries import corpus_size
from lexiwright.formats.documents.options import CORPUS_OPTIONS, FIELDS, ReadOptions
from lexiwright.formats.options import DATE_ORDER
from studies.access import ADMIN, TEAM
from studies.api.ending import delete_as_asked
from studies.api.fields import counts_field, texts_field
from studies.api.frame import Strict, StudyAPIView
from studies.api.jobs import JobSerializer
from studies.readings.api import ReadingSerializer, option_field


class CorpusSerializer(serializers.Serializer):
    """The corpus's size counts only what has been imported."""

    documents = serializers.IntegerField()
    words = serializers.IntegerField()
    undated = serializers.IntegerField()
    months = counts_field(help_text="Their documents.")


class UploadSerializer(serializers.ModelSerializer):
    """An upload's counts are filled in when its import is done."""

    job = JobSerializer(read_only=True, allow_null=True)
    reading = serializers.SerializerMethodField(help_text="Null until it is imported.")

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
            "reading",
        ]

    @extend_schema_field(ReadingSerializer(allow_null=True))
    def get_reading(self, upload: Upload) -> dict[str, Any] | None:
        """Give how the file was read, which version 0.1.0 did not note."""
        return upload.reading.shown if upload.reading and upload.is_imported else None


class SentFilesSerializer(serializers.Serializer):
    """Several files that are sent together become one upload."""

    file = serializers.ListField(child=serializers.FileField(), allow_empty=False)


class ReadOptionsSerializer(Strict):
    """These options say how an upload is read, and which documents are kept."""

    columns = serializers.DictField(child=serializers.CharField(allow_blank=True), default=dict)
    date_order = serializers.ChoiceField(
        list(DATE_ORDER.alternatives), default=None, allow_null=True
    )
    since = serializers.DateField(default=None, allow_null=True)
    until = serializers.DateField(default=None, allow_null=True)
    only_sources = texts_field(default=list)
    skip_sources = texts_field(default=list)
    only_sections = texts_field(default=list)
    skip_sections = texts_field(default=list)

    def get_fields(self) -> dict[str, serializers.Field]:
        """Add a field for each of the reading's options."""
        return {each.name: option_field(each) for each in CORPUS_OPTIONS} | super().get_fields()

    def validate_columns(self, columns: dict[str, str]) -> dict[str, str]:
        """Refuse a column for a field that documents do not have."""
        if not columns.keys() <= set(FIELDS):
            raise serializers.ValidationError(f"The fields are {', '.join(FIELDS)}.")
        return columns

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Give all of them as the choices of a reading."""
        selection = ReadOptions(**{each.name: attrs.pop(each.name) for each in fields(ReadOptions)})
        return selection.choices() | attrs


class PreviewSerializer(serializers.Serializer):
    """A preview shows how the beginning of an upload would be read."""

    kind = serializers.CharField()
    columns = texts_field()
    mapping = serializers.DictField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.DictField())
    sources = counts_field()
    sections = counts_field()
    date_question = serializers.CharField(allow_null=True)
    problems = serializers.ListField(child=serializers.DictField())
    question = serializers.DictField(
        allow_null=True, help_text="Its `message`, and the `option`: the field that settles it."
    )
    reading = ReadingSerializer()
    earlier_choices = serializers.DictField(
        allow_null=True, help_text="The fields with which the same file was last imported."
    )


class CorpusView(StudyAPIView):
    """The corpus is all the documents of the study's imported uploads."""

    roles = TEAM

    @extend_schema(summary="Read the corpus's size", responses=CorpusSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(CorpusSerializer(corpus_size(self.member.study)).data)


class UploadRoute(StudyAPIView):
    """Only admins may see and change the uploads."""

    roles = ADMIN

    def upload(self, pk: int) -> Upload:
        """Find one of the study's uploads, or answer that there is none."""
        return generics.get_object_or_404(self.member.study.uploads.all(), pk=pk)


class UploadListView(UploadRoute):
    """An uploaded file adds nothing to the corpus until it is imported."""

    parser_classes = [MultiPartParser]

    @extend_schema(summary="List uploads", responses=UploadSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        listed = self.member.study.uploads.select_related("job", "reading").order_by("id")
        return self.page_of(listed, UploadSerializer)

    @extend_schema(summary="Upload", request=SentFilesSerializer, responses={201: UploadSerializer})
    def post(self, request: Request, slug: str) -> Response:
        upload = uploads.receive(self.member, self.read(SentFilesSerializer)["file"])
        return Response(UploadSerializer(upload).data, status=201)


class UploadView(UploadRoute):
    """An upload's report counts the documents that were added and left out."""

    @extend_schema(summary="Read an upload's report", responses=UploadSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(UploadSerializer(self.upload(pk)).data)

    @extend_schema(summary="Remove an upload and its documents", responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        return delete_as_asked(self, self.upload(pk))


class RejectsView(UploadRoute):
    """Each row that could not be imported is listed with its line and its fault."""

    @extend_schema(summary="Download the bad rows", responses={(200, "text/csv"): bytes})
    def get(self, request: Request, slug: str, pk: int) -> FileResponse:
        if not (path := self.upload(pk).rejects_file).exists():
            raise exceptions.NotFound("This upload has no bad rows.")
        return FileResponse(path.open("rb"), as_attachment=True, filename="bad-rows.csv")


class PreviewView(UploadRoute):
    """A preview reads the beginning of an upload, and stores nothing."""

    @extend_schema(
        summary="Preview an import", request=ReadOptionsSerializer, responses=PreviewSerializer
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        return Response(uploads.preview(self.upload(pk), self.read(ReadOptionsSerializer)))


class ImportView(UploadRoute):
    """An upload's documents join the corpus all at once, when its job is done."""

    @extend_schema(
        summary="Start importing", request=ReadOptionsSerializer, responses={202: JobSerializer}
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        job = uploads.start_import(self.member, self.upload(pk), self.read(ReadOptionsSerializer))
        return Response(JobSerializer(job).data, status=202)
