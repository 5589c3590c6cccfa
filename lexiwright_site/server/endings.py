"""The scheduler's part in deleting: it finishes whatever a crash or a busy server has left."""

from django.utils import timezone

from annotation.models import Desk
from studies.database.wiping import wipe_if_due
from studies.ending.deleting import carry_on
from studies.ending.things import remove_leftovers
from studies.models import Deletion, Job, Study


def finish_deletions() -> None:
    """Take up stopped deletions, and clear SQLite's free space if nobody is working."""
    carry_on(Deletion.objects.select_related("job"))
    for study in Study.objects.filter(deletion=None):
        remove_leftovers(study)
    is_rating = Desk.objects.filter(lease_until__gt=timezone.now()).exists()
    wipe_if_due(is_quiet=not is_rating and not Job.objects.filter(state__in=Job.ACTIVE).exists())
