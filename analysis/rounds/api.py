"""Sentence rounds through the API."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.rounds import labels
from analysis.rounds.progress import RoundProgress
from annotation.models import SentenceRound
from annotation.sentences import sampling
from annotation.sentences.rounds import set_round_open
from annotation.sentences.sampling import LIMITS
from studies.access import ADMIN, ANALYSTS
from studies.api.frame import Filters, StudyAPIView
from studies.api.jobs import JobSerializer, result_or_job


class RoundChoicesSerializer(Filters):
    """Whatever is left out is as the page suggests it."""

    sentences = serializers.IntegerField(required=False, **LIMITS["sentences"])
    ratings_each = serializers.IntegerField(required=False, **LIMITS["ratings_each"])
    test_percent = serializers.IntegerField(required=False, **LIMITS["test_percent"])
    rate = serializers.DecimalField(required=False, help_text="Pay per sentence.", **LIMITS["rate"])
    seed = serializers.IntegerField(required=False, **LIMITS["seed"])
    instructions = serializers.CharField(required=False, allow_blank=True, **LIMITS["instructions"])


class RoundCostSerializer(serializers.Serializer):
    ratings = serializers.IntegerField()
    test_sentences = serializers.IntegerField()
    checks = serializers.IntegerField(source="bill.checks")
    cost = serializers.DecimalField(None, 2, source="bill.cost", help_text="With the checks.")
    fees = serializers.DecimalField(None, 2, source="bill.fees", help_text="A platform's, on top.")
    hours = serializers.FloatField()
    hourly = serializers.DecimalField(None, 2, help_text="The pay, at the assumed pace.")
    lacking = serializers.DecimalField(None, 2, help_text="What the budget is short by.")


class CeilingSerializer(serializers.Serializer):
    value = serializers.FloatField(help_text="The Spearman correlation of a perfect scorer.")
    low = serializers.FloatField()
    high = serializers.FloatField()
    texts = serializers.IntegerField()


class SentenceRoundSerializer(serializers.Serializer):
    number = serializers.IntegerField(source="round.number")
    is_open = serializers.BooleanField(source="round.is_open")
    seed = serializers.IntegerField(source="round.seed")
    ratings_each = serializers.IntegerField(source="round.ratings_each")
    instructions = serializers.CharField()
    sentences = serializers.IntegerField()
    test_sentences = serializers.IntegerField()
    rated = serializers.IntegerField(help_text="Sentences that have a label.")
    ratings = serializers.IntegerField()
    ceiling = CeilingSerializer(allow_null=True, help_text="Null too while you are blind.")
    labelled = serializers.IntegerField(
        source="labelled.pk", allow_null=True, help_text="The labelled set, once it has ended."
    )
    is_out_of_date = serializers.BooleanField(help_text="End it again to renew that set.")


class EndedRoundSerializer(SentenceRoundSerializer):
    summary = serializers.CharField()


class SentenceFileFilters(Filters):
    labels = serializers.BooleanField(default=False, help_text="Add the labels so far.")


class RoundListView(StudyAPIView):
    roles, write_roles = ANALYSTS, ADMIN

    @extend_schema(summary="List sentence rounds", responses=SentenceRoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        listed = [
            RoundProgress(self.member, each) for each in self.member.study.sentence_rounds.all()
        ]
        return self.page_of(listed, SentenceRoundSerializer)

    @extend_schema(
        summary="Draw the sentences of a new round",
        request=RoundChoicesSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        choices = sampling.choices_for(self.member.study, **self.read(RoundChoicesSerializer))
        return result_or_job(sampling.start_round(self.member, choices))


class RoundCostView(StudyAPIView):
    roles = ADMIN
    filters = RoundChoicesSerializer

    @extend_schema(summary="Estimate a sentence round", responses=RoundCostSerializer)
    def get(self, request: Request, slug: str) -> Response:
        study = self.member.study
        choices = sampling.choices_for(study, **self.query().validated_data)
        return Response(RoundCostSerializer(sampling.cost_of(study, choices)).data)


class RoundRoute(StudyAPIView):
    roles, write_roles = ANALYSTS, ADMIN

    def round(self, number: int) -> SentenceRound:
        """Find one of the study's rounds, or answer 404."""
        return get_object_or_404(self.member.study.sentence_rounds, number=number)

    def described(self, number: int) -> dict:
        """Describe a round as it stands now."""
        return SentenceRoundSerializer(RoundProgress(self.member, self.round(number))).data


class RoundView(RoundRoute):
    @extend_schema(summary="Read a sentence round", responses=SentenceRoundSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(self.described(number))


class EndRoundView(RoundRoute):
    @extend_schema(
        summary="End a sentence round, and make or renew its labelled texts",
        request=None,
        responses=EndedRoundSerializer,
    )
    def post(self, request: Request, slug: str, number: int) -> Response:
        summary = labels.end_round(self.member, self.round(number))
        return Response(self.described(number) | {"summary": summary})


class ReopenRoundView(RoundRoute):
    @extend_schema(
        summary="Open a sentence round again", request=None, responses=SentenceRoundSerializer
    )
    def post(self, request: Request, slug: str, number: int) -> Response:
        set_round_open(self.member, self.round(number), True)
        return Response(self.described(number))


class SentenceFileView(RoundRoute):
    filters = SentenceFileFilters

    @extend_schema(summary="Download a round's sentences", responses=OpenApiTypes.BINARY)
    def get(self, request: Request, slug: str, number: int, suffix: str) -> HttpResponse:
        with_labels = self.query().validated_data["labels"]
        return labels.sentence_file(
            self.member, self.round(number), suffix, with_labels=with_labels
        )
