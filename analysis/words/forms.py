"""The form that scores a pasted text."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from analysis.shared.forms.base import AnalysisForm
from analysis.shared.forms.fields import PickMeasure, PickOne
from analysis.shared.running.prepared_lexicons import prepare_lexicons
from analysis.word_lists.versions import current_version
from lexiwright.errors import InputError
from lexiwright.measures.catalogue import WEIGHTS
from lexiwright.measures.explaining import explain_text
from lexiwright.text.languages.english_check import ASPECT, check_english

MOST_CHARACTERS = 200_000


class PastedTextForm(AnalysisForm):
    text = forms.CharField(widget=forms.Textarea({"rows": 7}), strip=False)
    lexicon = PickOne("lexicons", "No lexicon, for an aspect measure", required=False)
    measure = PickMeasure()
    weights = forms.ChoiceField(
        label="Weigh matches by",
        choices={"": "The usual weights"} | {w: f"their {w}" for w in WEIGHTS},
        required=False,
    )
    category = PickOne("categories", "The whole lexicon", str, required=False)
    forms = forms.BooleanField(label="Match inflected forms too", required=False)

    def clean_text(self) -> str:
        text = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > MOST_CHARACTERS:
            raise ValidationError(
                f"This is over the limit of {MOST_CHARACTERS:,} characters. Import it as a "
                "document."
            )
        return text

    def clean(self) -> dict[str, Any]:
        lexicon = self.cleaned_data.get("lexicon")
        self.settle_measure([lexicon] if lexicon else [])
        if not (lexicon or self.errors or self.measure_taken.reads_opinions):
            self.add_error(
                "lexicon", "Choose a lexicon. Only the aspect measures work without one."
            )
        if not self.errors and self.measure_taken.reads_opinions:
            try:
                check_english([[self.cleaned_data["text"]]], ASPECT)
            except InputError as problem:
                self.add_error("text", str(problem))
        return self.cleaned_data

    def score(self) -> dict[str, Any]:
        """Score the text, and give its value with the matches behind it."""
        data, measure, lists = self.cleaned_data, self.measure_taken, None
        lexicons = list(self.study.lexicons.filter(pk=data["lexicon"]))
        facts: dict[str, Any] = {"is_simulated": any(each.is_simulated for each in lexicons)}
        if measure.reads_opinions:
            version = current_version(self.study)
            lists, facts["word_lists"] = version.lists, version.number
        options = {name: data[name] for name in ("weights", "category", "forms")}
        [prepared] = prepare_lexicons(lexicons, measure, lists=lists, **options)
        explained = explain_text(data["text"], prepared.scorer, measure)
        return facts | {"lexicon": prepared.label} | explained
