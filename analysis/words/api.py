"""Scoring a text, and a lexicon's missing words, through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.shared.api import WordsSentSerializer
from analysis.words import gaps
from analysis.words.forms import PastedTextForm
from lexicon.lexicons import usable_lexicons
from lexiwright.measures.catalogue import MEASURE_NAMES, WEIGHTS
from studies.access import ANALYSTS
from studies.api.fields import texts_field
from studies.api.frame import Strict, StudyAPIView


class TextSerializer(Strict):
    text = serializers.CharField(trim_whitespace=False)
    lexicon = serializers.IntegerField(
        required=False, help_text="The aspect measures work without a lexicon."
    )
    measure = serializers.ChoiceField(MEASURE_NAMES, required=False)
    weights = serializers.ChoiceField(WEIGHTS, required=False)
    category = serializers.CharField(required=False)
    forms = serializers.BooleanField(required=False)


class PieceSerializer(serializers.Serializer):
    text = serializers.CharField()
    term = serializers.CharField(required=False, help_text="Only in a match.")
    score = serializers.FloatField(required=False)
    role = serializers.CharField(required=False, help_text="indicator, modifier or grammar.")
    label = serializers.CharField(required=False)  # type: ignore[assignment]


class AdjustmentSerializer(serializers.Serializer):
    name = serializers.CharField()
    word = serializers.CharField()
    factor = serializers.FloatField()


class OpinionSerializer(serializers.Serializer):
    indicator = serializers.CharField(help_text="As written.")
    term = serializers.CharField(help_text="As listed. Empty where no listed indicator was found.")
    polarity, modifier, direction, rule, tense = (serializers.CharField() for _ in range(5))
    figures = texts_field(help_text="Old, then new.")
    adjustments = AdjustmentSerializer(many=True)
    basis = serializers.CharField(help_text="people, model, polarity or judgement.")
    pair_score = serializers.FloatField(allow_null=True, help_text="Where people rated the pair.")
    score = serializers.FloatField()


class ScoredTextSerializer(serializers.Serializer):
    lexicon = serializers.CharField()
    measure = serializers.CharField()
    dimension = serializers.CharField(help_text="`positive` counts the matches of its high end.")
    value = serializers.FloatField(allow_null=True)
    words, matches, positive, negative = (serializers.IntegerField() for _ in range(4))
    pieces = PieceSerializer(many=True)
    opinions = OpinionSerializer(many=True)
    word_lists = serializers.IntegerField(required=False, help_text="The version that was used.")


class MissingWordSerializer(serializers.Serializer):
    term = serializers.CharField()
    count = serializers.IntegerField()


class ChosenWordsSerializer(Strict):
    words = texts_field(max_length=gaps.MOST_WORDS)


class ScoreView(StudyAPIView):
    roles = ANALYSTS

    @extend_schema(summary="Score a text", request=TextSerializer, responses=ScoredTextSerializer)
    def post(self, request: Request, slug: str) -> Response:
        form = PastedTextForm.from_json(self.member.study, self.read(TextSerializer))
        return Response(ScoredTextSerializer(form.score()).data)


class MissingWordsView(StudyAPIView):
    roles = ANALYSTS

    @extend_schema(
        summary="List the commonest candidates that a lexicon lacks",
        responses=MissingWordSerializer(many=True),
    )
    def get(self, request: Request, slug: str, pk: int) -> Response:
        lexicon = get_object_or_404(usable_lexicons(self.member.study), pk=pk)
        return self.page_of(gaps.missing_words(lexicon, gaps.MOST_WORDS), MissingWordSerializer)

    @extend_schema(
        summary="Send some of them to screening",
        request=ChosenWordsSerializer,
        responses=WordsSentSerializer,
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        lexicon = get_object_or_404(usable_lexicons(self.member.study), pk=pk)
        words = self.read(ChosenWordsSerializer)["words"]
        return Response({"sent": gaps.screen_missing_words(self.member, lexicon, words)})
