"""A study's ratings as one array, without reading them all from the database each time.

Only what never changes is kept on disk. Newer ratings and every status are read afresh, so the
result is always current. Under the study's lock ids only grow, so no rating is passed over.
"""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np
from django.db.models import Value
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from annotation.models import Judgement
from studies.database.bulk import plain_columns, plain_rows
from studies.files import replacing
from studies.models import Stage, Study

Table = NDArray[np.int64]
"""Five rows: id, term, member, tenths and milliseconds (−1 if unknown). A column is a rating."""
LEAST_NEW = 2000


def every_rating(study: Study) -> Table:
    """Give all the study's ratings, oldest first, whatever their status."""
    kept = np.load(_file(study)) if _file(study).exists() else None
    new = _read(study, since=0 if kept is None else int(kept[0, -1]))
    if kept is None:
        table = new
    elif np.array_equal(new[:, :1], kept[:, -1:]):
        table = np.hstack([kept, new[:, 1:]])
    else:
        # The database has been put back to an earlier day, or is another one.
        _file(study).unlink(missing_ok=True)
        table = new = _read(study, since=0)
    if new.shape[1] >= LEAST_NEW:
        # A full disk must not stop the rating or the page that came by.
        with suppress(OSError), replacing(_file(study)) as draft:
            np.save(draft, table)
    return table


def keep_ratings(study: Study) -> None:
    """Bring the file up to date now, so that the next page has few ratings to read."""
    every_rating(study)


def uncounted_ratings(study: Study) -> dict[str, list[int]]:
    """Give the ids of each status but counted. Votes and verdicts may be among them."""
    uncounted = Judgement.objects.uncounted(study)
    ids = defaultdict(list)
    for status, pk in plain_rows(uncounted.values_list("status", "id")):
        ids[status].append(pk)
    return ids


def _file(study: Study) -> Path:
    return study.cache / "ratings.npy"


def _read(study: Study, since: int) -> Table:
    ratings = Judgement.objects.filter(
        member__in=study.members.values("pk"), stage=Stage.RATING, pk__gte=since
    ).values_list("id", "term", "member", "value", Coalesce("milliseconds", Value(-1)))
    table = np.array(plain_columns(ratings), np.int64)
    return table.take(np.argsort(table[0], kind="stable"), axis=1)
