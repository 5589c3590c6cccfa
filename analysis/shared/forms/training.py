"""The fields that the analyses which train a model have in common."""

from typing import Any

from django import forms

from analysis.shared.forms.fields import SCORING, TEXT, PickOne, number_field, under
from analysis.shared.forms.text import TextForm
from lexiwright.topics import settings as defaults


class PickLexicon(PickOne):
    """One at most, in the list that every analysis keeps its lexicons in."""

    def clean(self, value: Any) -> list[int]:
        return [chosen] if (chosen := super().clean(value)) else []


class TrainingForm(TextForm):
    scope = concepts = None  # type: ignore[assignment]


def titles_field() -> forms.BooleanField:
    """Make the box that has titles read with the text."""
    label = "Read titles as part of the text"
    return under(TEXT, forms.BooleanField(label=label, required=False, initial=True))


def seed_field() -> forms.IntegerField:
    """Make the field for the seed of a model's random draws."""
    return number_field("Seed", 0, 0, defaults.LARGEST_SEED, "The same seed gives the same result.")


def forms_field() -> forms.BooleanField:
    """Make the box that has a lexicon's inflected forms matched too."""
    label = "Match the lexicon’s inflected forms too"
    return under(SCORING, forms.BooleanField(label=label, required=False, initial=False))
