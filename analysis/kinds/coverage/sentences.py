"""Do two lexicons read the same sentences alike?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.shared.results.exhibits import Exhibit, Figure, Note, Table
from analysis.shared.results.figures import scatters
from analysis.shared.running.part import Part
from analysis.shared.texts.passages import Passages
from lexiwright.econometrics.printed_tables import cell
from lexiwright.measures.coverage import compare_totals, text_totals
from lexiwright.measures.phrases import cut_sentences
from lexiwright.measures.scoring import Texts
from lexiwright.measures.tallies import Tally

# About 100,000 sentences, which fix a correlation to two decimals.
SAMPLE_WORDS = 2_000_000


class Sentences(Part):
    title = "Sentence by sentence"
    least_lexicons = 2

    @property
    def share(self) -> float:
        """Give the share of the texts to sample, which is all of a small corpus."""
        return min(1.0, SAMPLE_WORDS / max(self.run.facts["words"], 1))

    def scan(self, passages: Passages) -> Iterator[Tally]:
        """Score the sentences of a random sample of the chunk with every lexicon."""
        random = np.random.default_rng([self.parameters["seed"], len(passages.words.ids)])
        drawn = np.flatnonzero(random.random(len(passages.rows)) < self.share)
        texts = Texts(cut_sentences(passages.strings.take(drawn).to_pylist()))
        columns = {}
        for number, prepared in enumerate(self.run.lexicons):
            for name, totals in text_totals(texts, prepared.scorer, prepared.entries).items():
                columns[f"{name} {number}"] = totals
        yield Tally("sentences", columns)

    def exhibits(self) -> Iterator[Exhibit]:
        """Plot and tabulate each lexicon's sentence scores against the first one's."""
        found, (first, *others) = self.run.found["sentences"], self.run.lexicons
        units = "phrases" if self.run.facts.get("extraction") else "sentences"
        sample = f"{len(found):,} {units}" + f", from a random {self.share:.1%} of the text" * (
            self.share < 1
        )
        rows = []
        for number, other in enumerate(others, 1):
            pairs = {
                name: (
                    found[f"{name} 0"].rename(first.label),
                    found[f"{name} {number}"].rename(other.label),
                )
                for name in ("signs", "scores")
            }
            if min(values.nunique() for pair in pairs.values() for values in pair) < 2:
                yield Note(
                    f"{first.label} or {other.label} scores all {units} alike, so there is "
                    "nothing to compare.",
                    True,
                )
                continue
            figures = compare_totals(pairs)
            rows.append({"lexicon": first.label, "against": other.label} | figures)
            panels = {
                f"Sum of {name} (r = {cell(figures[f'correlation_of_{name}'])})": pair
                for name, pair in pairs.items()
            }
            title, caption = (
                f"{other.label} against {first.label}",
                f"{sample}. A larger dot stands for more of them.",
            )
            yield Figure(f"sentences-{number}", title, scatters(panels), caption)
        if rows:
            note = (
                f"{sample}. Where the signs are neither the same nor opposite, one of "
                "the lexicons gives a total of zero."
            )
            yield Table("sentences", f"Agreement on {units}", pd.DataFrame(rows), note)
