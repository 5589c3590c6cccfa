"""A study's overview through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexiwright_site.overview import Overview
from studies.access import ADMIN
from studies.api.fields import counts_field
from studies.api.frame import StudyAPIView
from studies.api.freshness import InputChangeSerializer


class FunnelStepSerializer(serializers.Serializer):
    step = serializers.CharField(source="label")
    count = serializers.IntegerField()


class StageProgressSerializer(serializers.Serializer):
    stage = serializers.CharField()
    is_open = serializers.BooleanField()
    done, waiting = serializers.IntegerField(), serializers.IntegerField()


class AdviceSerializer(serializers.Serializer):
    text = serializers.CharField()
    is_problem = serializers.BooleanField()


class AuthorProgressSerializer(serializers.Serializer):
    pseudonym = serializers.CharField(source="member.pseudonym")
    answered = counts_field(help_text="By stage.")
    waiting = counts_field(help_text="By stage.")


class OverviewSerializer(serializers.Serializer):
    funnel = FunnelStepSerializer(many=True)
    stages = StageProgressSerializer(many=True)
    authors = AuthorProgressSerializer(many=True)
    advice = AdviceSerializer(many=True)
    out_of_date = serializers.DictField(
        child=InputChangeSerializer(many=True),
        help_text="What has changed since the `extraction`, `cut`, last `release` and `result`.",
    )
    is_done = serializers.BooleanField(help_text="There is no advice, and no stage has work.")


class OverviewView(StudyAPIView):
    """Gives the counts at each step, the progress of each stage, and what to do next."""

    roles = ADMIN

    @extend_schema(summary="See how far the study has come", responses=OverviewSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(OverviewSerializer(Overview(self.member)).data)
