"""How the list of terms is narrowed and ordered, on its page and in the API."""

from typing import Any

from django.db.models import F, Q, QuerySet
from rest_framework import serializers

from annotation.models import Term
from annotation.queue.progress import NOT_PASSED, SCORED, stalled_terms
from annotation.raters.sight import TELLING_STATES, require_sight
from annotation.terms.phrases.editing import reported_terms
from corpus.api.fields import Contains
from studies.api.frame import Filters
from studies.models import Stage

_PASSED = {
    Stage.SCREENING: ~Q(state__in=NOT_PASSED),
    Stage.RATING: Q(state__in=SCORED),
}


class TermFilters(Filters):
    """Terms are found by their text, their state, and what holds them up."""

    q = Contains("text")
    state = serializers.ChoiceField(Term.State.values, required=False)
    kind = serializers.ChoiceField(
        Term.Kind.values,
        required=False,
        help_text="Words, unless `stalled` or `reported` asks for whatever needs attention.",
    )
    stalled = serializers.ChoiceField(
        Stage.values,
        required=False,
        help_text="Only terms that cannot finish this stage with the people now in the study.",
    )
    passed = serializers.ChoiceField(
        [stage.value for stage in _PASSED],
        required=False,
        help_text="Only terms that have got through this stage, or did not need it.",
    )
    reported = serializers.BooleanField(
        required=False, help_text="Whether the term's phrase has an open report."
    )
    scored = serializers.BooleanField(required=False, help_text="Whether it has a median.")
    orders = {
        "term": ("text",),
        "count": ("-count", "text"),
        "weight": (F("weight").desc(nulls_last=True), "text"),
        "score": (F("twentieths").asc(nulls_last=True), "text"),
        "dispute": ("dispute_rank", "text"),
    }

    def narrow(self, rows: Any) -> Any:
        """Give the terms that were asked for, unless which they are would tell a blind rater."""
        asked = self.validated_data
        is_telling = asked.get("state") in TELLING_STATES or asked.get("stalled") == Stage.REVIEW
        if is_telling or asked.get("order") in ("score", "dispute"):
            require_sight(self.context["request"].member)
        return super().narrow(rows)

    def matching(self, rows: QuerySet, asked: dict[str, Any]) -> QuerySet:
        """Keep the terms that match."""
        member = self.context["request"].member
        stage, is_reported = asked.pop("stalled", None), asked.pop("reported", None)
        if (is_scored := asked.pop("scored", None)) is not None:
            asked["twentieths__isnull"] = not is_scored
        if passed := asked.pop("passed", None):
            rows = rows.filter(_PASSED[passed])
        if not stage and not is_reported:
            asked.setdefault("kind", Term.Kind.WORD)
        rows = rows.filter(**asked)
        if stage:
            rows &= stalled_terms(member.study, Stage(stage))
        if is_reported is not None:
            keep = rows.filter if is_reported else rows.exclude
            rows = keep(pk__in=reported_terms(member))
        return rows
