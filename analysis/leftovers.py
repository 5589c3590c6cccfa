"""Removing the files of deleted results, and the removed inputs that no result uses."""

import shutil
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from analysis.models import Predictions
from analysis.standing.vintages import cache_of
from analysis.uses import inputs_in_use
from studies import signals
from studies.database import wiping
from studies.database.locks import despite_archive, locked
from studies.ending.things import forget_file
from studies.models import Study


@receiver(signals.removing_leftovers)
def remove_folders(study: Study, **_: Any) -> None:
    """A result's row is older than its folder, so a folder without one is a deleted result's."""
    if folders := [*study.folder.glob("analyses/*"), *study.cache.glob("analyses/*")]:
        stored = set(map(str, study.analyses.values_list("pk", flat=True)))
        for folder in folders:
            if folder.name not in stored:
                shutil.rmtree(folder, ignore_errors=True)


@receiver(signals.removing_leftovers)
def remove_old_explanations(study: Study, **_: Any) -> None:
    """What was cached for an earlier vintage quotes a lexicon or documents that may have gone."""
    for index in study.standing_indices.all():
        for vintage in index.vintages.only("key", "index").order_by("-number")[1:]:
            shutil.rmtree(cache_of(vintage), ignore_errors=True)


@receiver(signals.removing_leftovers)
@despite_archive()
def remove_unused(study: Study, **_: Any) -> None:
    """Delete removed inputs once their last result has gone. A round keeps its labelled sets."""
    predictions = Predictions.objects.filter(labelled__study=study)
    removed = Q(is_removed=True)
    with_their_set = Q(labelled__is_removed=True, labelled__round=None)
    uploaded = Q(round=None, predictions=None)
    _remove(study, "series", study.series.all(), removed, "reading")
    _remove(study, "predictions", predictions, removed | with_their_set, "file_reading")
    _remove(study, "labelled", study.labelled_sets.all(), removed & uploaded, "file_reading")


def _remove(study: Study, parameter: str, stored: QuerySet[Any], removed: Q, reading: str) -> None:
    if not stored.filter(removed).exists():
        return
    with locked(study):
        in_use = inputs_in_use(study, parameter)
        for each in [each for each in stored.filter(removed) if each.pk not in in_use]:
            wiping.begin_wiping()
            if not stored.filter(checksum=each.checksum).exclude(pk=each.pk).exists():
                each.file.unlink(missing_ok=True)
            each.delete()
            forget_file(getattr(each, reading))
