"""The one route behind the screening, rating and review pages."""

from typing import Any

from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.answers import Action, Verb
from annotation.progress import authors_share
from annotation.work import Round, work
from studies.api import StudyAPIView
from studies.display import money
from studies.models import Member, Role, Stage
from studies.models.studies import ROLE_FOR_STAGE

MOST_ACTIONS = 200
DAY_IN_MILLISECONDS = 86_400_000


class ActionSerializer(serializers.Serializer):
    task = serializers.IntegerField(min_value=0, max_value=2**62)
    turn = serializers.IntegerField(min_value=0, max_value=2**30)
    verb = serializers.ChoiceField(list(Verb), default=Verb.ANSWER)
    value = serializers.JSONField(default=None, allow_null=True)
    note = serializers.CharField(max_length=500, default="", allow_blank=True)
    milliseconds = serializers.IntegerField(
        min_value=0, max_value=DAY_IN_MILLISECONDS, default=None, allow_null=True
    )


class RoundSerializer(serializers.Serializer):
    member = serializers.CharField(required=False, help_text="Refuse if signed in as another.")
    actions = ActionSerializer(many=True, default=list, max_length=MOST_ACTIONS)  # type: ignore[call-arg]


def describe(member: Member, done: Round) -> dict[str, Any]:
    desk = done.desk
    described = {
        "results": done.results,
        "cards": done.cards,
        "status": done.status,
        "answered": desk.answered,
    }
    if desk.stage == Stage.RATING:
        return described | {"earned": money(desk.earned, member.study.currency)}
    return described | {"waiting": authors_share(member, Stage(desk.stage)).waiting}


class WorkView(StudyAPIView):
    roles = (Role.AUTHOR, Role.ANNOTATOR)
    throttle_classes = ()  # A quick rater must never be slowed, and their work is bounded.

    def post(self, request: Request, slug: str, stage: Stage) -> Response:
        sent = RoundSerializer(data=request.data)
        sent.is_valid(raise_exception=True)
        sender = sent.validated_data.get("member", self.member.pseudonym)
        if ROLE_FOR_STAGE[stage] not in self.member.roles or sender != self.member.pseudonym:
            raise exceptions.PermissionDenied
        actions = [Action(**action) for action in sent.validated_data["actions"]]
        return Response(describe(self.member, work(self.member, stage, actions)))
