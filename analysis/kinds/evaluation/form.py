"""The parameters of an evaluation, and of uploads of labelled texts and predictions."""

from typing import Any

from django import forms
from django.utils.html import format_html

from analysis.kinds.evaluation.labelled_sets import usable_sets
from analysis.models import LabelledSet
from analysis.shared.dimensions import can_read_opinions, measure_in
from analysis.shared.forms.base import AnalysisForm
from analysis.shared.forms.fields import (
    MODEL,
    SCORING,
    TEXT,
    PickMany,
    PickOne,
    under,
    word_lists_field,
)
from analysis.shared.forms.scoring import MOST_LEXICONS
from analysis.shared.forms.text import settle_word_lists
from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.measures.catalogue import HALVES, OPINION_MEASURES, described, measure_on
from lexiwright.measures.evaluation.label_classes import class_names
from studies.models import Study


class LabelledFileForm(forms.Form):
    file = forms.FileField(
        help_text="A table of sentences or documents, each with a number or a class ({classes}), "
        "or an export from Label Studio, doccano or Mechanical Turk."
    )

    def __init__(self, study: Study, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        file = self.fields["file"]
        file.help_text = format_html(
            str(file.help_text), classes=class_names(study.dimension, "or")
        )


class PredictionsFileForm(forms.Form):
    file = forms.FileField(
        help_text="A table with each text’s id, or the text itself, and the other method’s "
        "prediction for it: a number, a class, or a column of probabilities for each class."
    )


class EvaluationForm(AnalysisForm):
    labelled = PickOne("labelled_sets", label="Labelled texts")
    lexicons = PickMany(
        "lexicons",
        label="Lexicons",
        required=False,
        help_text="The aspect measures work without a lexicon.",
    )
    measures = PickMany("signed_measures", str, label="Measures", required=False)
    predictions = PickMany("predictions", label="Other scorers’ predictions", required=False)
    baseline = under(
        SCORING,
        forms.BooleanField(
            label="Add SentiWordNet, the published baseline", required=False, initial=False
        ),
    )
    half = under(
        TEXT,
        forms.ChoiceField(
            label="Part of the texts to judge",
            choices={"": "The test part, if the texts have one"} | {half: half for half in HALVES},
            required=False,
            help_text="If you edit the aspect vocabulary, check your edits on the development "
            "half. Report the test half, which your edits have not seen.",
        ),
    )
    word_lists = word_lists_field()
    seed = under(MODEL, forms.IntegerField(label="Seed", initial=0, min_value=0, max_value=2**31))
    forms = under(
        SCORING,
        forms.BooleanField(label="Match inflected forms too", required=False, initial=False),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sets = {str(each.pk): each for each in usable_sets(self.study)}
        labelled = sets.get(str(self.initial.get("labelled")))
        dimension = labelled.dimension if labelled else self.study.dimension
        self.fields["measures"].initial = self._usual_measures(dimension)
        if labelled and "half" not in self.initial:  # Not the settings of an earlier result.
            given = labelled.predictions.filter(is_removed=False)
            self.fields["predictions"].initial = list(given.values_list("pk", flat=True))
        # SentiWordNet is no baseline for anything but sentiment.
        dimensions = {self.study.dimension, *(each.dimension for each in sets.values())}
        self.fields["baseline"].is_empty = not any(each.is_sentiment for each in dimensions)  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if len(data.get("lexicons", [])) > MOST_LEXICONS:
            self.add_error("lexicons", f"Choose at most {MOST_LEXICONS}.")
        if not self.errors:
            labelled = self.study.labelled_sets.get(pk=data["labelled"])
            data["half"] = data["half"] or ("test" if labelled.test_texts else "all")
            self._check_scorers(labelled)
            self._settle_measures(labelled.dimension)
        if not data.get("predictions"):
            data.pop("predictions", None)
        settle_word_lists(self, data.get("measures", []))
        return data

    def _usual_measures(self, dimension: Dimension) -> list[str]:
        return [measure_on(dimension).name, *["aspect"] * can_read_opinions(self.study, dimension)]

    def _check_scorers(self, labelled: LabelledSet) -> None:
        data, dimension = self.cleaned_data, labelled.dimension
        is_for = f"{labelled} is labelled for {described(dimension)}"
        for lexicon in self.study.lexicons.filter(pk__in=data["lexicons"]):
            if lexicon.dimension != dimension:
                measures = f"{lexicon} measures {described(lexicon.dimension)}"
                self.add_error("lexicons", f"{is_for}, but {measures}.")
        if data["baseline"] and not dimension.is_sentiment:
            self.add_error("baseline", f"{is_for}, but SentiWordNet measures sentiment.")
        chosen = data["predictions"]
        if labelled.predictions.filter(pk__in=chosen).count() < len(chosen):
            self.add_error("predictions", f"Choose only predictions that were made for {labelled}.")

    def _settle_measures(self, dimension: Dimension) -> None:
        """Without a lexicon, only the measures that need none are left."""
        if self.errors:
            return
        data = self.cleaned_data
        names = data["measures"] or self._usual_measures(dimension)
        data["measures"] = [name for name in names if data["lexicons"] or name in OPINION_MEASURES]
        if not (data["measures"] or data["predictions"] or data["baseline"]):
            self.add_error("lexicons", "Choose a lexicon, an aspect measure or predictions.")
        try:
            for name in data["measures"]:
                measure_in(self.study, dimension, name)
        except InputError as problem:
            self.add_error("measures", str(problem))
