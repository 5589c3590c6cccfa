"""A dictionary's words through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.kinds.dictionary import curation
from analysis.shared.api import AnalysisRoute, WordsSentSerializer, words_field
from analysis.shared.results.responses import finished
from lexicon.lexicons import NAME_LENGTH
from studies.api.frame import Strict


class DictionaryEntrySerializer(serializers.Serializer):
    term = serializers.CharField()
    count = serializers.IntegerField()
    similarity = serializers.FloatField()
    cluster = serializers.IntegerField(allow_null=True)
    is_seed = serializers.BooleanField()
    is_kept = serializers.BooleanField()


class PruningSerializer(Strict):
    drop, restore = words_field(), words_field()
    least_similarity = serializers.FloatField(**curation.SIMILARITY_RANGE, required=False)


class KeptTermsSerializer(serializers.Serializer):
    kept = words_field(required=True)
    dropped = words_field("By this request.", required=True)
    restored = words_field("By this request.", required=True)


class SaveDictionarySerializer(Strict):
    name = serializers.CharField(max_length=NAME_LENGTH, required=False)


class SavedDictionarySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    size = serializers.IntegerField()


class DictionaryView(AnalysisRoute):
    @extend_schema(
        summary="List a dictionary's words", responses=DictionaryEntrySerializer(many=True)
    )
    def get(self, request: Request, slug: str, pk: int) -> Response:
        entries = curation.marked_entries(finished(self.member, pk, "dictionary"))
        return self.page_of(entries, DictionaryEntrySerializer)

    @extend_schema(
        summary="Prune a dictionary", request=PruningSerializer, responses=KeptTermsSerializer
    )
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        dictionary = finished(self.member, pk, "dictionary")
        pruning = curation.prune(self.member, dictionary, **self.read(PruningSerializer))
        return Response({"kept": curation.kept_terms(dictionary), **pruning._asdict()})


class SaveDictionaryView(AnalysisRoute):
    @extend_schema(
        summary="Save a dictionary's kept words as a lexicon",
        request=SaveDictionarySerializer,
        responses={201: SavedDictionarySerializer},
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        dictionary, asked = finished(self.member, pk, "dictionary"), SaveDictionarySerializer
        lexicon = curation.save_dictionary(self.member, dictionary, **self.read(asked))
        return Response(SavedDictionarySerializer(lexicon).data, status=201)


class ScreenDictionaryView(AnalysisRoute):
    @extend_schema(
        summary="Send a dictionary's kept words to screening",
        request=None,
        responses=WordsSentSerializer,
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        dictionary = finished(self.member, pk, "dictionary")
        return Response({"sent": curation.screen_dictionary(self.member, dictionary)})
