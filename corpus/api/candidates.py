"""The extraction and its candidates through the API."""

from functools import cached_property

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api.fields import Contains, PassageSerializer
from corpus.freshness import cut_changes, extraction_changes
from corpus.jobs.extracting import start_extraction
from corpus.models import Candidate, Extraction
from corpus.queries import (
    CANDIDATE_ORDERS,
    LARGEST_COUNT,
    candidates_of,
    current_extraction,
    signs_of,
)
from lexiwright.extraction.cuts import suggest_min_count
from lexiwright.extraction.phrases.doubts import is_degree_word, with_marks
from lexiwright.extraction.phrases.signs import Signs
from studies.access import ADMIN, EDITORS
from studies.api.fields import counts_field, texts_field
from studies.api.frame import Filters, StudyAPIView
from studies.api.freshness import ChangesSince
from studies.api.jobs import JobSerializer


class ExtractionSerializer(serializers.ModelSerializer):
    """An extraction read this many words, and found this many phrases about concepts."""

    months = counts_field()
    is_outdated = serializers.SerializerMethodField()
    changes_since = ChangesSince(extraction_changes)
    changes_since_cut = ChangesSince(cut_changes, help_text="Empty unless the cut is out of date.")
    suggested_min_count = serializers.SerializerMethodField()
    applied_min_count = serializers.IntegerField(source="study.min_count", allow_null=True)

    class Meta:
        model = Extraction
        fields = [
            *("created_at", "pipeline", "words", "phrases", "months", "suggestions", "set_aside"),
            *("is_outdated", "suggested_min_count", "applied_min_count"),
            *("changes_since", "changes_since_cut"),
        ]

    def get_is_outdated(self, extraction: Extraction) -> bool:
        """Tell whether any of its inputs has changed since."""
        return bool(extraction_changes(extraction))

    def get_suggested_min_count(self, extraction: Extraction) -> int:
        """Suggest a frequency cut for a corpus of this size."""
        return suggest_min_count(extraction.words)


class ExampleSerializer(PassageSerializer):
    """An example is a phrase in which a candidate could be rated."""

    made = serializers.BooleanField(help_text="Made for the term, and not found in the corpus.")
    doubts = texts_field(help_text="Why it may be unfit to rate.")


class CandidateSerializer(serializers.ModelSerializer):
    """A candidate is a word that describes concepts, or a concept that is mentioned."""

    parts_of_speech, forms, concepts = counts_field(), counts_field(), counts_field()
    is_degree_word = serializers.SerializerMethodField()
    examples = serializers.SerializerMethodField()

    class Meta:
        model = Candidate
        fields = [
            *("id", "term", "count", "is_concept", "is_degree_word"),
            *("parts_of_speech", "forms", "concepts", "examples"),
        ]

    @cached_property
    def _signs(self) -> Signs:
        return signs_of(self.context["view"].member.study)

    def get_is_degree_word(self, candidate: Candidate) -> bool:
        """Tell whether it only says how much of something else there is, as "highly" does."""
        return is_degree_word(candidate.term)

    @extend_schema_field(ExampleSerializer(many=True))
    def get_examples(self, candidate: Candidate) -> list[dict]:
        """Give the examples, best first."""
        return [with_marks(each, candidate.is_concept, self._signs) for each in candidate.examples]


class CandidateInContextSerializer(CandidateSerializer):
    """A single candidate also has the longer passages in which it was seen."""

    contexts = PassageSerializer(many=True)

    class Meta(CandidateSerializer.Meta):
        fields = [*CandidateSerializer.Meta.fields, "contexts"]


class CandidateFilters(Filters):
    """Candidates can be narrowed by spelling, kind and count."""

    q = Contains("term")
    is_concept = serializers.BooleanField(required=False)
    min_count = serializers.IntegerField(
        source="count__gte", min_value=1, max_value=LARGEST_COUNT, required=False
    )
    orders = CANDIDATE_ORDERS


class ExtractionView(StudyAPIView):
    """An extraction finds the candidates in the whole corpus, in a job."""

    roles, write_roles = EDITORS, ADMIN

    @extend_schema(summary="Read the current extraction", responses=ExtractionSerializer)
    def get(self, request: Request, slug: str) -> Response:
        if (extraction := current_extraction(self.member.study)) is None:
            raise exceptions.NotFound("Nothing has been extracted yet.")
        return Response(ExtractionSerializer(extraction).data)

    @extend_schema(summary="Start extracting", request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return Response(JobSerializer(start_extraction(self.member)).data, status=202)


class CandidateListView(StudyAPIView):
    """Only the current extraction's candidates are listed."""

    roles = EDITORS
    filters = CandidateFilters

    @extend_schema(summary="List candidates", responses=CandidateSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """With `is_concept=false` and a `min_count`, `count` is how many words that cut keeps."""
        return self.page_of(candidates_of(self.member.study).defer("contexts"), CandidateSerializer)


class CandidateView(StudyAPIView):
    """A candidate comes with the passages in which it was seen."""

    roles = EDITORS

    @extend_schema(summary="Read a candidate", responses=CandidateInContextSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        candidate = get_object_or_404(candidates_of(self.member.study), pk=pk)
        return Response(
            CandidateInContextSerializer(candidate, context=self.get_serializer_context()).data
        )
