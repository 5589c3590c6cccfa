"""A study's ratings as arrays, and how reliable they are."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Case, Value, When
from django.db.models.functions import MD5, Coalesce
from numpy.typing import NDArray

from annotation.methods.agreement import Agreement, measure_agreement
from annotation.methods.replay import Replay, replay
from annotation.models import Judgement
from studies.models import Stage, Study

Status = Judgement.Status
LEAST_REPLAYED, MOST_REPLAYED = 30, 1500


@dataclass(frozen=True)
class Ratings:
    """Every rating that has not been superseded, oldest first."""

    terms: NDArray[np.intp]
    members: NDArray[np.intp]
    scores: NDArray[np.float64]
    seconds: NDArray[np.float64]
    """NaN where unknown."""
    is_counted: NDArray[np.bool_]

    def agreement(self) -> Agreement:
        return measure_agreement(self.terms[self.is_counted], self.scores[self.is_counted])


def load_ratings(study: Study) -> Ratings:
    standing = Judgement.objects.filter(
        member__in=study.members.values("pk"), stage=Stage.RATING
    ).exclude(status=Status.SUPERSEDED)
    rows = standing.values_list(
        "id",
        "term",
        "member",
        "value",
        Coalesce("milliseconds", Value(-1)),
        Case(When(status=Status.COUNTED, then=1), default=0),
    )
    # Straight from the cursor: Django's conversion of each row would double the time.
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        table = np.fromiter(chain.from_iterable(cursor.fetchall()), np.intp).reshape(-1, 6)
    _, terms, members, tenths, milliseconds, is_counted = table[np.argsort(table[:, 0])].T
    seconds = np.where(milliseconds < 0, np.nan, milliseconds / 1000)
    return Ratings(terms, members, tenths / 10, seconds, is_counted == 1)


def study_reliability(study: Study) -> dict[str, Any]:
    return asdict(load_ratings(study).agreement())


def replay_study(study: Study) -> Replay | None:
    """Adaptive rating, tried on this study's terms. Terms that it cut short would flatter it."""
    if study.adaptive_rating:
        return None
    rated = study.terms.exclude(twentieths=None).order_by(MD5("text"))[:MOST_REPLAYED]
    ratings = Judgement.objects.filter(
        term__in=list(rated.values_list("id", flat=True)), stage=Stage.RATING, status=Status.COUNTED
    )
    terms = defaultdict(list)
    for term, tenths in ratings.order_by("term").values_list("term", "value"):
        terms[term].append(tenths / 10)
    if len(terms) < LEAST_REPLAYED:
        return None
    return replay(list(terms.values()), study.dispute_percent)
