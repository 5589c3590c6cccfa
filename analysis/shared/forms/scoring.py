"""The fields that the analyses which score text with lexicons have in common."""

from typing import Any

from django import forms

from analysis.shared.forms.fields import (
    MODEL,
    SCORING,
    PickMany,
    PickMeasure,
    PickOne,
    choice_field,
    number_field,
    under,
    word_lists_field,
)
from analysis.shared.forms.text import TextForm
from lexiwright.measures.catalogue import OPINION_MEASURES

MOST_LEXICONS = 6


class LexiconsForm(TextForm):
    lexicons = PickMany("lexicons", label="Lexicons")
    category = under(
        SCORING, PickOne("categories", "The whole lexicon", str, label="Category", required=False)
    )
    forms = under(
        SCORING,
        forms.BooleanField(
            label="Match inflected forms too",
            required=False,
            initial=False,
            help_text="“Decline” then also matches “declined”. British, American and hyphenated "
            "spellings are matched too. A release always matches its own forms.",
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "measure" in self.fields:
            self.fields["lexicons"].help_text = "The aspect measures work without a lexicon."
            self.fields["lexicons"].required = self.data.get("measure") not in OPINION_MEASURES

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        ticked, first = data.get("lexicons", []), data.pop("first", None)
        # Choosing a first lexicon adds it. One that the form came with leaves when it is unticked.
        if first and (first in ticked or first != self.initial.get("first")):
            data["lexicons"] = [first, *(pk for pk in ticked if pk != first)]
        if len(data.get("lexicons", [])) > MOST_LEXICONS:
            self.add_error("lexicons", f"Choose at most {MOST_LEXICONS}.")
        self.settle_measure(data.get("lexicons", []))
        if data.get("category") and data.get("lexicons") == []:
            self.add_error("category", "Choose a lexicon that has it.")
        if category := data.get("category"):
            for lexicon in self.study.lexicons.filter(pk__in=data.get("lexicons", [])):
                if category not in lexicon.categories:
                    self.add_error("category", f"{lexicon} has no category “{category}”.")
        return data


class RivalsForm(LexiconsForm):
    first = under(
        MODEL,
        PickOne(
            "lexicons",
            "The first one ticked",
            label="Compare the other lexicons with",
            required=False,
        ),
    )


class MeasureFields(forms.Form):
    measure = PickMeasure()
    word_lists = word_lists_field()
    weights = under(
        SCORING,
        choice_field(
            "Weigh matches by",
            {
                "": "What is usual for the measure",
                "scores": "their scores, so that strong words count more",
                "signs": "their signs, so that each counts as +1 or −1",
            },
            help_text="A match is one use of a lexicon’s word. Net tone usually counts each as "
            "+1 or −1. Pessimism, and other measures that divide by the number of words, "
            "usually use its score.",
        ),
    )


class HacField(forms.Form):
    hac_lags = number_field(
        "Newey-West lags",
        None,
        0,
        1000,
        "The standard errors allow for correlation over this many periods. Leave it empty for "
        "the usual rule, which is 4·(n/100)^(2/9) for n observations, rounded.",
    )


class MarketField(forms.Form):
    market = PickOne(
        "daily_series", label="Market", help_text="Daily prices, or returns in percent."
    )


class OtherIndices(forms.Form):
    other_indices = under(
        MODEL,
        PickMany(
            "measured_series",
            label="Other indices to compare, saved as series",
            required=False,
            help_text="Such as a drift-weighted or an uncertainty index.",
        ),
    )
