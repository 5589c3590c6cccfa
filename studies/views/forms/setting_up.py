"""The forms that start a study, and that change its dimension, language or path."""

from typing import Any

from django import forms
from django.utils.html import format_html

from lexiwright.dimensions import DIMENSIONS, NAME_LENGTH, SENTIMENT, Dimension, make_dimension
from lexiwright.errors import InputError
from lexiwright.languages import ENGLISH, LANGUAGES, OTHER, WITHOUT_SPACES
from studies.field_limits import PANEL_RANGE
from studies.models import RatedBy, Study, User, WordsFrom
from studies.pages.changes import EditForm

OWN = "own"
DIMENSION_CHOICES = {
    "sentiment": "Sentiment: from negative (−1) to positive (1)",
    "stance": "Monetary policy stance: from dovish (−1) to hawkish (1)",
    "uncertainty": "Uncertainty: from none (0) to very uncertain (1)",
    OWN: "A dimension of your own",
}
SCALE_CHOICES = {
    "two-sided": "Two-sided, from −1 to 1: the ends are opposites, with neutral between them",
    "one-sided": "One-sided, from 0 to 1: a word has none of it, some or much",
}


def _name_field(label: str, example: str) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=NAME_LENGTH, required=False, help_text=f"Such as “{example}”."
    )


class DimensionForm(forms.Form):
    """An admin chooses what a study measures. Once cleaned, `dimension` is a `Dimension`."""

    dimension = forms.ChoiceField(
        label="What does the study measure?",
        choices=DIMENSION_CHOICES,
        widget=forms.RadioSelect,
        initial=SENTIMENT.name,
        required=False,
    )
    own_name = _name_field("Name of the dimension", "concreteness")
    own_low = _name_field("Word for its low end", "vague")
    own_high = _name_field("Word for its high end", "concrete")
    own_scale = forms.ChoiceField(
        label="Scale",
        choices=SCALE_CHOICES,
        widget=forms.RadioSelect,
        initial="two-sided",
        required=False,
    )

    @staticmethod
    def showing(dimension: Dimension) -> dict[str, str]:
        """Give the initial values that show a dimension."""
        if dimension.is_shipped:
            return {"dimension": dimension.name}
        return {
            "dimension": OWN,
            "own_name": dimension.name,
            "own_low": dimension.low,
            "own_high": dimension.high,
            "own_scale": "two-sided" if dimension.is_two_sided else "one-sided",
        }

    def clean(self) -> dict[str, Any]:
        super().clean()
        values = self.cleaned_data
        *names, scale = (values.pop(f"own_{part}", "") for part in ("name", "low", "high", "scale"))
        if values.get("dimension") != OWN:
            values["dimension"] = DIMENSIONS.get(values.get("dimension", ""), SENTIMENT)
        elif not self.errors:
            name, low, high = names
            try:
                values["dimension"] = make_dimension(name, low, high, scale != "one-sided")
            except InputError as error:
                raise forms.ValidationError(str(error)) from None
        return values


class EditDimensionForm(EditForm, DimensionForm):
    """An admin changes what a study measures."""


class LanguageForm(forms.Form):
    """An admin chooses the language of a study's terms and phrases."""

    language = forms.ChoiceField(
        label="Language of the words and texts",
        choices=LANGUAGES
        | {code: f"{LANGUAGES[code]} (counted only if split into words)" for code in WITHOUT_SPACES}
        | {OTHER: "Another language, written with spaces"},
        initial=ENGLISH,
        required=False,
        help_text="For any language but English, you upload a word list with its forms and "
        "phrases. Extraction and the aspect measure read only English.",
    )

    def clean_language(self) -> str:
        return self.cleaned_data["language"] or ENGLISH


class EditLanguageForm(EditForm, LanguageForm):
    """An admin changes a study's language."""


def _answers(label: str, answers: dict[str, tuple[str, str]]) -> forms.ChoiceField:
    """Make a question whose answers each have a name, and a line on what it means."""
    choices = {
        value: format_html("<span><strong>{}</strong> {}</span>", *answer)
        for value, answer in answers.items()
    }
    return forms.ChoiceField(
        label=label,
        choices=choices,
        widget=forms.RadioSelect,
        initial=next(iter(answers)),
        required=False,
    )


class PathForm(forms.Form):
    """An admin says where the words come from and who rates them."""

    words_from = _answers(
        "Where do its words come from?",
        {
            WordsFrom.CORPUS: (
                "My own corpus",
                "Upload English documents, and Lexiwright finds the words that matter in them.",
            ),
            WordsFrom.WORD_LIST: (
                "A word list",
                "Upload words that you have chosen already, in any language.",
            ),
        },
    )
    rated_by = _answers(
        "Who rates the words?",
        {
            RatedBy.ANNOTATORS: (
                "Annotators whom I invite",
                "Such as students. Each gets a link, and earns a rate that you set.",
            ),
            RatedBy.AUTHORS: (
                "My co-authors and I",
                "Without pay. You see no scores until you have done your own rating.",
            ),
            RatedBy.CROWD: (
                "A crowd",
                "Paid people from Prolific or another platform, who need no account.",
            ),
        },
    )


class EditPathForm(EditForm, PathForm):
    """An admin changes those answers."""


class StudyForm(DimensionForm, LanguageForm, PathForm, forms.ModelForm):
    """An admin names a new study, and says what it measures, with what words and with whom."""

    authors = forms.IntegerField(
        label="Authors who will screen and review",
        required=False,
        help_text="Count yourself, if you take part. Authors choose the words worth rating, and "
        "settle disputes. The Economic Lexicon had five, but one is enough.",
        **PANEL_RANGE,
    )
    raters = forms.IntegerField(
        label="People who will rate",
        required=False,
        help_text="Ten people rate each term. If you have fewer, each of them rates every term.",
        **PANEL_RANGE,
    )

    class Meta:
        model = Study
        fields = ["name", "description", "is_simulated"]
        labels = {"is_simulated": "This is a trial, with simulated people or ratings"}
        help_texts = {
            "is_simulated": "Its pages, releases and results then say so. This cannot be undone."
        }
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, creator: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.creator = creator

    def clean_name(self) -> str:
        # This also keeps a form that is sent twice from making two studies.
        name = self.cleaned_data["name"]
        if self.creator.memberships.filter(is_admin=True, study__name=name).exists():
            raise forms.ValidationError("You have a study of this name already.")
        return name

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if values.get("rated_by") in (RatedBy.AUTHORS, RatedBy.CROWD):
            # The page hides this number then, so whatever was typed before means nothing.
            values["raters"] = None
            self.errors.pop("raters", None)
        if values.get("rated_by") == RatedBy.AUTHORS and values.get("authors", 0) is None:
            self.add_error("authors", "Say how many you are, since each of you will rate.")
        return values
