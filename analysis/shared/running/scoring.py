"""Which text a set of parameters chooses, and what it is scored with."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import pandas as pd

from analysis.shared.dimensions import dimension_of
from analysis.shared.running.prepared_lexicons import PreparedLexicon, prepare_lexicons
from analysis.shared.texts.opinion_passages import OpinionPassages
from analysis.shared.texts.passages import UNNAMED, Passages
from corpus.storage import ChunkFiles
from lexicon.models import Lexicon
from lexiwright.dimensions import Dimension
from lexiwright.measures.aspect.finder import finder_for
from lexiwright.measures.aspect.vocabulary.lists import WordLists
from lexiwright.measures.catalogue import Measure, measure_on
from lexiwright.text.languages.english_check import ASPECT, check_english
from studies.models import Study

CHUNKS_PER_STEP = 64


class Scoring:
    """`extraction` is the key of the phrases, where only phrases are scored."""

    def __init__(self, study: Study, parameters: dict[str, Any], extraction: str = "") -> None:
        self.study, self.parameters, self.extraction = study, parameters, extraction
        self.by = parameters.get("by", "month")
        self.frequency = "day" if self.by == "document" else self.by
        self.group = parameters.get("group", "")

    @cached_property
    def stored_lexicons(self) -> list[Lexicon]:
        """Give the chosen lexicons in order."""
        stored = self.study.lexicons.in_bulk(listed := self.parameters.get("lexicons", []))
        return [stored[pk] for pk in listed]

    @cached_property
    def dimension(self) -> Dimension:
        """Give the dimension that the lexicons and any word lists share."""
        if self.word_lists:
            return self.word_lists.dimension
        return dimension_of(self.stored_lexicons, self.study)

    @cached_property
    def measure(self) -> Measure:
        """Give the chosen measure, or else the dimension's usual one."""
        return measure_on(self.dimension, self.parameters.get("measure"))

    @cached_property
    def lexicons(self) -> list[PreparedLexicon]:
        """Give the chosen lexicons in order, ready to score with the chosen measure."""
        options = {
            n: self.parameters[n] for n in ("weights", "category", "forms") if n in self.parameters
        }
        return prepare_lexicons(
            self.stored_lexicons, self.measure, lists=self.word_lists, **options
        )

    @cached_property
    def word_lists(self) -> WordLists | None:
        """Give the chosen version of the word lists, if the measure reads opinions."""
        number = self.parameters.get("word_lists")
        return self.study.word_list_versions.get(number=number).lists if number else None

    @property
    def weights(self) -> str:
        """Say whether matches count by their `scores` or by their `signs`."""
        return self.parameters.get("weights") or self.measure.weights

    def check_language(self, chunks: Iterable[tuple[int, str]]) -> list[str]:
        """Refuse to parse chosen text that is not English, or give the warnings about it."""
        chosen = (Passages(chunk, self.files(place), self.parameters) for chunk, place in chunks)
        return check_english((each.strings.to_pylist() for each in chosen), ASPECT)

    def behind(
        self, prepared: PreparedLexicon, when: pd.Period | None, group: str | None = None
    ) -> dict[str, Any]:
        """Narrow the choice of text to what a lexicon scored in a period, and in any group."""
        narrower: dict[str, Any] = {
            "since": max(self.parameters["since"] or "", prepared.first_unseen_day)
        }
        if when is not None:
            first, last = days_of(when)
            narrower["since"] = max(first, narrower["since"])
            narrower["until"] = min(last, self.parameters["until"] or last)
        if self.group and group is not None:
            narrower[f"{self.group}s"] = ["" if group == UNNAMED else group]
        return narrower

    def passages(self, chunk: int, place: str, **narrower: Any) -> Passages:
        """Give the chosen texts of a chunk. `narrower` overrides parameters of that choice."""
        files = self.files(place)
        if self.word_lists:
            choice = self.parameters | narrower
            return OpinionPassages(chunk, files, choice, finder_for(self.word_lists))
        return Passages(chunk, files, self.parameters | narrower, self.extraction)

    def files(self, place: str) -> ChunkFiles:
        """Give the files of the chunk at this place."""
        return ChunkFiles(self.study, place)


def days_of(period: pd.Period) -> tuple[str, str]:
    """Give a period's first and last day, written as the parameters write dates."""
    return f"{period.start_time:%Y-%m-%d}", f"{period.end_time:%Y-%m-%d}"
