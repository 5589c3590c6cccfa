"""The parameters of a robustness table, which are those of an index and of any regression on it."""

from typing import Any

from analysis.kinds.regression.form import LagFields
from analysis.shared.forms.fields import by_field
from analysis.shared.forms.scoring import LexiconsForm, MeasureFields
from lexiwright.measures.rescoring import can_rescore


class RobustnessForm(LagFields, MeasureFields, LexiconsForm):
    by = by_field("document")
    field_order = ["lexicons", "measure", "by"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["lexicons"].required = True
        self.fields["lexicons"].help_text = (
            "For a release of this study, the index is also rebuilt without each rater, and "
            "without the disputed terms."
        )
        self.fields["outcomes"].required = False
        self.fields["outcomes"].help_text = (
            "Each series is regressed on the index and its own lags, to see whether "
            "the index’s coefficient holds up."
        )

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("outcomes") and data.get("by") == "document":
            self.add_error("by", "A regression needs periods. Choose one, or no series.")
        if hasattr(self, "measure_taken") and not can_rescore(self.measure_taken):
            self.add_error("measure", "The majority vote has no robustness table. Choose another.")
        return data
