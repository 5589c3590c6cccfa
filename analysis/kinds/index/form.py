"""The parameters of an index."""

from django import forms

from analysis.kinds.coverage.form import SeedField
from analysis.shared.forms.base_period import BaseFields
from analysis.shared.forms.fields import (
    MODEL,
    PickMany,
    PickOne,
    by_field,
    choice_field,
    under,
)
from analysis.shared.forms.scoring import LexiconsForm, MeasureFields
from analysis.shared.forms.smoothing import SmoothingField


class ChartFields(SmoothingField):
    scale = under(
        MODEL, choice_field("Scale of the charts", {"standardised": "Standardised", "raw": "Raw"})
    )
    band = under(
        MODEL,
        forms.BooleanField(
            label="Add a band that shows how much a release’s index depends on its raters",
            required=False,
            initial=True,
        ),
    )
    reverse = under(
        MODEL,
        forms.BooleanField(
            label="Flip a series in the chart if it moves opposite to the index",
            required=False,
            initial=True,
        ),
    )


class IndexForm(BaseFields, SeedField, ChartFields, MeasureFields, LexiconsForm):
    by = by_field("document")
    group = choice_field(
        "A separate index for each",
        {"": "lexicon"} | {name: name for name in ("source", "section", "concept", "tense")},
    )
    recessions = PickOne(
        "indicators", "Nothing", label="Shade the periods marked by", required=False
    )
    overlays = PickMany("series", label="Chart these series with the index", required=False)

    def subject(self) -> str:
        """Name the measure and its period."""
        return f"{self.measure_taken.label} by {self.cleaned_data['by']}"
