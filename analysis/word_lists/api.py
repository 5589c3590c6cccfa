"""The aspect measure's word lists, their versions and suggestions for them, through the API."""

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.models import WordListVersion, WordSuggestion
from analysis.word_lists import suggestions, versions
from analysis.word_lists.uploads import AspectListsUpload
from lexiwright.measures.aspect.vocabulary.lists import LIST_KINDS, MOST_WORDS, as_rows, parse_entry
from studies.access import EDITORS, TEAM
from studies.api.ending import WithDependents, delete_as_asked
from studies.api.fields import texts_field
from studies.api.frame import Filters, Strict, StudyAPIView
from studies.api.jobs import JobSerializer
from studies.readings.api import UploadFields, take_upload, upload_responses

LIST_HELP = f"One of {', '.join(LIST_KINDS)}. `better` and `good` are the dimension's high end."


class ListedWordSerializer(Strict):
    word = serializers.CharField()
    list = serializers.CharField(help_text=LIST_HELP)
    parts = serializers.CharField(
        default="", allow_blank=True, help_text="Any of verb, noun, adjective, adverb. Empty: all."
    )


class SavedWordsSerializer(Strict):
    words = serializers.ListField(child=ListedWordSerializer(), min_length=1, max_length=MOST_WORDS)
    replace = serializers.BooleanField(default=False, help_text="Drop every other word.")


class ListsFileSerializer(UploadFields):
    kind = AspectListsUpload
    replace = serializers.BooleanField(default=False, help_text="Drop every other word.")


class ImportedListsSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="The version at which the lists stand.")
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    removed = serializers.IntegerField()
    overruled = texts_field()
    summary = serializers.CharField()


class ListVersionSerializer(serializers.ModelSerializer):
    class Meta:
        model = WordListVersion
        fields = ["number", "change", "created_at"]


class ListChangeSerializer(serializers.Serializer):
    number = serializers.IntegerField(source="version.number")
    change = serializers.CharField(source="version.change")
    created_at = serializers.DateTimeField(source="version.created_at")
    is_new = serializers.BooleanField(help_text="If not, nothing changed.")
    overruled = texts_field(help_text="Indicators without effect: they are concepts.")


class WordListsSerializer(ListVersionSerializer):
    checksum = serializers.CharField(source="lists.checksum")
    words = serializers.SerializerMethodField()
    concepts = serializers.SerializerMethodField(help_text="Each one's polarity: 1, 0 or −1.")

    class Meta(ListVersionSerializer.Meta):
        fields = [*ListVersionSerializer.Meta.fields, "checksum", "words", "concepts"]

    @extend_schema_field(ListedWordSerializer(many=True))
    def get_words(self, version: WordListVersion) -> list[dict[str, str]]:
        """Give the words as the exported table has them."""
        return as_rows(version.words)

    def get_concepts(self, version: WordListVersion) -> dict[str, int]:
        """Give each concept's polarity."""
        return {concept.term: concept.polarity for concept in version.lists.concepts}


class WordSuggestionSerializer(serializers.ModelSerializer):
    list = serializers.CharField(source="kind")

    class Meta:
        model = WordSuggestion
        fields = ["id", "word", "list", "parts", "source", "reason"]


class WordDecisionSerializer(Strict):
    accept = serializers.BooleanField()
    list = serializers.CharField(source="kind", required=False, help_text=LIST_HELP)


class SuggestionFilters(Filters):
    source = serializers.ChoiceField(list(suggestions.SOURCES), required=False)  # type: ignore[assignment]


class ListRoute(StudyAPIView):
    roles, write_roles = TEAM, EDITORS


class WordListsView(ListRoute):
    @extend_schema(summary="Read the aspect vocabulary", responses=WordListsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(WordListsSerializer(versions.current_version(self.member.study)).data)

    @extend_schema(
        summary="Add or move words", request=SavedWordsSerializer, responses=ListChangeSerializer
    )
    def post(self, request: Request, slug: str) -> Response:
        sent = self.read(SavedWordsSerializer)
        dimension = self.member.study.dimension
        entries = [
            parse_entry(row["word"], row["list"], row["parts"], dimension) for row in sent["words"]
        ]
        change = versions.save_words(self.member, entries, replace=sent["replace"])
        return Response(ListChangeSerializer(change).data)


class ListsFileView(ListRoute):
    @extend_schema(
        summary="Import a file of words",
        request=ListsFileSerializer,
        responses=upload_responses(ImportedListsSerializer),
    )
    def post(self, request: Request, slug: str) -> Response:
        return take_upload(self.member, AspectListsUpload, self.read(ListsFileSerializer))


class RemoveWordView(ListRoute):
    @extend_schema(
        summary="Remove a word", request=ListedWordSerializer, responses=ListChangeSerializer
    )
    def post(self, request: Request, slug: str) -> Response:
        sent = self.read(ListedWordSerializer)
        word, kind, _ = parse_entry(
            sent["word"], sent["list"], dimension=self.member.study.dimension
        )
        return Response(ListChangeSerializer(versions.remove_word(self.member, word, kind)).data)


class VersionListView(ListRoute):
    @extend_schema(
        summary="List the vocabulary's versions", responses=ListVersionSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        versions.current_version(self.member.study)
        listed = self.member.study.word_list_versions.defer("entries", "concepts")
        return self.page_of(listed, ListVersionSerializer)


class VersionView(ListRoute):
    def version(self, number: int) -> WordListVersion:
        """Find a version of the study's lists, or answer 404."""
        return get_object_or_404(self.member.study.word_list_versions, number=number)

    @extend_schema(summary="Read a version of the vocabulary", responses=WordListsSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(WordListsSerializer(self.version(number)).data)

    @extend_schema(
        summary="Restore a version's words", request=None, responses=ListChangeSerializer
    )
    def post(self, request: Request, slug: str, number: int) -> Response:
        restored = versions.restore_words(self.member, self.version(number).number)
        return Response(ListChangeSerializer(restored).data)

    @extend_schema(
        summary="Delete an earlier version", parameters=[WithDependents], responses={204: None}
    )
    def delete(self, request: Request, slug: str, number: int) -> Response:
        return delete_as_asked(self, self.version(number))


class SuggestionListView(StudyAPIView):
    roles = EDITORS
    filters = SuggestionFilters

    @extend_schema(
        summary="List the suggested words that wait", responses=WordSuggestionSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        waiting = suggestions.waiting_suggestions(self.member.study)
        return self.page_of(waiting, WordSuggestionSerializer)

    @extend_schema(summary="Search for suggestions", request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return Response(JobSerializer(suggestions.start_search(self.member)).data, status=202)


class SuggestionView(StudyAPIView):
    roles = EDITORS

    @extend_schema(
        summary="Accept or decline a suggested word",
        request=WordDecisionSerializer,
        responses={204: None},
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        suggestion = get_object_or_404(self.member.study.word_suggestions, pk=pk)
        suggestions.decide(self.member, suggestion, **self.read(WordDecisionSerializer))
        return Response(status=204)
