"""The ledger of what annotators have earned."""

from decimal import Decimal

from django.db.models import Sum

from annotation.models import Desk, PayEntry, Task
from studies.models import Study


def pay_for(desk: Desk, task: Task) -> None:
    """Once per task, however often its answer changes. The caller saves both arguments."""
    if not task.is_paid:
        PayEntry.objects.create(member_id=desk.member_id, task=task, amount=task.rate)
        desk.earned += task.rate
        task.is_paid = True


def total_earned(study: Study) -> Decimal:
    return study.desks.aggregate(total=Sum("earned"))["total"] or Decimal(0)
