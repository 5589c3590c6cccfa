"""Where a sentence round stands, as its page and its API route show it."""

from functools import cached_property

import pandas as pd

from analysis.models import LabelledSet
from analysis.rounds.labels import is_out_of_date, present_set
from annotation.models import SentenceRound
from annotation.raters.sight import look
from annotation.sentences.rounds import sentences_of
from annotation.sentences.wording import suggested_instructions
from lexiwright.measures.evaluation.splits import count_test_texts
from lexiwright.ratings.ceiling import Ceiling, measure_ceiling
from studies.models import Member


class RoundProgress:
    """A blind member gets the counts and the sentences, and nothing that is made from ratings."""

    def __init__(self, member: Member, its_round: SentenceRound) -> None:
        self.member, self.round = member, its_round
        self._table = table = sentences_of(its_round)
        self.sentences, self.test_sentences = len(table), count_test_texts(table)
        self.rated = int(table["label"].count())
        self.ratings = sum(map(len, table["ratings"]))
        self.ratings_asked = self.sentences * its_round.ratings_each
        self.instructions = its_round.instructions or suggested_instructions(member.study.dimension)

    @cached_property
    def has_sight(self) -> bool:
        """Say whether the member may see labels, and note that they have."""
        return look(self.member)

    @cached_property
    def ceiling(self) -> Ceiling | None:
        """Give the ceiling, from the sentences that have a label."""
        rated = self._table.dropna(subset="label")
        return measure_ceiling(rated["ratings"]) if self.has_sight else None

    @cached_property
    def labelled(self) -> LabelledSet | None:
        """Give the labelled set that was made when the round last ended."""
        return present_set(self.round)

    @cached_property
    def is_out_of_date(self) -> bool:
        """Say whether the ratings that count have changed since that set was made."""
        return self.labelled is not None and is_out_of_date(self.labelled)

    @property
    def rows(self) -> list[dict]:
        """List the sentences, with None for a label that is missing or hidden."""
        labels = [n if self.has_sight and pd.notna(n) else None for n in self._table["label"]]
        listed = self._table.drop(columns="ratings").to_dict("records")
        return [row | {"label": label} for row, label in zip(listed, labels, strict=True)]
