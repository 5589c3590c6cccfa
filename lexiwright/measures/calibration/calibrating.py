"""Calibrating a lexicon: choosing the strength, fitting, and judging the fit on unseen texts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from threadpoolctl import threadpool_limits

from lexiwright.correlation import correlation
from lexiwright.errors import InputError
from lexiwright.lexicons.entries import entry_frame
from lexiwright.lexicons.fitted import fit_of, fit_to, with_fit
from lexiwright.lexicons.pairs import pairs_of
from lexiwright.measures.aspect.scorer import AspectScorer
from lexiwright.measures.aspect.vocabulary.lists import WordLists
from lexiwright.measures.calibration.entries import NO_WORD, fitted_entries, list_changes
from lexiwright.measures.calibration.evidence import Evidence, count_evidence
from lexiwright.measures.calibration.figures import Figures, against_original
from lexiwright.measures.calibration.fitting import STRENGTHS, Fitter, Scores, Strength
from lexiwright.measures.calibration.folds import FOLDS, deal, near_duplicates
from lexiwright.measures.calibration.read_texts import ReadTexts
from lexiwright.measures.catalogue import CALIBRATED_MEASURES, Measure
from lexiwright.measures.evaluation.accuracy import DIGITS, oriented
from lexiwright.measures.evaluation.splits import TEST
from lexiwright.measures.scoring import narrow
from lexiwright.text.languages.english_check import ASPECT, check_english
from lexiwright.wording import counted

LEAST_TEXTS = 50
# Over the root of the number of texts, this is about the error of a gap between two strengths.
_NOISE = 0.3
# A freer fit must gain this much on its own texts, since it carries over worse to others. That
# weighs more with several sets, whose lexicon is meant for more than one kind of text.
_LEAST_GAIN, _LEAST_GAIN_ON_SEVERAL = 0.01, 0.02


@dataclass(frozen=True)
class Calibration:
    """`fitted` is the fit's lexicon, which is to be used only if it `is_better`.

    It was fitted to `texts` texts, and `left_out` more were too like those of a test part.
    """

    original: pd.DataFrame
    fitted: pd.DataFrame
    changes: pd.DataFrame
    figures: Figures
    strength: Strength
    texts: int
    left_out: int
    warnings: list[str]

    @property
    def is_better(self) -> bool:
        """Say whether the fit beat the original in cross-validation, beyond chance."""
        return self.figures.is_better

    @property
    def entries(self) -> pd.DataFrame:
        """Give the lexicon to use: the fitted one if it is better, and otherwise the original."""
        if self.is_better:
            return self.fitted
        has_rows = len(self.original) or pairs_of(self.original)
        return self.original if has_rows else entry_frame([NO_WORD])

    @property
    def method(self) -> str:
        """Say what was fitted to what, and how firmly."""
        spared = (
            f" {counted(self.left_out, 'more was', 'more were')} left out, being nearly the same "
            "as a test text."
        )
        return (
            "The model was fitted to "
            f"{counted(self.texts, 'labelled text')}.{spared * bool(self.left_out)} "
            f"Cross-validation chose strength {STRENGTHS.index(self.strength) + 1} of "
            f"{len(STRENGTHS)}, where 1 keeps the scores closest to the original."
        )


@threadpool_limits.wrap(limits=1)
def calibrate(
    sets: Mapping[str, pd.DataFrame],
    entries: pd.DataFrame | None,
    measure: Measure,
    *,
    lists: WordLists | None = None,
    seed: int = 0,
    report: Callable[[float], None] = lambda _: None,
) -> Calibration:
    """Fit a lexicon, or with the aspect measure none, to named sets of `Labelled.rows`.

    Each fold is scored as any user's text is, by a lexicon whose scores and strength were chosen
    without it. A set's test part is only ever scored.
    """
    given, entries = entries, _checked(entries, measure)
    rows = _stacked(sets)
    warnings = check_english([rows["text"].tolist()], ASPECT) if measure.reads_opinions else []
    groups, is_test = near_duplicates(rows["text"].tolist()), rows["is_test"].to_numpy()
    used = np.flatnonzero(~np.isin(groups, groups[is_test]))
    labels, folds = rows.iloc[used], deal(groups[used], seed)
    _check_labels(labels, len(np.unique(groups[used])))

    original = measure.scorer(entries, lists=lists)
    finder = original.finder if isinstance(original, AspectScorer) else None
    texts = ReadTexts(rows["text"].tolist(), finder, lambda done: report(0.45 * done))
    evidence = count_evidence(texts.take(used), entries, original)
    trials = _Trials(evidence, labels, folds, measure, lambda done: report(0.5 + 0.3 * done))
    fit = fit_to(measure.name, labels["text"].tolist())

    def lexicon(scores: Scores) -> pd.DataFrame:
        return with_fit(fitted_entries(evidence, scores, entries, measure.dimension.lowest), fit)

    unseen = np.full(len(rows), np.nan)
    for fold in range(FOLDS):
        scorer = measure.scorer(lexicon(trials.best_without(fold)[1]), lists=lists)
        own = used[folds == fold]
        unseen[own] = oriented(texts.take(own), scorer, measure)
        report(0.8 + 0.1 * fold / FOLDS)
    strength, scores = trials.best_without()
    fitted, whole = lexicon(scores), texts.take(np.arange(len(rows)))
    rows = rows.assign(
        original=oriented(whole, original, measure),
        unseen=unseen,
        fitted=oriented(whole, measure.scorer(fitted, lists=lists), measure),
    )
    figures = against_original(rows, measure.dimension, seed)
    changes = list_changes(evidence, scores, labels, measure.dimension.lowest)
    left_out = int((~is_test).sum()) - len(labels)
    # What the measure leaves aside, such as other categories, stays in an original that is kept.
    kept = entries if given is None else given
    return Calibration(kept, fitted, changes, figures, strength, len(labels), left_out, warnings)


def _checked(entries: pd.DataFrame | None, measure: Measure) -> pd.DataFrame:
    if measure.name not in CALIBRATED_MEASURES:
        raise InputError(f"No lexicon can be fitted for {measure.noun}. Choose another measure.")
    if entries is None:
        if not measure.reads_opinions:
            raise InputError("Choose a lexicon to start from. Only the aspect measure needs none.")
        return entry_frame([])
    if fit_of(entries):
        raise InputError(
            "This lexicon is model-fitted already. Calibrate the original again, with all the "
            "labelled texts together."
        )
    return narrow(entries, "the lexicon", "", measure)


def _stacked(sets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    tables = [
        own[["text", "label", "value"]].assign(
            set=name, is_test=own["split"] == TEST if "split" in own else False
        )
        for name, own in sets.items()
    ]
    return pd.concat(tables, ignore_index=True).astype({"label": "str"})


def _check_labels(labels: pd.DataFrame, different: int) -> None:
    if different < LEAST_TEXTS:
        raise InputError(
            f"Calibration needs at least {LEAST_TEXTS} different texts outside any test part, and "
            f"there are {different:,}. Label more."
        )
    for name, own in labels.groupby("set")["value"]:
        if own.nunique() < 2:
            raise InputError(f"All the texts of {name} have one label, so there is nothing to fit.")


class _Trials:
    """Every strength, fitted without each fold and each two folds, and scored on those."""

    def __init__(
        self,
        evidence: Evidence,
        labels: pd.DataFrame,
        folds: np.ndarray,
        measure: Measure,
        report: Callable[[float], None],
    ) -> None:
        self.evidence, self.labels, self.folds, self.measure = evidence, labels, folds, measure
        # By the fold that is held out besides, or FOLDS for none, then by strength and text.
        self.scored = np.zeros((FOLDS + 1, len(STRENGTHS), len(labels)))
        choices = list(combinations(range(FOLDS + 1), 2))
        for done, both in enumerate(choices):
            report(done / len(choices))
            fitter = self._fitter(*both)
            values = np.array([self._values(fitter.fit(each)) for each in STRENGTHS])
            for held_out, scored in (both, both[::-1]):
                self.scored[held_out][:, folds == scored] = values[:, folds == scored]

    def best_without(self, fold: int = FOLDS) -> tuple[Strength, Scores]:
        """Fit all but one fold, at the most cautious strength that does about as well as any."""
        rows = np.flatnonzero(self.folds != fold)
        labels = self.labels.iloc[rows]
        merits = np.array([self._merit(labels, own[rows]) for own in self.scored[fold]])
        least_gain = _LEAST_GAIN_ON_SEVERAL if labels["set"].nunique() > 1 else _LEAST_GAIN
        enough = merits.max() - max(_NOISE / np.sqrt(len(rows)), least_gain)
        strength = STRENGTHS[np.argmax(merits >= enough)]
        return strength, self._fitter(fold).fit(strength)

    def _fitter(self, *held_out: int) -> Fitter:
        rows = np.flatnonzero(~np.isin(self.folds, held_out))
        return Fitter(self.evidence, self.labels, rows, self.measure.dimension.lowest)

    def _values(self, scores: Scores) -> np.ndarray:
        """The measure from the counts. It overlooks that one match can displace another."""
        evidence = self.evidence
        if self.measure.weights == "signs":
            signs = np.sign(scores.words)
            return evidence.in_words @ signs / (evidence.in_words @ np.abs(signs)).clip(1)
        total = evidence.in_words @ scores.words + evidence.in_phrases @ scores.phrases
        total += evidence.opinions + evidence.in_pairs @ (scores.pairs - evidence.pairs["start"])
        return (total / evidence.lengths).round(DIGITS)

    def _merit(self, labels: pd.DataFrame, values: np.ndarray) -> float:
        """The mean of Spearman over the sets, by the root of their sizes."""
        merits, sizes = [], []
        for own in labels.groupby("set").indices.values():
            truth, scores = labels["value"].to_numpy()[own], values[own]
            merits.append(correlation(rankdata(truth), rankdata(scores), least_pairs=2) or 0)
            sizes.append(len(own))
        return float(np.average(merits, weights=np.sqrt(sizes)))
