"""The parameters of a volatility model."""

from typing import Any

from analysis.shared.forms.base import AnalysisForm
from analysis.shared.forms.fields import PickMany, PickOne
from lexiwright.econometrics.egarch.settings import MOST_INDICES

MOST_MARKETS = 8


class EgarchForm(AnalysisForm):
    indices = PickMany(
        "daily_series",
        label="One or two indices",
        help_text="To use an uncertainty index here, first save it as a series from its result.",
    )
    markets = PickMany("daily_series", label="Markets", help_text="Prices, or returns in percent.")
    vix = PickOne(
        "daily_series",
        "Leave it out",
        label="VIX",
        required=False,
        help_text="The previous day’s value enters the model on its own, and multiplied by each "
        "index.",
    )

    def clean(self) -> dict[str, Any]:
        for name, most in (("indices", MOST_INDICES), ("markets", MOST_MARKETS)):
            if len(self.cleaned_data.get(name, [])) > most:
                self.add_error(name, f"Choose at most {most}.")
        return self.cleaned_data

    def subject(self) -> str:
        """Name the indices that enter the model."""
        chosen = self.study.series.filter(pk__in=self.cleaned_data["indices"]).order_by("pk")
        return f"EGARCH on {' and '.join(map(str, chosen))}"
