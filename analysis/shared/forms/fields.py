"""The fields that analysis forms are made of, and the sections that they stand in."""

import re
from typing import Any, TypeVar

from django import forms

from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.measures.catalogue import FREQUENCIES, measure_on

MAIN, TEXT, SCORING, MODEL = "", "Which text", "How to score", "Model and charts"
F = TypeVar("F", bound=forms.Field)


def under(section: str, field: F) -> F:
    """Put a field in a section.

    Fields outside the main section stand behind “More settings”.
    """
    field.section = section  # type: ignore[attr-defined]
    return field


class PickOne(forms.TypedChoiceField):
    """`offer` names the method of `Choices` that lists the options."""

    is_empty = False

    def __init__(
        self, offer: str, blank: str = "Choose…", coerce: Any = int, **kwargs: Any
    ) -> None:
        self.offer, self.blank = offer, blank
        super().__init__(coerce=coerce, empty_value=None if coerce is int else "", **kwargs)


class PickMany(forms.TypedMultipleChoiceField):
    widget: Any = forms.CheckboxSelectMultiple
    is_empty = False

    def __init__(self, offer: str, coerce: Any = int, **kwargs: Any) -> None:
        self.offer = offer
        super().__init__(coerce=coerce, **kwargs)

    def clean(self, value: Any) -> list[Any]:
        return list(dict.fromkeys(super().clean(value)))


class PickMeasure(forms.ChoiceField):
    """Left open, it is the usual measure of the lexicons' dimension, or `on_sentiment`."""

    def __init__(self, on_sentiment: str = "") -> None:
        self.on_sentiment = on_sentiment
        super().__init__(
            label="Measure",
            required=False,
            help_text="How the words found become one number. A net measure is the balance "
            "between words from the two ends of the scale. Aspect measures also read what rose "
            "or fell.",
        )

    def usual(self, dimension: Dimension) -> str:
        """Name the measure that is taken on this dimension unless another is chosen."""
        return measure_on(dimension, self.on_sentiment if dimension == SENTIMENT else None).name


class Numbers(forms.CharField):
    def __init__(self, least: int = 0, most: int = 99, **kwargs: Any) -> None:
        self.least, self.most = least, most
        super().__init__(**kwargs)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        if not (written := super().clean(value)):
            return []
        typed = re.split(r"[,;\s]+", written.strip(",; "))
        if not all(
            re.fullmatch(r"[0-9]{1,6}", n) and self.least <= int(n) <= self.most for n in typed
        ):
            raise forms.ValidationError(
                f"Give whole numbers from {self.least} to {self.most}, such as 2, 4, 6."
            )
        return list(map(int, typed))


def choice_field(label: str, choices: dict[str, str], **kwargs: Any) -> forms.ChoiceField:
    """Make a choice that starts at its first option, and is optional if one is empty."""
    kwargs.setdefault("initial", next(iter(choices)))
    return forms.ChoiceField(label=label, choices=choices, required="" not in choices, **kwargs)


def number_field(
    label: str, initial: int | None, least: int, most: int, help_text: str = ""
) -> forms.IntegerField:
    """Make a whole number among the settings. Without an initial value it is optional."""
    return under(
        MODEL,
        forms.IntegerField(
            label=label,
            initial=initial,
            min_value=least,
            max_value=most,
            required=initial is not None,
            help_text=help_text,
        ),
    )


def date_field(label: str, help_text: str = "") -> forms.DateField:
    """Make an optional date that narrows the text."""
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return under(
        TEXT,
        forms.DateField(
            label=label,
            required=False,
            widget=widget,
            input_formats=["%Y-%m-%d"],
            help_text=help_text,
        ),
    )


def by_field(*more: str, label: str = "One value per", initial: str = "month") -> forms.ChoiceField:
    """Make the choice of an index's period, with any further options first."""
    return choice_field(label, {name: name for name in (*more, *FREQUENCIES)}, initial=initial)


def word_lists_field() -> PickOne:
    """Make the choice of a version of the word lists."""
    return under(
        SCORING,
        PickOne(
            "word_list_versions",
            "The current version",
            label="Aspect vocabulary",
            required=False,
            help_text="For the aspect measures.",
        ),
    )
