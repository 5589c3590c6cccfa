"""Labelled texts and predictions through the API, for analyses of the kind `evaluation`."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.kinds.evaluation import labelled_sets, predictions
from analysis.kinds.evaluation.labelled_sets import LabelledUpload
from analysis.kinds.evaluation.predictions import PredictionsUpload
from analysis.models import LabelledSet, Predictions
from studies.access import ANALYSTS
from studies.api.dimensions import DimensionSerializer
from studies.api.ending import WithDependents, delete_as_asked
from studies.api.fields import texts_field
from studies.api.frame import StudyAPIView
from studies.readings.api import ReadingSerializer, UploadFields, take_upload, upload_responses


class LabelledSetSerializer(serializers.ModelSerializer):
    dimension = DimensionSerializer()

    class Meta:
        model = LabelledSet
        fields = [
            *("id", "name", "texts", "test_texts", "dimension", "reading", "checksum"),
            "is_simulated",
        ]


class AddedSetSerializer(LabelledSetSerializer):
    """A set's `reading` is a few sentences, so the whole of it is under `file_reading`."""

    file_reading = ReadingSerializer(source="file_reading.shown")

    class Meta(LabelledSetSerializer.Meta):
        fields = [*LabelledSetSerializer.Meta.fields, "file_reading"]


class LabelledFileSerializer(UploadFields):
    kind = LabelledUpload
    text = serializers.CharField(required=False, help_text="Short for `text_column`.")
    label = serializers.CharField(  # type: ignore[assignment]
        required=False, help_text="Short for `label_column`."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {f"{role}_column": attrs.pop(role, None) for role in ("text", "label")} | attrs


class LabelledSetListView(StudyAPIView):
    roles = ANALYSTS
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="List sets of labelled texts", responses=LabelledSetSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.page_of(labelled_sets.usable_sets(self.member.study), LabelledSetSerializer)

    @extend_schema(
        summary="Upload labelled texts",
        request=LabelledFileSerializer,
        responses=upload_responses(LabelledSetSerializer, 201) | {201: AddedSetSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        response = take_upload(self.member, LabelledUpload, self.read(LabelledFileSerializer), 201)
        if response.status_code == 201:
            added = self.member.study.labelled_sets.get(pk=response.data["id"])
            response.data = AddedSetSerializer(added).data
        return response


class LabelledSetView(StudyAPIView):
    roles = ANALYSTS

    @extend_schema(
        summary="Remove a set of labelled texts from the lists",
        parameters=[WithDependents],
        responses={204: None},
    )
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        labelled = get_object_or_404(labelled_sets.usable_sets(self.member.study), pk=pk)
        return delete_as_asked(self, labelled)


class PredictionsSerializer(serializers.ModelSerializer):
    scorers = texts_field()
    summary = serializers.CharField(source="reading", help_text="How they were read and joined.")

    class Meta:
        model = Predictions
        fields = ["id", "labelled", "name", "scorers", "summary", "checksum"]


class PredictionsFileSerializer(UploadFields):
    kind = PredictionsUpload


class PredictionsListView(StudyAPIView):
    roles = ANALYSTS
    parser_classes = [MultiPartParser]

    def labelled(self, pk: int) -> LabelledSet:
        """Find one of the study's labelled sets, or answer 404."""
        return get_object_or_404(labelled_sets.usable_sets(self.member.study), pk=pk)

    @extend_schema(
        summary="List other scorers' predictions for labelled texts",
        responses=PredictionsSerializer(many=True),
    )
    def get(self, request: Request, slug: str, pk: int) -> Response:
        listed = self.labelled(pk).predictions.filter(is_removed=False)
        return self.page_of(listed, PredictionsSerializer)

    @extend_schema(
        summary="Upload other scorers' predictions for labelled texts",
        request=PredictionsFileSerializer,
        responses=upload_responses(PredictionsSerializer, 201),
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        labelled = self.labelled(pk)
        sent = self.read(PredictionsFileSerializer) | {"labelled": labelled.pk}

        def answer(result: dict[str, Any]) -> dict[str, Any]:
            return PredictionsSerializer(labelled.predictions.get(pk=result["id"])).data

        return take_upload(self.member, PredictionsUpload, sent, 201, answer)


class PredictionsView(StudyAPIView):
    roles = ANALYSTS

    @extend_schema(summary="Remove predictions from the lists", responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        given = get_object_or_404(predictions.usable_predictions(self.member.study), pk=pk)
        return delete_as_asked(self, given)
