"""The forms that upload and derive series."""

from django import forms

from analysis.series.storing import NAME_LENGTH, OPERATIONS, SUMMARIES
from analysis.shared.forms.base import AnalysisForm
from analysis.shared.forms.fields import PickOne
from lexiwright.formats.series.options import HOLDS
from lexiwright.measures.catalogue import FREQUENCIES


class UploadForm(forms.Form):
    name = forms.CharField(
        required=False,
        max_length=NAME_LENGTH,
        help_text="Only for a file with one series. Leave it empty to use the column’s header "
        "or the file’s name.",
    )


class HoldsForm(forms.Form):
    holds = forms.ChoiceField(
        label=HOLDS.label,
        choices={"": "as the values suggest", **HOLDS.alternatives},
        required=False,
        help_text="Next-day returns, word power and the volatility model need to know which it is.",
    )


class DeriveForm(AnalysisForm):
    operation = forms.ChoiceField(label="Make a", choices=OPERATIONS)
    first = PickOne("series", label="Of")
    second = PickOne("series", "No second series", label="Minus (for a spread)", required=False)
    frequency = forms.ChoiceField(
        label="With one value per",
        choices={"": "period, as now"} | {name: name for name in FREQUENCIES[1:]},
        required=False,
    )
    summary = forms.ChoiceField(
        label="Taking each period’s",
        choices={"": "Usual summary"} | SUMMARIES,
        required=False,
        help_text="The usual summary is the mean. For a series of 0s and 1s it is the maximum, "
        "and when you make returns it is the last value.",
    )
    name = forms.CharField(required=False, max_length=NAME_LENGTH)
