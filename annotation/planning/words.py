"""A study's words as they would be after a cut, in arrays, since a plan reads them all."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from django.db.models import Case, When
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from annotation.models import Term
from annotation.planning.estimate import UNSCORED
from annotation.terms.cuts import above_the_cut, unworked_terms
from corpus.candidate_table import MATCHES, SCHEMA, WEIGHT, candidate_table
from corpus.freshness import cut_changes, takes_rare_concepts
from corpus.queries import current_extraction
from lexiwright.ratings.spending.planning import CoveragePoint, coverage_curve
from studies.database.bulk import plain_columns, plain_ids
from studies.models import Study

State = Term.State
STATES = list(State)
# Numbers only, with each state as its place in `STATES`: such arrays are quick to sift and sort.
WORD = np.dtype([("state", np.int8), ("share", int), ("matches", float), ("weight", float)])
STATE_NUMBER = Case(*(When(state=state, then=place) for place, state in enumerate(STATES)))


class WordsShare(NamedTuple):
    """So many words have this share of the matches in the corpus."""

    words: int
    share: float


class WordsAfterCut:
    """These are the terms that a study would have after a cut, or has now if there is none."""

    def __init__(self, study: Study, min_count: int | None) -> None:
        self.extraction = extraction = current_extraction(study)
        candidates = candidate_table(extraction) if extraction else SCHEMA.empty_table()
        self._candidates = found = {
            name: candidates[name].to_numpy() for name in SCHEMA.names if name != "term"
        }
        ids, texts, *numbers = plain_columns(
            study.terms.without_sentences().values_list(
                "id", "text", STATE_NUMBER, Coalesce("share", 0), MATCHES, WEIGHT
            )
        )
        terms = np.empty(len(ids), WORD)
        for name, column in zip(WORD.names or (), numbers, strict=True):
            terms[name] = column
        # Each term's place among the candidates, or −1.
        places = pc.index_in(pa.array(texts, pa.string()), candidates["term"])
        places = places.fill_null(-1).to_numpy()

        stays, new = np.ones(len(terms), bool), np.empty(0, np.intp)
        is_applied = extraction and min_count == study.min_count and not cut_changes(extraction)
        if min_count is not None and not is_applied:
            above = above_the_cut(study, min_count, with_rare_concepts=takes_rare_concepts(study))
            passing = np.flatnonzero(np.isin(found["id"], plain_ids(above)))
            unworked = unworked_terms().filter(study=study, is_from_cut=True, state__in=UNSCORED)
            stays = ~np.isin(ids, plain_ids(unworked)) | np.isin(places, passing)
            new = passing[~np.isin(passing, places)]
        joining = np.zeros(len(new), WORD)
        joining["matches"], joining["weight"] = found["matches"][new], found["weight"][new]
        joining["state"] = np.where(
            found["is_concept"][new], STATES.index(State.WAITING), STATES.index(State.SCREENING)
        )
        self.joining, self.leaving = len(joining), int((~stays).sum())

        rows = np.concatenate([terms[stays], joining])
        self.is_weighed = bool(rows["weight"].any())
        if not self.is_weighed:
            rows["weight"] = rows["matches"]
        order = np.argsort(-rows["weight"], kind="stable")
        self.rows = rows[order]
        """The weightiest come first."""
        # A word that was listed by hand has no place on the candidates' curve.
        is_charted = (places >= 0) | (extraction is None)
        self._is_charted = np.concatenate([is_charted[stays], np.ones(len(new), bool)])[order]
        self._all_matches = float((found if extraction else rows)["matches"].sum())

    def are_in(self, *states: Term.State) -> NDArray[np.bool_]:
        """Say of each word whether it is in one of these states."""
        return np.isin(self.rows["state"], [STATES.index(state) for state in states])

    @cached_property
    def states(self) -> Counter[str]:
        """Count the words in each state."""
        counts = np.bincount(self.rows["state"], minlength=len(STATES))
        return Counter(dict(zip(State.values, counts.tolist(), strict=True)))

    @cached_property
    def curve(self) -> list[CoveragePoint]:
        """Give what each cut covers. A word list is cut by its words' matches."""
        if self.extraction:
            return coverage_curve(self._candidates["count"], self._candidates["matches"])
        return coverage_curve(self.rows["matches"], self.rows["matches"])

    def coverage(self, first: int | None = None) -> WordsShare | None:
        """Give what the first words cover, or else all. There is no answer without a corpus."""
        if not self._all_matches:
            return None
        matches = self.rows["matches"][:first][self._is_charted[:first]]
        return WordsShare(len(matches), min(1.0, float(matches.sum()) / self._all_matches))
