"""What every API route that takes a file shares: its fields, its answers and its questions."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers
from rest_framework.response import Response

from lexiwright.formats.reading import Option, Question, Reading, Shape
from studies.api.fields import texts_field
from studies.api.frame import Strict
from studies.api.jobs import JobSerializer
from studies.errors import Refused
from studies.field_limits import READING_CHOICE_LENGTH
from studies.models import FileReading, Member
from studies.readings import uploads
from studies.readings.kinds import UploadKind, kind_of
from studies.readings.storing import Result


class ReadingChoiceSerializer(serializers.Serializer):
    """This choice was taken. Its name is that of the field that changes it."""

    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    shape = serializers.ChoiceField([shape.value for shape in Shape])
    value = serializers.JSONField(allow_null=True)
    in_words = serializers.CharField()
    is_given = serializers.BooleanField(help_text="False where it was inferred from the file.")
    alternatives = serializers.ListField(
        child=texts_field(), help_text="Each a value and its meaning."
    )


class ReadingFactSerializer(serializers.Serializer):
    """This was found in the file. It is worded for people, and may change."""

    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField()


class LeftOutSerializer(serializers.Serializer):
    """These lines, columns or other things were left out for one reason."""

    what = serializers.CharField()
    reason = serializers.CharField()
    count = serializers.IntegerField()
    examples = texts_field()
    in_words = serializers.CharField()


class ReadingSerializer(serializers.Serializer):
    """A reading says what was understood of a file."""

    file = serializers.CharField()
    is_partial = serializers.BooleanField(help_text="Only the file's beginning was read.")
    choices = ReadingChoiceSerializer(many=True)
    facts = ReadingFactSerializer(many=True)
    left_out = LeftOutSerializer(many=True)
    columns = texts_field()
    rows = serializers.ListField(
        child=texts_field(), help_text="The first ones, as they were read."
    )


class ReadingPreviewSerializer(serializers.Serializer):
    """This answers `preview=true`, after which nothing is kept."""

    reading = ReadingSerializer()
    earlier_choices = serializers.DictField(
        allow_null=True, help_text="The fields with which the same file was last imported."
    )


class FiniteField(serializers.FloatField):
    """This field takes a number that is neither infinite nor NaN."""

    def to_internal_value(self, data: Any) -> float:
        """Refuse what JSON cannot hold."""
        if not math.isfinite(number := super().to_internal_value(data)):
            self.fail("invalid")
        return number


class UploadFields(Strict):
    """Every upload has these fields. A subclass names its kind and adds its parameters."""

    kind: type[UploadKind]

    file = serializers.FileField()
    preview = serializers.BooleanField(
        default=False, help_text="Answer with how the file would be read, and store nothing."
    )
    background = serializers.BooleanField(
        default=False, help_text="Leave a large file to a job, and answer 202."
    )

    def get_fields(self) -> dict[str, serializers.Field]:
        """Add a field for each of the kind's options."""
        return {each.name: option_field(each) for each in self.kind.options} | super().get_fields()


def option_field(option: Option) -> serializers.Field:
    """Make the field that takes an option's value."""
    common: dict[str, Any] = {"required": False, "help_text": option.help}
    match option.shape:
        case Shape.ONE if option.alternatives and not option.is_open:
            return serializers.ChoiceField(list(option.alternatives), **common)
        case Shape.SEVERAL | Shape.NAMES:
            return texts_field(**common)
        case Shape.PAIR:
            return serializers.ListField(child=FiniteField(), min_length=2, max_length=2, **common)
        case Shape.WHOLE_NUMBER:
            return serializers.IntegerField(**common)
        case Shape.NUMBER:
            return FiniteField(**common)
    return serializers.CharField(max_length=READING_CHOICE_LENGTH, trim_whitespace=False, **common)


def upload_responses(answer: type[serializers.Serializer], status: int = 200) -> dict[int, Any]:
    """Describe what `take_upload` answers, given what the route says of the stored data."""
    name = answer.__name__.removesuffix("Serializer")
    own: dict[str, Any] = {"reading": ReadingSerializer(), "__doc__": answer.__doc__}
    if meta := getattr(answer, "Meta", None):
        own["Meta"] = type("Meta", (meta,), {"fields": [*meta.fields, "reading"]})
    stored = type(f"{name}WithReadingSerializer", (answer,), own)
    if status != 200:
        return {200: ReadingPreviewSerializer, status: stored, 202: JobSerializer}
    either = PolymorphicProxySerializer(
        f"{name}OrPreview", [stored, ReadingPreviewSerializer], resource_type_field_name=None
    )
    return {200: either, 202: JobSerializer}


def take_upload(
    actor: Member,
    kind: type[UploadKind],
    sent: dict[str, Any],
    status: int = 200,
    answer: Callable[[Result], Result] = dict,
) -> Response:
    """Preview or import the file among a request's checked `UploadFields`.

    Fields that are no options become the kind's parameters. `answer` turns the result of storing
    into the route's own answer, to which the reading is added.
    """
    sent = dict(sent)
    source, is_preview, may_use_job = sent.pop("file"), sent.pop("preview"), sent.pop("background")
    values = {option.name: sent.pop(option.name, None) for option in kind.options}
    choices = {name: value for name, value in values.items() if value not in (None, "")}
    record = uploads.receive(actor, kind, source, **sent)
    try:
        if is_preview:
            return Response(_preview(actor, record, choices))
        uploads.confirm(actor, record, choices, may_use_job=may_use_job)
    except Question as question:
        name = question.choice.name
        message = question.settled_by(f"the field `{name}`", f"`{question.other_option}`")
        asked = {"detail": message, name: [message], "reading": question.reading.to_json()}
        return Response(asked, status=400)
    finally:
        if not record.job:
            with suppress(Refused):  # It is stored.
                uploads.discard(actor, record)
    if record.job:
        return Response(JobSerializer(record.job).data, status=202)
    return Response({**answer(record.result), "reading": record.shown}, status=status)


def _preview(actor: Member, record: FileReading, choices: dict[str, Any]) -> dict[str, Any]:
    kind = kind_of(actor, record)
    reading = Reading(record.name, choices, most_rows=kind.rows_at_once)
    kind.read(record.path, reading)
    earlier = uploads.earlier_reading(record)
    return {"reading": reading.to_json(), "earlier_choices": earlier.choices if earlier else None}
