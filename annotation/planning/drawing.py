"""Where the marks of the progress and coverage charts go, in percent of a chart's size.

Templates write them as SVG within the page. These charts change with every rating or key press,
and Vega takes longer to start than the whole page may. Their text keeps its size on a phone, too.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from annotation.planning.assumptions import ANSWER
from annotation.planning.outlook import Outlook, day_in_words
from annotation.planning.plans import StudyPlan
from lexiwright.wording import counted
from studies.models import Stage
from studies.money import money

FEWEST_DAYS, MOST_DAYS = 14, 90
# After a longer silence, the charts end where the work did.
LONGEST_GAP = timedelta(30)
BAR_SHARE = 0.78


@dataclass(frozen=True)
class Mark:
    """A mark is a point, or a bar's top left corner, measured from the chart's top left."""

    x: float
    y: float
    label: str = ""

    @property
    def height(self) -> float:
        """Give its distance from the chart's foot."""
        return 100 - self.y


@dataclass(frozen=True)
class DayChart:
    """A day chart has a bar for each day of one kind of work, or of spending."""

    name: str
    title: str
    total: str
    bars: list[Mark]
    bar_width: float
    ticks: list[Mark]
    first: date
    last: date


@dataclass(frozen=True)
class CoverageChart:
    """The coverage chart has a curve, on which the cut and the budget's reach are marked."""

    curve: list[Mark]
    across: list[Mark]
    ticks: list[Mark]
    marks: dict[str, Mark]
    """The `cut`, and `paid` if the budget ends before it."""


def _round_top(most: float) -> float:
    """A round number that is at least `most`, and whose half is round too."""
    unit = 10 ** math.floor(math.log10(most))
    return next(step * unit for step in (1, 2, 3, 4, 6, 8, 10) if step * unit >= most)


def day_charts(outlook: Outlook) -> list[DayChart]:
    """Chart the votes, ratings and verdicts by day, and the spending for those who may see it."""
    if not (days := outlook.days):
        return []
    last = outlook.today if outlook.today - days[-1].date <= LONGEST_GAP else days[-1].date
    length = min(max((last - days[0].date).days + 1, FEWEST_DAYS), MOST_DAYS)
    first = last - timedelta(length - 1)

    def chart(name: str, title: str, values: list[Any], write: Callable[..., str]) -> DayChart:
        shown = [
            (day, n) for day, n in zip(days, values, strict=True) if day.date >= first and n > 0
        ]
        top = _round_top(max([10, *(float(value) for _, value in shown)]))
        bars = [
            Mark(
                100 * ((day.date - first).days + (1 - BAR_SHARE) / 2) / length,
                # A day with little work must not look like one with none.
                min(98.5, 100 - 100 * float(value) / top),
                f"{day_in_words(day.date)}: {write(value)}",
            )
            for day, value in shown
        ]
        ticks = [Mark(0, y, f"{top * (100 - y) / 100:,.0f}") for y in (0, 50, 100)]
        width = 100 * BAR_SHARE / length
        return DayChart(name, title, write(sum(values)), bars, width, ticks, first, last)

    def of_stage(stage: Stage) -> DayChart:
        noun, answers = ANSWER[stage], [day.answers[stage] for day in days]
        return chart(stage, f"{noun.title()}s", answers, lambda count: counted(count, noun))

    charts = list(map(of_stage, Stage))
    if outlook.shows_money:
        spent = [day.spent for day in days]
        charts.append(
            chart("spending", "Spending", spent, lambda n: money(n, outlook.study.currency))
        )
    return charts


def coverage_chart(plan: StudyPlan) -> CoverageChart | None:
    """Chart the share of the matches against the words taken in, on a logarithmic scale."""
    if not plan.coverage or not plan.paid_coverage:
        return None
    most = max(10, plan.words.curve[-1].words)

    def mark(words: int, share: float, label: str = "") -> Mark:
        return Mark(100 * math.log(max(1, words)) / math.log(most), 100 - 100 * share, label)

    def covering(words: int, share: float) -> str:
        return f"{counted(words, 'term')}, with {share:.1%} of the matches"

    curve = [
        mark(at.words, at.share, f"From {at.min_count:,}: {covering(at.words, at.share)}")
        for at in plan.words.curve
    ]
    powers = (10**power for power in range(math.floor(math.log10(most)) + 1))
    cut = f"A cut at {plan.choices.min_count:,}" if plan.choices.min_count else "The study"
    marks = {"cut": mark(*plan.coverage, f"{cut} takes in {covering(*plan.coverage)}")}
    if plan.waiting:
        reach = plan.paid_coverage
        marks["paid"] = mark(*reach, f"By weight, the budget reaches {covering(*reach)}")
    return CoverageChart(
        curve,
        [mark(words, 0, f"{words:,}") for words in powers],
        [Mark(0, y, f"{100 - y}%") for y in range(0, 101, 25)],
        marks,
    )
