"""The language of a study's terms and phrases."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexiwright.errors import InputError
from lexiwright.languages import read_language
from studies import setting_up
from studies.access import ADMIN
from studies.api.fields import texts_field
from studies.api.frame import Strict, StudyAPIView


class LanguageField(serializers.CharField):
    """This field takes a language's code or its name, and gives the code."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(help_text="A code or a name, such as de or German.", **kwargs)

    def to_internal_value(self, data: Any) -> str:
        try:
            return read_language(super().to_internal_value(data))
        except InputError as error:
            raise serializers.ValidationError(str(error)) from None


class LanguageSerializer(Strict):
    language = LanguageField()


class LanguageChangeSerializer(serializers.Serializer):
    language = serializers.CharField()
    notes = texts_field(help_text="What follows from it.")


class LanguageView(StudyAPIView):
    """A change of language keeps every judgement, and alters no stored release."""

    roles = ADMIN

    @extend_schema(
        summary="Change the language",
        request=LanguageSerializer,
        responses=LanguageChangeSerializer,
    )
    def put(self, request: Request, slug: str) -> Response:
        language = self.read(LanguageSerializer)["language"]
        notes = setting_up.change_language(self.member, language) or []
        return Response(LanguageChangeSerializer({"language": language, "notes": notes}).data)
