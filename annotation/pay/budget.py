"""Keeping pay within the budget. Handing out a task reserves its pay, under the study's lock."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Sum

from annotation.models import Desk, Task
from studies.models import Stage, Study

LATE_WORK_RESERVE = Decimal("0.02")
"""The share of the budget that is never handed out, so that late work can be paid."""


@dataclass(frozen=True)
class Commitments:
    earned: Decimal
    reserved: Decimal

    @property
    def total(self) -> Decimal:
        return self.earned + self.reserved


def commitments(study: Study, working: Desk | None = None) -> Commitments:
    """`working` is a desk whose latest earnings are not saved yet."""
    desks = Desk.objects.filter(study=study, stage=Stage.RATING)
    saved = desks.exclude(pk=working.pk) if working else desks
    earned = saved.aggregate(total=Sum("earned"))["total"] or Decimal(0)
    held = Task.objects.filter(desk__in=desks, state=Task.State.HELD, is_paid=False)
    reserved = held.aggregate(total=Sum("rate"))["total"] or Decimal(0)
    return Commitments(earned + (working.earned if working else 0), reserved)


def affordable_tasks(study: Study, most: int, working: Desk | None = None) -> int:
    if study.budget is None or not study.piece_rate:
        return most
    free = study.budget * (1 - LATE_WORK_RESERVE) - commitments(study, working).total
    return max(0, min(most, int(free // study.piece_rate)))


def can_afford(study: Study, amount: Decimal, working: Desk) -> bool:
    return study.budget is None or commitments(study, working).total + amount <= study.budget
