"""The share of the words at each end of the scale, over time."""

from collections.abc import Iterator

import pandas as pd

from analysis.shared.results.exhibits import Exhibit, Figure, Table
from analysis.shared.results.figures import smoothing_note, timeline
from analysis.shared.running.part import Part
from analysis.shared.running.run import Run
from lexiwright.econometrics.periods import period_labels
from lexiwright.measures.catalogue import sides
from lexiwright.measures.indices import smooth, word_shares
from lexiwright.wording import capitalised
from studies.showing.score_colours import score_colours


class Shares(Part):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.ends = sides(run.dimension)
        self.title = capitalised(f"{' and '.join(reversed(self.ends.values()))} words")

    def applies(self) -> bool:
        """Say whether any lexicon has words that score other than 0."""
        return any(prepared.scorer.scores.any() for prepared in self.run.lexicons)

    def exhibits(self) -> Iterator[Exhibit]:
        """Chart and list the shares by period, if the text has dates."""
        if self.run.found["days"]["date"].isna().all():
            return
        frequency, smoothing = self.run.frequency, self.parameters["smoothing"]
        shares = {
            prepared.label: word_shares(
                self.run.index(prepared, frequency), self.run.dimension, 100
            )
            for prepared in self.run.lexicons
        }
        caption = smoothing_note(smoothing, frequency)
        palette: list[str] = []
        if len(shares) == 1:
            if not self.run.dimension.is_sentiment:
                below, _, above = score_colours(self.run.dimension)
                palette = [above, below]
            [(label, only)] = shares.items()
            charts = {
                "both": (
                    f"{self.title}: {label}",
                    {capitalised(end): only[end] for end in reversed(self.ends.values())},
                )
            }
        else:
            charts = {
                sign: (
                    f"Share of {end} words",
                    {label: own[end] for label, own in shares.items()},
                )
                for sign, end in self.ends.items()
            }
        for key, (title, values) in charts.items():
            lines = {name: smooth(each, smoothing) for name, each in values.items()}
            if any(line.count() for line in lines.values()):
                drawing = timeline(lines, "Percent of words", self.run.recessions, palette=palette)
                yield Figure(
                    f"shares-{key}", title, drawing, caption + self.run.shading_note, "period="
                )
        listed = [
            pd.DataFrame({frequency: period_labels(own.index), "lexicon": label}, own.index).join(
                own.add_suffix("_percent")
            )
            for label, own in shares.items()
        ]
        yield Table("shares", f"Shares of words by {frequency}", pd.concat(listed), is_folded=True)
