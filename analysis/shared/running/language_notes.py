"""What spelling and language cost a result. Most results need no such note."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from analysis.shared.results.exhibits import Exhibit, Note
from analysis.shared.running.part import Part
from analysis.shared.texts.passages import Passages
from lexiwright.measures.missed_spellings import MissedSpellings
from lexiwright.measures.tallies import Tally

TABLE = "missed-spellings"


class LanguageNotes(Part):
    title = "Spelling and language"
    least_lexicons = 0

    @cached_property
    def _without_forms(self) -> dict[int, MissedSpellings]:
        """By each lexicon's number. A release with forms always has them on."""
        if self.parameters.get("forms", True):
            return {}
        return {
            number: MissedSpellings(each.entries)
            for number, each in enumerate(self.run.lexicons)
            if each.lexicon and not each.lexicon.has_released_forms
        }

    def scan(self, passages: Passages) -> Iterator[Tally]:
        """Count the other spellings that each lexicon passes over."""
        for number, missed in self._without_forms.items() if passages.cuts is None else ():
            counts = missed.count(passages.words)
            seen = np.flatnonzero(counts)
            columns = {"lexicon": number, "spelling": seen, "count": counts[seen]}
            yield Tally(TABLE, columns, ("lexicon", "spelling"))

    def exhibits(self) -> Iterator[Exhibit]:
        """Say which text was not English or cannot be counted, and which matches were missed."""
        study = self.run.study
        for warning in filter(None, [*self.run.facts.get("warnings", ()), study.counting_limit]):
            yield Note(warning, is_problem=True)
        for lexicon in self.run.stored_lexicons:
            if lexicon.language != study.language:
                yield Note(
                    f"{lexicon} is in {lexicon.language_name}, and the study is in "
                    f"{study.language_name}."
                )
        for number, missed in self._without_forms.items() if TABLE in self.run.found else ():
            prepared = self.run.lexicons[number]
            rows = self.run.rows(TABLE, prepared)
            counts = np.zeros(len(missed.spellings), np.int64)
            counts[rows["spelling"].to_numpy(np.int64)] = rows["count"]
            if said := missed.describe(counts, self.run.dimension, prepared.label):
                yield Note(f"{said} Tick “Match inflected forms too” to count them.")
