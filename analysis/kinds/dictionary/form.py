"""The parameters of an uncertainty dictionary."""

import re

from django import forms

from analysis.kinds.topics.form import OnTopicsForm
from analysis.shared.forms.fields import PickOne, number_field
from analysis.shared.forms.training import seed_field
from lexiwright.topics import settings as defaults
from lexiwright.topics import word_vectors
from lexiwright.topics.settings import DictionarySettings

MOST_SEED_WORDS = 100


class DictionaryForm(OnTopicsForm):
    seed_words = forms.CharField(
        label="Seed words",
        initial=", ".join(defaults.SEED_WORDS),
        widget=forms.Textarea({"rows": 2}),
        max_length=4000,
        help_text="Put commas between them. Words are grouped by how the corpus uses them, and "
        "the groups that contain your seed words become the dictionary.",
    )
    topic_model = PickOne(
        "topic_models",
        "No topic model",
        label="Topic model",
        required=False,
        help_text="The dictionary is then learnt from this model’s documents, leaving out those "
        "of excluded topics.",
    )
    clusters = number_field(
        "Clusters",
        DictionarySettings.clusters,
        2,
        5000,
        "More clusters make each one smaller, which gives a shorter dictionary.",
    )
    dimensions = number_field(
        "Length of the word vectors",
        DictionarySettings.dimensions,
        10,
        1000,
        "How many numbers describe each word. More need a larger corpus.",
    )
    window = number_field(
        "Window",
        DictionarySettings.window,
        1,
        50,
        "How many words on each side count as a word’s context.",
    )
    epochs = number_field(
        "Passes over the text", 0, 0, 200, "0 lets the size of the corpus decide."
    )
    seed = seed_field()

    @staticmethod
    def obstacle() -> str:
        """Give the remedy where the library of word vectors is missing."""
        return "" if word_vectors.is_installed() else word_vectors.NOT_INSTALLED

    def clean_seed_words(self) -> str:
        typed = self.cleaned_data["seed_words"]
        words = [word.strip() for word in re.split(r"[,;\n]", typed) if re.search(r"[^\W_]", word)]
        if not 0 < len(words) <= MOST_SEED_WORDS:
            raise forms.ValidationError(f"Give 1 to {MOST_SEED_WORDS} words.")
        return ", ".join(words)
