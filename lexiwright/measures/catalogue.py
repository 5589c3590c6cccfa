"""What an index can measure. Light enough for forms and `--help`.

A scorer gives each text the additive `SUMS`. A measure is a ratio of two of them, so the same
definition serves a sentence, a document, a quarter, and one word's part in any of these.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from lexiwright.dimensions import SENTIMENT, STANCE, Dimension
from lexiwright.errors import InputError
from lexiwright.wording import capitalised

if TYPE_CHECKING:
    import pandas as pd

    from lexiwright.measures.aspect.vocabulary.lists import WordLists
    from lexiwright.measures.scoring import WordScorer

SUMS = ("words", "matches", "positive", "negative", "total", "magnitude")
WEIGHTS = ("scores", "signs")
HALVES = ("all", "development", "test")
LARGEST_NEUTRAL = 1e12
FREQUENCIES = ("day", "week", "month", "quarter", "year")
_FIT_OF = "lexiwright.lexicons.fitted:fit_of"
_CALIBRATED_SCORER = "lexiwright.measures.calibration.scorer:CalibratedScorer"
_PAIR_SCORES = "lexiwright.lexicons.pairs:pair_scores"
_SHIPPED_LISTS = "lexiwright.measures.aspect.vocabulary.lists:default_lists"


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    definition: str
    numerator: str
    denominator: str
    sign: int = 1
    weights: str = "scores"
    scorer_class: str = "lexiwright.measures.scoring:WordScorer"
    reads_opinions: bool = False
    dimension: Dimension = SENTIMENT

    @property
    def column(self) -> str:
        """Name the column that holds its values in a study's tables."""
        if self.name == INTENSITY and self.dimension.is_shipped:
            return self.label.lower()
        if self.name == "net-tone" and self.dimension == STANCE:
            return "net_hawkishness"
        return self.name.replace("-", "_")

    @property
    def noun(self) -> str:
        """Give its label as it stands inside a sentence."""
        if self.name == INTENSITY:
            return usual_noun(self.dimension)
        return self.label[:1].lower() + self.label[1:]

    @property
    def direction(self) -> str:
        """Say in a sentence what a higher value means, unless the measure's name does."""
        if self.dimension == SENTIMENT or not self.needs_signs:
            return ""
        if self.dimension.is_shipped:
            return f"Higher is more {self.dimension.high}."
        return f"Higher is nearer to “{self.dimension.high}”."

    @property
    def direction_on_charts(self) -> str:
        """Say it for pessimism too, since people take a rising line for good news."""
        return "Higher is worse news." if self.sign < 0 else self.direction

    @property
    def needs_signs(self) -> bool:
        """Say whether the measure uses the entries' signs, and does not just count matches."""
        return self.numerator not in ("matches", "words")

    def value(self, sums: "pd.DataFrame") -> "pd.Series":
        """Compute the measure from sums. With nothing to divide by it is missing, not zero."""
        below = sums[self.denominator]
        # Adding zero turns −0.0 into 0.0.
        return self.sign * sums[self.numerator] / below.where(below > 0) + 0.0

    def scorer(
        self, entries: "pd.DataFrame", weights: str = "", lists: "WordLists | None" = None
    ) -> "WordScorer":
        """Build the scorer that gives this measure's sums for a lexicon's entries and pairs."""
        more, scorer_class = {}, self.scorer_class
        if self.reads_opinions:
            lists = lists or resolve_name(_SHIPPED_LISTS)(self.dimension)
            rated = resolve_name(_PAIR_SCORES)(entries)
            if (fit := resolve_name(_FIT_OF)(entries)) and fit.measure == self.name:
                scorer_class = _CALIBRATED_SCORER
            elif fit and fit.measure in OPINION_MEASURES:
                rated = []  # A vote would take the fitted pairs for people's.
            more["lists"] = lists.with_pairs(rated) if rated else lists
        return resolve_name(scorer_class)(entries, weights or self.weights, **more)


LISTS_ALONE = "Word lists alone"
"""What stands for the lexicon's name where a measure reads opinions without one."""
INTENSITY = "intensity"
"""The usual measure on every dimension but sentiment, whose published measure is its negative."""

_ON_SENTIMENT = (
    # Barbaglia et al.: EP(t) = −Σ score(i)·count(i, t) / words(t).
    Measure(
        "pessimism",
        "Economic pessimism",
        "minus the sum of the matches’ weights, divided by the number of words",
        "total",
        "words",
        sign=-1,
    ),
    # Tetlock (2007): (P − N) / (P + N).
    Measure(
        "net-tone",
        "Net tone",
        "positive minus negative matches, divided by both together",
        "total",
        "magnitude",
        weights="signs",
    ),
    Measure(
        "share",
        "Share of words",
        "matches of any score, divided by the number of words",
        "matches",
        "words",
    ),
    # Musat and Trausan-Matu: polarity = indicator × direction.
    Measure(
        "aspect",
        "Aspect sentiment",
        "the sum of the opinions’ scores and the remaining matches’ weights, divided by the "
        "number of words",
        "total",
        "words",
        scorer_class="lexiwright.measures.aspect.scorer:AspectScorer",
        reads_opinions=True,
    ),
    Measure(
        "aspect-vote",
        "Aspect majority vote",
        "the mean vote of the documents with an opinion, each voting 1, −1 or, in a tie, 0",
        "total",
        "magnitude",
        weights="signs",
        scorer_class="lexiwright.measures.aspect.scorer:VoteScorer",
        reads_opinions=True,
    ),
)
MEASURES = {each.name: each for each in _ON_SENTIMENT}
"""The measures of sentiment. `measures_on` gives those of any dimension."""
MEASURE_NAMES = (*MEASURES, INTENSITY)
OPINION_MEASURES = tuple(name for name, each in MEASURES.items() if each.reads_opinions)
# Those that tell one end of the scale from the other.
SIGNED_MEASURES = (
    *(name for name, each in MEASURES.items() if each.numerator == "total"),
    INTENSITY,
)
# A vote takes no account of words, so there is no lexicon to fit for it.
CALIBRATED_MEASURES = tuple(name for name in SIGNED_MEASURES if name != "aspect-vote")


def measures_on(dimension: Dimension) -> dict[str, Measure]:
    """Give the measures that make sense on a dimension, named in its terms, the usual one first."""
    if dimension == SENTIMENT:
        return MEASURES
    noun = usual_noun(dimension)
    definition = "the sum of the matches’ weights, divided by the number of words"
    offered = [
        Measure(INTENSITY, capitalised(noun), definition, "total", "words"),
        MEASURES["share"],
        replace(MEASURES["aspect"], label=f"Aspect {noun}"),
    ]
    # With one side only, a balance of matches or of votes is always 1.
    if dimension.is_two_sided:
        balance = f"{dimension.high} minus {dimension.low} matches, divided by both together"
        offered += [
            replace(MEASURES["net-tone"], label=f"Net {noun}", definition=balance),
            MEASURES["aspect-vote"],
        ]
    return {each.name: replace(each, dimension=dimension) for each in offered}


def measure_on(dimension: Dimension, name: str | None = None) -> Measure:
    """Find a measure on a dimension. Without a name, give the dimension's usual one."""
    offered = measures_on(dimension)
    if not name:
        return next(iter(offered.values()))
    if name not in offered:
        choices = ", ".join(f"{each.name} ({each.label})" for each in offered.values())
        raise InputError(f"“{name}” is no measure of {dimension}. Choose from {choices}.")
    return offered[name]


def usual_noun(dimension: Dimension) -> str:
    """Name the dimension's usual index in short: pessimism, hawkishness, or its own name."""
    return {SENTIMENT: "pessimism", STANCE: "hawkishness"}.get(dimension, dimension.name)


def sides(dimension: Dimension) -> dict[str, str]:
    """Name the dimension's ends by the sums that count their matches, the low one first."""
    low = {"negative": dimension.low} if dimension.is_two_sided else {}
    return low | {"positive": dimension.high}


def with_named_sides(table: "pd.DataFrame", dimension: Dimension) -> "pd.DataFrame":
    """Name the columns of `positive` and `negative` matches after the dimension's ends."""
    if dimension == SENTIMENT:
        return table
    names = {sign: f"{end}_matches" for sign, end in sides(dimension).items()}
    return table.rename(columns=names).drop(columns="negative", errors="ignore")


def common_dimension(lexicons: Iterable[tuple[str, Dimension]], otherwise: Dimension) -> Dimension:
    """Give the dimension that all the named lexicons share, and refuse any that differ."""
    names = {dimension: name for name, dimension in lexicons}
    if len(names) > 1:
        (first, one), (second, other), *_ = names.items()
        raise InputError(
            f"{one} measures {described(first)}, but {other} measures {described(second)}, so "
            "their scores cannot be compared. Use one at a time."
        )
    return next(iter(names), otherwise)


def described(dimension: Dimension) -> str:
    """Name a dimension with its ends, since two of a study's own may share a name."""
    return f"{dimension} ({dimension.low} to {dimension.high})"
