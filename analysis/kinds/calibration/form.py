"""The parameters of a calibration."""

from typing import Any

from analysis.shared.dimensions import measure_in
from analysis.shared.forms.base import AnalysisForm
from analysis.shared.forms.fields import PickMany, PickOne, word_lists_field
from analysis.shared.forms.text import settle_word_lists
from analysis.shared.forms.training import forms_field, seed_field
from lexicon.models import Lexicon
from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.languages import ENGLISH
from lexiwright.lexicons.fitted import MODEL_FITTED
from lexiwright.measures.catalogue import CALIBRATED_MEASURES, common_dimension


class CalibrationForm(AnalysisForm):
    labelled = PickMany(
        "labelled_sets",
        label="Labelled texts",
        help_text="Texts that are marked for testing are never used in the fit.",
    )
    lexicon = PickOne(
        "lexicons",
        "No lexicon",
        label="Lexicon",
        required=False,
        help_text="The fit starts from this lexicon’s scores. The aspect measure works without "
        "one.",
    )
    measure = PickOne(
        "signed_measures",
        "Aspect, if possible",
        coerce=str,
        label="Measure",
        required=False,
    )
    word_lists = word_lists_field()
    seed = seed_field()
    forms = forms_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["measure"]
        field.choices = [each for each in field.choices if each[0] in ("", *CALIBRATED_MEASURES)]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        lexicon = self.study.lexicons.filter(pk=data["lexicon"]).first()
        inputs = [*self.study.labelled_sets.filter(pk__in=data["labelled"]), lexicon]
        try:
            named = ((str(each), each.dimension) for each in inputs if each)
            self._settle_measure(lexicon, common_dimension(named, self.study.dimension))
        except InputError as problem:
            self.add_error(None, str(problem))
        if lexicon and MODEL_FITTED in lexicon.origin:
            self.add_error("lexicon", f"{lexicon} is fitted already. Choose its original.")
        settle_word_lists(self, [data["measure"]])
        return data

    def _settle_measure(self, lexicon: Lexicon | None, dimension: Dimension) -> None:
        can_parse = dimension == self.study.dimension and self.study.language == ENGLISH
        asked = self.cleaned_data["measure"] or ("aspect" if can_parse else None)
        measure = measure_in(self.study, dimension, asked)
        self.cleaned_data["measure"] = measure.name
        if not (lexicon or measure.reads_opinions):
            self.add_error("lexicon", "Choose a lexicon. Only the aspect measure needs none.")

    def parameters(self) -> dict[str, Any]:
        """Also list the lexicon as all analyses do, so that the result counts as made from it."""
        parameters = super().parameters()
        return parameters | {"lexicons": list(filter(None, [parameters["lexicon"]]))}
