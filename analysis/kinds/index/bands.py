"""The band around a release's index, and what is said of it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import pandas as pd

from analysis.shared.results.exhibits import Note
from analysis.shared.running.kept_matches import KeptMatches
from lexicon.releases.ratings import ratings_of
from lexiwright.measures.rescoring import can_rescore
from lexiwright.measures.rescoring.bands import LEVEL, Resamples
from lexiwright.measures.rescoring.matches import Matches
from lexiwright.measures.rescoring.rated_terms import RatedTerms
from lexiwright.wording import counted
from studies.errors import Refused

FEW_RATERS = 5
MEANING = (
    f"The {LEVEL:.0%} band shows how far the index could move if other raters like these had "
    f"scored the same terms. It does not show error from the choice of terms or texts{{}}, nor a "
    "bias that all the raters share."
)


class Band(KeptMatches):
    """The band of one lexicon, which is a release."""

    @property
    def suits_measure(self) -> bool:
        """Say whether the measure is one that can have a band."""
        return self.run.measure.needs_signs and can_rescore(self.run.measure)

    @cached_property
    def _rated(self) -> RatedTerms:
        assert self.release
        return RatedTerms(ratings_of(self.release), self.reweigher.terms)

    @cached_property
    def obstacle(self) -> str:
        """Say why there is no band, if there is none."""
        if not self.run.measure.needs_signs:
            return "A share of words only counts words, so the raters’ scores do not affect it."
        if not self.suits_measure:
            return "Raters are not resampled for the majority vote. The aspect measure has a band."
        try:
            most = self._rated.sizes.max(initial=0)
        except Refused as problem:
            return str(problem)
        return "" if most > 1 else "No term has two ratings, so nothing tells how raters differ."

    @cached_property
    def _resamples(self) -> Resamples:
        return Resamples(self.reweigher, self._rated, self.run.weights, self.run.parameters["seed"])

    def around(self, matches: Matches, **options: Any) -> pd.DataFrame:
        """Give the matches' index with its band. The options are those that built the index."""
        return matches.index.join(self._resamples.band(matches, **options))

    def caveats(self) -> Iterator[Note]:
        """Say why the band is missing, too narrow or wide, if it is."""
        if self.obstacle:
            yield Note(f"{self.prepared.label} has no band. {self.obstacle}")
            return
        if lone := int((self._rated.sizes == 1).sum()):
            yield Note(
                f"{self.prepared.label} has {counted(lone, 'term')} with only one rating. The band "
                "takes such a score as certain, so it is too narrow by that much."
            )
        if (raters := len(self._rated.raters)) < FEW_RATERS:
            yield Note(
                f"{self.prepared.label} has only {raters} raters. So few tell little about how "
                "others would score, which widens the band. With ten it is far narrower."
            )
        if not self._resamples.bands_raw:
            why = "On a one-sided scale, chance can raise a score of 0 but never lower it."
            if self.run.weights == "signs":
                why = (
                    "When matches count as +1 or −1, a neutral word gets a full "
                    "weight as soon as chance moves its score off 0."
                )
            yield Note(
                f"Only the standardised index of {self.prepared.label} has a band. {why} That "
                "shifts the raw index by more than resampling can show."
            )

    def meaning(self) -> Note:
        """Say in a sentence what a band does and does not show."""
        rules = ", or from the vocabulary and rules that read opinions"
        return Note(MEANING.format(rules * self.run.measure.reads_opinions))
