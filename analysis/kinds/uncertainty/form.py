"""The parameters of the uncertainty indices."""

from typing import Any

from django import forms

from analysis.kinds.dictionary.curation import kept_terms
from analysis.kinds.topics.form import OnTopicsForm
from analysis.shared.forms.fields import MODEL, PickOne, by_field, under
from analysis.shared.forms.smoothing import SmoothingField
from analysis.shared.forms.training import PickLexicon, forms_field
from lexiwright.econometrics.trading_days import check_calendar
from lexiwright.errors import InputError
from lexiwright.topics import settings as defaults


class UncertaintyForm(SmoothingField, OnTopicsForm):
    dictionary = PickOne(
        "dictionaries",
        "No dictionary",
        label="Dictionary",
        required=False,
        help_text="As you pruned it.",
    )
    lexicons = PickLexicon(
        "lexicons",
        "No lexicon",
        label="Lexicon",
        required=False,
        help_text="Its words are counted as uncertain. Choose one only if you do not use an "
        "uncertainty dictionary.",
    )
    category = PickOne("categories", "The whole lexicon", str, label="Category", required=False)
    topic_model = PickOne(
        "topic_models",
        "No topic model",
        label="Topic model",
        required=False,
        help_text="Adds an index for each topic, over its documents.",
    )
    by = by_field(initial="day")
    prices = PickOne("measured_series", "Nothing", label="Chart against", required=False)
    exchange = under(
        MODEL,
        forms.CharField(
            label="Exchange",
            initial=defaults.EXCHANGE,
            required=False,
            max_length=40,
            help_text="Documents are assigned to this exchange’s trading days, by its closing "
            "time. XNYS is New York and XLON is London. Leave it empty to use calendar days.",
        ),
    )
    time_zone = under(
        MODEL,
        forms.CharField(
            label="Time zone of the documents",
            required=False,
            max_length=60,
            help_text="Such as Europe/Rome. It is used where a document’s time has no zone. "
            "Leave it empty to use the exchange’s.",
        ),
    )
    without_own_words = under(
        MODEL,
        forms.BooleanField(
            label="Also give each topic’s index without its own top words",
            required=False,
            initial=True,
        ),
    )
    forms = forms_field()

    def usual_smoothing(self, by: str) -> int:
        """Average days as the published method does."""
        return defaults.SMOOTHING_DAYS if by == "day" else super().usual_smoothing(by)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        lexicon = self.study.lexicons.filter(pk__in=data.get("lexicons", [])).first()
        if bool(lexicon) == bool(data.get("dictionary")):
            self.add_error(None, "Choose a dictionary or a lexicon, and only one of the two.")
        elif data.get("category") and not (lexicon and data["category"] in lexicon.categories):
            self.add_error("category", f"{lexicon or 'A dictionary'} has no such category.")
        try:
            check_calendar(data.get("exchange") or defaults.EXCHANGE, data.get("time_zone", ""))
        except InputError as problem:
            self.add_error(None, str(problem))
        return data

    def details(self) -> dict[str, Any]:
        """Keep the dictionary's words as they are pruned now, beside the topics."""
        if not (pk := self.cleaned_data["dictionary"]):
            return super().details()
        return super().details() | {"terms": kept_terms(self.study.analyses.get(pk=pk))}
