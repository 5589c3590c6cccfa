"""Does an index, or its coefficient, depend on particular raters, terms or scores?"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, cycle
from typing import Any

import numpy as np
import pandas as pd

from analysis.kinds.robustness.layout import laid_out, worst_cases, worst_first
from analysis.shared.results.exhibits import Exhibit, Note, Table
from analysis.shared.running.kept_matches import KeptMatches
from analysis.shared.running.part import Part
from analysis.shared.texts.passages import Passages
from lexicon.releases.ratings import disputed_terms, ratings_of
from lexiwright.correlation import correlation
from lexiwright.econometrics.fits import CannotFit
from lexiwright.econometrics.periods import calendar_of
from lexiwright.econometrics.printed_tables import STARS_NOTE
from lexiwright.errors import InputError
from lexiwright.measures.indices import standardise
from lexiwright.measures.rescoring.matches import Matches
from lexiwright.measures.rescoring.rated_terms import RatedTerms
from lexiwright.measures.rescoring.robustness import (
    RATER,
    Variant,
    Variants,
    key_coefficient,
)
from lexiwright.measures.tallies import Tally
from lexiwright.ratings.groups import FEWEST_RATERS
from lexiwright.wording import counted, listed

Model = tuple[pd.Series, int, Matches]
"""A series to explain, its lags, and the matches on its calendar."""


class Robustness(Part):
    title = "Robustness"

    @cached_property
    def _kept(self) -> list[KeptMatches]:
        return [KeptMatches(self.run, prepared) for prepared in self.run.lexicons]

    def scan(self, passages: Passages) -> Iterator[Tally]:
        """Keep each entry's matches, on which every variant is then tried."""
        for number, kept in enumerate(self._kept):
            yield from kept.scan(passages)
            if self.run.by == "document":
                keys = {"lexicon": number, "date": passages.dates, "document": passages.documents}
                yield Tally("index", keys | passages.sums(kept.prepared.scorer), tuple(keys))

    def exhibits(self) -> Iterator[Exhibit]:
        """Give a table for each lexicon, or the reason why it has none."""
        for number, kept in enumerate(self._kept):
            try:
                yield from self._check(kept, f"robustness-{number + 1}" if number else "robustness")
            except InputError as problem:
                yield Note(str(problem), True)

    def _check(self, kept: KeptMatches, key: str) -> Iterator[Exhibit]:
        matches = self._matches(kept)
        if not standardise(matches.index["value"]).count():
            raise CannotFit(
                f"The index of {kept.prepared.label} does not vary, so nothing can correlate with "
                "it. Choose more text or a shorter period."
            )
        variants, models = Variants(kept.reweigher, self.run.weights), []
        for pk, lags in zip(self.parameters["outcomes"], cycle(self.parameters["lags"])):
            try:
                models.append(self._model(kept, pk, lags))
            except InputError as problem:
                yield Note(f"No coefficient for {self.run.series(pk).name}: {problem}", True)
        weightiest = variants.weightiest(matches)
        tried, expected, remark = self._variants(kept, variants, weightiest)
        rows = []
        for done, variant in enumerate(tried):
            self.run.report((self._kept.index(kept) + min(1, done / expected)) / len(self._kept))
            rows += self._rows(variant, matches, models)
        table = worst_first(pd.DataFrame(rows))
        shown = worst_cases(table)
        note = self._note(weightiest, table, shown)
        yield Table(key, f"Robustness of {kept.prepared.label}", table, note, laid_out(shown))
        if remark:
            yield Note(remark)

    def _matches(self, kept: KeptMatches) -> Matches:
        prepared, by = kept.prepared, self.run.by
        if by == "document":
            return kept.by_document(self.run.index(prepared, by, self.run.rows("index", prepared)))
        return kept.by_period(self.run.index(prepared, by))

    def _model(self, kept: KeptMatches, pk: int, lags: int) -> Model:
        y = self.run.series(pk, self.run.by)
        y = y.reindex(calendar := calendar_of(y))
        index = self.run.index(kept.prepared, self.run.by, trading_days=calendar)
        # If the index itself cannot be fitted, this says why.
        key_coefficient(y, index["value"], lags, self.parameters["hac_lags"])
        return y, lags, kept.by_period(index, on_trading_days=self.run.by == "day")

    def _variants(
        self, kept: KeptMatches, variants: Variants, weightiest: list[str]
    ) -> tuple[Iterator[Variant], int, str]:
        """The variants, about how many they are, and what more must be said of them."""
        few, takes_scores = [variants.original()], self.run.measure.needs_signs
        if takes_scores:
            few.append(variants.other_weights())
        label = f"Without the {counted(len(weightiest), 'weightiest term')}"
        few.append(variants.without("weightiest", label, weightiest))
        if kept.release is None:
            lacking = "raters, groups, means or disputed terms"
            absent = f"{kept.prepared.label} is no release, so it has no {lacking} to check."
            return iter(few), len(few), absent
        disputed = disputed_terms(kept.release)
        few.append(variants.without("disputed", "Without the disputed terms", disputed))
        if not takes_scores:
            return iter(few), len(few), "A share of words takes no account of raters or scores."
        rated = RatedTerms(ratings_of(kept.release), kept.reweigher.terms)
        few.append(variants.means(rated))
        groups = kept.release.rater_groups
        many = variants.leaving_out(rated, groups)
        return chain(few, many), len(few) + len(rated.raters), _on_groups(groups)

    def _rows(
        self, variant: Variant, matches: Matches, models: list[Model]
    ) -> list[dict[str, Any]]:
        def index(of: Matches) -> pd.Series:
            return pd.Series(of.values(self.run.measure, variant.weights)[:, 0], of.index.index)

        alike = correlation(matches.index["value"], index(matches), least_pairs=2)
        row = {
            "check": variant.check,
            "variant": variant.label,
            "terms_changed": variant.changed,
            "correlation": float("nan") if alike is None else alike,
        }
        rows = []
        for y, lags, own in models:
            try:
                found = key_coefficient(y, index(own), lags, self.parameters["hac_lags"])
            except CannotFit:
                found = (np.nan,) * 3
            figures = dict(zip(("coefficient", "std_error", "p"), found, strict=True))
            rows.append(row | {"series": y.name, **figures})
        return rows or [row]

    def _note(self, weightiest: list[str], table: pd.DataFrame, shown: pd.DataFrame) -> str:
        said = [
            f"Each row rebuilds the index by {self.run.by} with one change, and gives its "
            "correlation with the original, unsmoothed. The lowest correlations come first."
        ]
        if "series" in table:
            said.append(
                "Coefficients are of the standardised index in a lag regression, with Newey-West "
                f"errors in parentheses. {STARS_NOTE}"
            )
        if raters := table["variant"][table["check"] == RATER].nunique():
            said.append(
                f"Each of {counted(raters, 'rater')} is left out in turn, under the release’s "
                "pseudonym."
            )
        if len(shown) < len(table):
            said.append("Only the worst raters and groups are printed; the CSV has all.")
        if table["correlation"].isna().any():
            said.append(
                "A blank means that the change leaves a constant index, which has no correlation."
            )
        if weightiest:
            names = listed((f"“{term}”" for term in weightiest), len(weightiest))
            said.append(f"The terms that move the index most: {names}.")
        if self.run.measure.reads_opinions:
            said.append("The opinions found stay the same, and a dropped pair counts for nothing.")
        return " ".join(said)


def _on_groups(groups: dict[str, str]) -> str:
    sizes = Counter(groups.values())
    if len(sizes) < 2:
        return "No group is left out, since the release’s raters are not from several."
    if min(sizes.values()) >= FEWEST_RATERS:
        return ""
    return (
        f"Some raters are in a group of fewer than {FEWEST_RATERS}, so the release’s files name no "
        "group. The rows of groups could show who is in one: ask them before you publish those."
    )
