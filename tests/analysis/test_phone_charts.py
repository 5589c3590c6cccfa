"""Every shape of chart can be laid out for a phone."""

import pandas as pd
import pytest

from analysis.kinds.drift.figures import banded
from analysis.kinds.topics.figures import topic_choices
from analysis.kinds.uncertainty.figures import against_prices
from analysis.shared.charts.labels import Event, Labels
from analysis.shared.results.exhibits import Figure
from analysis.shared.results.figures import by_horizon, scatters, signed_bars, timeline
from lexiwright.dimensions import SENTIMENT
from lexiwright.drift.settings import leaning_column

MONTHS = pd.period_range("2020-01", periods=24, freq="M")
INDEX = pd.Series(range(24), MONTHS, float, "Index")
SLICES = pd.DataFrame({"period": MONTHS.astype(str), "start": MONTHS.start_time})
LEANINGS = SLICES.assign(source="Times", low=0, high=30, **{leaning_column(SENTIMENT): range(24)})
CHOICES = pd.DataFrame({"topics": [5, 10], "coherence": [0.1, 0.2], "perplexity": [900, 800]})
DRAWINGS = {
    "timeline": lambda: timeline({"A": INDEX, "B": -INDEX}, "Index"),
    "against prices": lambda: against_prices([INDEX], 3, (100 - INDEX).rename("S&P 500")),
    "drift": lambda: banded(LEANINGS, "source", SLICES, SENTIMENT),
    "horizons": lambda: by_horizon({"A": pd.Series([0.9, 0.8], [1, 2])}, "AUC", "month"),
    "scatters": lambda: scatters({"Signs": (INDEX, -INDEX), "Scores": (INDEX, INDEX)}),
    "bars": lambda: signed_bars(pd.Series({"weak": -1.0, "strong": 0.5}), "Weight"),
    "topics": lambda: topic_choices(CHOICES),
}


@pytest.mark.parametrize("shape", DRAWINGS)
def test_a_chart_fits_a_phone(shape):
    sketch = Figure("key", "A title", DRAWINGS[shape](), "A caption.").sketch(False)
    labels = Labels(events=[Event("Pandemic", "2020-03", "")])
    assert sketch.draw(labels, for_phone=True).width < 375 < sketch.draw(labels).width
