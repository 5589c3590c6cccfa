"""One writer at a time per study."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from studies.models import Study


@contextmanager
def locked(study: Study) -> Iterator[Study]:
    """A transaction that holds the study's lock, and the study as it stands under that lock.

    PostgreSQL locks the row. SQLite ignores that, but its transactions take the one write lock.
    """
    with transaction.atomic():
        yield Study.objects.select_for_update(no_key=True).get(pk=study.pk)
