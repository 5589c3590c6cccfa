"""The frame of an analysis form, which pages and the API both fill in."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Self

from django import forms
from django.utils.datastructures import MultiValueDict

from analysis.shared.dimensions import dimension_of, measure_in
from analysis.shared.forms.choices import Choices
from analysis.shared.forms.fields import MAIN, MODEL, SCORING, TEXT, PickMany, PickMeasure, PickOne
from lexiwright.errors import InputError
from lexiwright.measures.catalogue import Measure
from studies.errors import Refused
from studies.models import Study

MOST_CHECKBOXES = 30


class AnalysisForm(forms.Form):
    measure_taken: Measure
    """What `settle_measure` has found."""

    def __init__(self, study: Study, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.study, choices = study, Choices(study)
        for field in self.fields.values():
            if isinstance(field, PickOne | PickMany):
                options = getattr(choices, field.offer)()
                field.is_empty = not options
                if isinstance(field, PickOne):
                    options = [("", field.blank), *options]
                elif len(options) > MOST_CHECKBOXES:
                    field.widget = forms.SelectMultiple({"size": 8})
                field.choices = options
            elif isinstance(field, PickMeasure):
                ticked = self.initial.get("lexicons") or [self.initial.get("lexicon")]
                listed = ticked if isinstance(ticked, list) else [ticked]
                field.choices = choices.measures()
                field.initial = field.usual(choices.likely_dimension(listed))

    @classmethod
    def from_json(cls, study: Study, parameters: Mapping[str, Any], **options: Any) -> Self:
        """Fill in and check the form, with defaults for what is left out."""
        if unknown := sorted(parameters.keys() - cls.base_fields.keys()):
            raise Refused(
                f"There is no parameter {unknown[0]!r}. There are {', '.join(cls.base_fields)}."
            )
        data = MultiValueDict[str, str]()
        for name, field in cls.base_fields.items():
            value = parameters.get(name, field.initial)
            typed = [
                str(each)
                for each in (value if isinstance(value, list) else [value])
                if each is not None
            ]
            if isinstance(field, forms.BooleanField) and not isinstance(value, bool | None):
                raise Refused(f"{name}: give true or false.")
            data.setlist(name, typed if isinstance(field, PickMany) else [", ".join(typed)])
        form = cls(study, data=data, **options)
        if not form.is_valid():
            problems = (
                f"{name}: {' '.join(map(str, errors))}" for name, errors in form.errors.items()
            )
            raise Refused(" ".join(problems).replace("__all__: ", ""))
        return form

    def settle_measure(self, lexicons: list[int]) -> None:
        """Check that the lexicons share a dimension, and find the form's `measure` on it."""
        field = self.fields.get("measure")
        try:
            dimension = dimension_of(self.study.lexicons.filter(pk__in=lexicons), self.study)
        except InputError as problem:
            self.add_error("lexicons", str(problem))
            return
        if not isinstance(field, PickMeasure) or "measure" in self.errors:
            return
        try:
            name = self.cleaned_data["measure"] or field.usual(dimension)
            self.measure_taken = measure_in(self.study, dimension, name)
        except InputError as problem:
            self.add_error("measure", str(problem))
            return
        # The record names the measure in this dimension's terms alone.
        self.cleaned_data["measure"] = name
        field.choices = dict(Choices(self.study).measures()) | {name: self.measure_taken.label}

    @staticmethod
    def obstacle() -> str:
        """Say why this installation cannot run the analysis at all, if it cannot."""
        return ""

    def parameters(self) -> dict[str, Any]:
        """Give the cleaned values as JSON can hold them."""
        return {
            name: value.isoformat() if isinstance(value, date) else value
            for name, value in self.cleaned_data.items()
        }

    def subject(self) -> str:
        """Give the start of the title, where the kind's label does not say enough."""
        return ""

    def details(self) -> dict[str, Any]:
        """Keep inputs that people may edit later as they stand now, for any rerun."""
        return {}

    def series_ids(self) -> list[int]:
        """List every series that any field has chosen."""
        offers = ("series", "measured_series", "indicators", "daily_series")
        chosen = (
            self.cleaned_data[name]
            for name, field in self.fields.items()
            if getattr(field, "offer", "") in offers
        )
        return sorted(
            {pk for each in chosen if each for pk in (each if isinstance(each, list) else [each])}
        )

    def settings(self) -> list[tuple[str, str]]:
        """Give each label with what was chosen, in words."""
        described = []
        for name, field in self.fields.items():
            if (value := self.cleaned_data.get(name)) not in (None, "", []) and value is not False:
                labels = dict(getattr(field, "choices", [])) or {}
                shown = "yes" if value is True else value
                values = shown if isinstance(shown, list) else [shown]
                described.append(
                    (str(field.label), ", ".join(str(labels.get(each, each)) for each in values))
                )
        return described

    def main_fields(self) -> list[forms.BoundField]:
        """List the fields that nearly every run needs."""
        return self._fields_under(MAIN)

    def more_sections(self) -> dict[str, list[forms.BoundField]]:
        """Give the rare settings under their titles."""
        sections = {title: self._fields_under(title) for title in (TEXT, SCORING, MODEL)}
        return {title: fields for title, fields in sections.items() if fields}

    def unusual_settings(self) -> list[str]:
        """Name the rare settings that have an error or a changed value, and so must be in view."""
        return [
            str(bound.label)
            for fields in self.more_sections().values()
            for bound in fields
            if bound.errors
            or _as_typed(bound.value()) != _as_typed(bound.field.prepare_value(bound.field.initial))
        ]

    def _fields_under(self, section: str) -> list[forms.BoundField]:
        """An optional field is left out while it has nothing to offer."""
        return [
            bound
            for bound in self.visible_fields()
            if getattr(bound.field, "section", MAIN) == section
            and (bound.field.required or not getattr(bound.field, "is_empty", False))
        ]

    def lacks(self) -> list[str]:
        """List the offers that a required field has nothing of, each once."""
        picks = (field for field in self.fields.values() if isinstance(field, PickOne | PickMany))
        return list(dict.fromkeys(each.offer for each in picks if each.required and each.is_empty))


def _as_typed(value: Any) -> set[str]:
    """Spell a default, a stored value and a posted one alike."""
    values = value if isinstance(value, list) else [value]
    return {str(each) for each in values if each is not None and each is not False} - {""}
