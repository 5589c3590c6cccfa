"""Removing the rows and files of deleted lexicons."""

import shutil
from functools import partial
from typing import Any

from django.db.models import Model
from django.dispatch import receiver

from lexicon.models import Entry, Finding, Lexicon, Pair, Withdrawal
from studies import signals
from studies.database import wiping
from studies.database.erasing import erase, in_short_turns, keys_of
from studies.models import Study

PARTS: tuple[type[Model], ...] = (Entry, Pair, Finding, Withdrawal)


@receiver(signals.removing_leftovers)
def remove_deleted(study: Study, **_: Any) -> None:
    """A deleted lexicon is a draft without a checksum. Its row goes last, to mark what is left."""
    lexicons = Lexicon._base_manager.filter(study=study)
    for lexicon in lexicons.filter(is_draft=True, checksum=""):
        wiping.begin_wiping()
        for model in PARTS:
            keys = keys_of(model._base_manager.filter(lexicon=lexicon))
            in_short_turns(study, keys, partial(erase, model))
        # A chart's name does not tell whose words it shows.
        shutil.rmtree(study.cache / "charts", ignore_errors=True)
        in_short_turns(study, [lexicon.pk], partial(erase, Lexicon))
    # Listed before the rows are read, so that the file of a new lexicon has its row by then.
    if cached := list(study.cache.glob("lexicons/*.msgpack")):
        checksums = set(lexicons.values_list("checksum", flat=True))
        for file in cached:
            if file.stem not in checksums:
                file.unlink(missing_ok=True)
