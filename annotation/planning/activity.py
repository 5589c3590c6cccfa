"""What a study's people did each day, and what it cost. Days are in UTC.

A rating writes nothing for this. Ids grow with time, which makes a day a range of ids, and a
person's rows in such a range are summed from an index alone. Grouping 740,000 rows by their dates
would take ten times as long.
"""

import json
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from operator import itemgetter
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from annotation.models import Judgement, PayEntry
from annotation.pay.rewards import Reward
from studies.database.bulk import plain_rows
from studies.files import save
from studies.models import Stage, Study
from studies.models.base import MONEY_PLACES

# So many rows are dated at once. A day's first row is then sought from the one before it.
SAMPLES = 1500
ONE_DAY = timedelta(days=1)
SECONDS_A_DAY = ONE_DAY.total_seconds()
PAY = "pay"
# Today's sums are kept as far as the last multiple of this among the ids.
KEPT_STEP = 20_000

Table = type[Judgement] | type[PayEntry]
Span = tuple[int, int, int]
"""A member, with the ids of their first and last rows."""


@dataclass
class Day:
    """A day has its answers that still count, by stage, and the pay that was earned on it."""

    date: date
    answers: dict[str, int] = field(default_factory=lambda: dict.fromkeys(Stage.values, 0))
    spent: Decimal = Decimal(0)
    members: dict[str, set[int]] = field(default_factory=dict)
    """Those who have answered in each stage that anyone has, which is known only of today."""


def activity(study: Study, rewards: Iterable[Reward]) -> dict[date, Day]:
    """Give each day on which something happened, in order.

    What a visit is worth beyond its ratings' pay counts on the day when it began.
    """
    days: dict[date, Day] = {}
    sums = _Sums(study)
    spans = {stage: _spans(study, stage, Judgement.objects.filter(stage=stage)) for stage in Stage}
    uncounted = _uncounted(study)
    for day, ids in _days(Judgement, [span for each in spans.values() for span in each]):
        found = days.setdefault(day, Day(day))
        for stage, theirs in spans.items():
            left_out = uncounted[stage]
            found.answers[stage] = sums.of(day, stage, theirs, ids) - (
                bisect_left(left_out, ids.stop) - bisect_left(left_out, ids.start)
            )
            if day == sums.today and (active := {who for who, _, last in theirs if last in ids}):
                found.members[stage] = active

    payees = _spans(study, Stage.RATING, PayEntry.objects.all())
    for day, ids in _days(PayEntry, payees):
        earned = Decimal(sums.of(day, PAY, payees, ids)).scaleb(-MONEY_PLACES)
        days.setdefault(day, Day(day)).spent = earned
    for reward in rewards:
        day = reward.visit.started_at.date()
        days.setdefault(day, Day(day)).spent += reward.top_up
    sums.keep()
    return {
        day: found
        for day, found in sorted(days.items())
        if found.spent or found.members or any(found.answers.values())
    }


def keep_days(study: Study) -> None:
    """Sum the past days now, unless that was done today, so that the overview need not."""
    file = _file(study)
    if not file.exists() or file.stat().st_mtime // SECONDS_A_DAY < time.time() // SECONDS_A_DAY:
        activity(study, ())


def _file(study: Study) -> Path:
    return study.cache / "days.json"


class _Sums:
    """Rows are only ever added, so the sums of all but the latest are kept in the study's cache."""

    def __init__(self, study: Study) -> None:
        self.today, self._file = timezone.now().date(), _file(study)
        self._kept = json.loads(self._file.read_bytes()) if self._file.exists() else {}
        self._past: dict[str, int] = {}

    def of(self, day: date, what: str, spans: list[Span], ids: range) -> int:
        """Count a stage's judgements among a day's ids, or add up the `PAY`."""
        until = ids.stop if day < self.today else ids.stop - ids.stop % KEPT_STEP
        if until <= ids.start:
            return _sum(what, spans, ids)
        key, past = f"{day} {what} {ids.start} {until}", range(ids.start, until)
        self._past[key] = self._kept[key] if key in self._kept else _sum(what, spans, past)
        return self._past[key] + _sum(what, spans, range(until, ids.stop))

    def keep(self) -> None:
        """Store the sums that cannot change. A full disk must not stop the page."""
        if self._past != self._kept or not self._file.exists():
            with suppress(OSError):
                save(self._file, json.dumps(self._past).encode())


def _spans(
    study: Study, stage: Stage, rows: QuerySet[Judgement] | QuerySet[PayEntry]
) -> list[Span]:
    theirs = rows.filter(member=OuterRef("member")).values("pk")
    ends = (Subquery(theirs.order_by(order)[:1]) for order in ("pk", "-pk"))
    spans = plain_rows(study.desks.filter(stage=stage).values_list("member", *ends))
    return [span for span in spans if span[1] is not None]


def _uncounted(study: Study) -> dict[str, list[int]]:
    """Each stage's ids, in order."""
    uncounted = Judgement.objects.uncounted(study)
    ids = defaultdict(list)
    for pk, stage in sorted(plain_rows(uncounted.values_list("id", "stage"))):
        ids[stage].append(pk)
    return ids


def _days(table: Table, spans: list[Span]) -> Iterator[tuple[date, range]]:
    """Cut the ids that these spans cover into days."""
    if not spans:
        return
    first, last = min(span[1] for span in spans), max(span[2] for span in spans)
    every = range(first, last + 1, 1 + (last - first) // SAMPLES)
    dated = f"SELECT id, DATE(created_at) FROM {table._meta.db_table}"
    found = _rows(f"{dated} WHERE id IN ({_listed(every)}) ORDER BY id")
    samples = [(pk, date.fromisoformat(str(day))) for pk, day in found]
    while found:
        pk, day = found[0][0], date.fromisoformat(str(found[0][1]))
        passed = bisect_right(samples, day, key=itemgetter(1))
        found = _rows(
            f"{dated} WHERE id > %s AND id <= %s AND created_at >= %s ORDER BY id LIMIT 1",
            max(pk, samples[passed - 1][0]),
            last,
            f"{day + ONE_DAY} 00:00:00",
        )
        yield day, range(pk, found[0][0] if found else last + 1)


def _sum(what: str, spans: list[Span], ids: range) -> int:
    # Most of a crowd come on one day only, and need not be looked up for the others.
    members = [member for member, first, last in spans if first < ids.stop and last >= ids.start]
    if not (members and ids):
        return 0
    theirs = f"member_id IN ({_listed(members)}) AND id >= {ids.start} AND id < {ids.stop}"
    if what == PAY:
        found = _rows(f"SELECT SUM(amount) FROM annotation_payentry WHERE {theirs}")
    else:
        counting = f"SELECT COUNT(*) FROM annotation_judgement WHERE {theirs} AND stage = %s"
        found = _rows(counting, str(what))
    return int(found[0][0] or 0)


def _listed(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))


def _rows(sql: str, *values: int | str) -> list[tuple[Any, ...]]:
    """Each day takes a few queries, which Django takes longer to write than the database to run."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()
