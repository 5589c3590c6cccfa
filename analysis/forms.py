"""The parameters of each kind of analysis."""

from typing import Any

from django import forms

from analysis.choices import Choices
from analysis.fields import (
    MAIN,
    MODEL,
    SCORING,
    TEXT,
    AnalysisForm,
    Numbers,
    PickMany,
    PickOne,
    under,
)
from analysis.methods.measures import FREQUENCIES, MEASURES
from analysis.word_lists import current_version
from corpus.queries import current_extraction

MOST_LEXICONS = 6
MOST_SERIES = 12


def choice_field(label: str, choices: dict[str, str], **kwargs: Any) -> forms.ChoiceField:
    kwargs.setdefault("initial", next(iter(choices)))
    return forms.ChoiceField(label=label, choices=choices, required="" not in choices, **kwargs)


def number_field(
    label: str, initial: int | None, least: int, most: int, help_text: str = ""
) -> forms.IntegerField:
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


def _date(label: str, help_text: str = "") -> forms.DateField:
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
    return choice_field(label, {name: name for name in (*more, *FREQUENCIES)}, initial=initial)


def _measure(initial: str) -> forms.ChoiceField:
    return choice_field(
        "Measure", {name: each.label for name, each in MEASURES.items()}, initial=initial
    )


def word_lists_field() -> PickOne:
    return under(
        SCORING,
        PickOne(
            "word_list_versions",
            "The current version",
            label="Word lists",
            required=False,
            help_text="For the aspect measures.",
        ),
    )


def settle_word_lists(form: AnalysisForm, measures: list[str]) -> None:
    """Name the version, so that later edits do not change what running it again gives."""
    data = form.cleaned_data
    if not any(MEASURES[name].reads_opinions for name in measures if name):
        data.pop("word_lists", None)
    elif not data.get("word_lists"):
        data["word_lists"] = current_version(form.study).number
        form.fields["word_lists"].choices = Choices(form.study).word_list_versions()  # type: ignore[attr-defined]


class TextForm(AnalysisForm):
    since = _date("From")
    until = _date("To")
    scope = under(
        TEXT,
        choice_field("Text", {"all": "All the text", "phrases": "Only the phrases about concepts"}),
    )
    uploads = under(TEXT, PickMany("uploads", label="Only these uploads", required=False))
    sources = under(TEXT, PickMany("sources", str, label="Only these sources", required=False))
    sections = under(TEXT, PickMany("sections", str, label="Only these sections", required=False))
    skip_sections = under(
        TEXT, PickMany("sections", str, label="Leave out these sections", required=False)
    )
    concepts = under(
        TEXT,
        PickMany("concepts", str, label="Only the phrases about these concepts", required=False),
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("since") and data.get("until") and data["since"] > data["until"]:
            self.add_error("until", "This is before the first date.")
        imported = self.study.uploads.filter(is_imported=True).order_by("pk")
        # Named one by one, so that a later upload does not change what running it again gives.
        data["uploads"] = data.get("uploads") or list(imported.values_list("pk", flat=True))
        if not data["uploads"]:
            raise forms.ValidationError("There are no documents yet. An admin can import them.")
        if data.get("concepts") or data.get("group") == "concept":
            data["scope"] = "phrases"
        settle_word_lists(self, [data.get("measure", "")])
        if data.get("group") == "tense" and not data.get("word_lists"):
            self.add_error("group", "Only the aspect measures tell tenses apart.")
        needs_phrases = data.get("scope") == "phrases" and not data.get("word_lists")
        if needs_phrases and current_extraction(self.study) is None:
            self.add_error("scope", "There are no phrases yet. An admin can extract candidates.")
        is_dated = any(upload.months for upload in imported.filter(pk__in=data["uploads"]))
        if data.get("by", "document") != "document" and not is_dated:
            self.add_error(
                "by",
                f"An index by {data['by']} needs documents with dates, and the corpus has none.",
            )
        for name in ("overlays", "outcomes", "controls", "other_indices"):
            if len(data.get(name, [])) > MOST_SERIES:
                self.add_error(name, f"Choose at most {MOST_SERIES}.")
        return data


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
            help_text="A release always does.",
        ),
    )

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if len(data.get("lexicons", [])) > MOST_LEXICONS:
            self.add_error("lexicons", f"Choose at most {MOST_LEXICONS}.")
        if first := data.pop("first", None):
            data["lexicons"] = [first, *(pk for pk in data.get("lexicons", []) if pk != first)]
        if category := data.get("category"):
            for lexicon in self.study.lexicons.filter(pk__in=data.get("lexicons", [])):
                if category not in lexicon.categories:
                    self.add_error("category", f"{lexicon} has no category “{category}”.")
        return data


class RivalsForm(LexiconsForm):
    first = PickOne(
        "lexicons", "The first one ticked", label="Test the others against", required=False
    )


class MeasureFields(forms.Form):
    measure = _measure("pessimism")
    word_lists = word_lists_field()
    weights = under(
        SCORING,
        choice_field(
            "Weigh matches by",
            {"": "The measure’s usual weights", "scores": "their scores", "signs": "their signs"},
            help_text="Pessimism usually takes scores, and net tone signs.",
        ),
    )


class ChartFields(forms.Form):
    scale = under(
        MODEL, choice_field("Scale of the charts", {"standardised": "Standardised", "raw": "Raw"})
    )
    smoothing = number_field(
        "Periods in the moving average", 3, 1, 1000, "1 leaves the index as it is."
    )
    reverse = under(
        MODEL,
        forms.BooleanField(
            label="Reverse a series that moves against the index", required=False, initial=True
        ),
    )


class SeedField(forms.Form):
    seed = number_field("Seed", 0, 0, 2**31, "For the sample of sentences in a large corpus.")


class HacField(forms.Form):
    hac_lags = number_field("Newey-West lags", None, 0, 1000, "Empty: 4·(n/100)^(2/9), rounded.")


class LagFields(HacField):
    outcomes = PickMany("measured_series", label="Series to explain")
    lags = Numbers(
        label="Lags of each series",
        initial=[4],
        help_text="One number for all, or one for each ticked series in order, such as 2, 4, 6.",
    )

    def clean_lags(self) -> list[int]:
        lags, outcomes = self.cleaned_data["lags"], self.cleaned_data.get("outcomes", [])
        if outcomes and len(lags) not in (1, len(outcomes)):
            raise forms.ValidationError(
                f"Give one number, or one for each of the {len(outcomes)} series."
            )
        return lags


class ForecastFields(forms.Form):
    recessions = PickOne("indicators", label="Recessions")
    controls = PickMany(
        "measured_series",
        label="Other predictors of recessions",
        required=False,
        help_text="The paper has the term spread and the ADS index.",
    )
    horizon = number_field("Periods ahead", 3, 1, 120)
    training = number_field("Observations before the first out-of-sample forecast", 60, 10, 100_000)
    delay = number_field(
        "Periods until a recession is announced",
        0,
        0,
        120,
        "Out of sample, newer outcomes stay unseen.",
    )


class MarketField(forms.Form):
    market = PickOne(
        "daily_series", label="Market", help_text="Daily prices, or returns in percent."
    )


class ReturnFields(MarketField, HacField):
    return_lags = number_field("Lags of the return", 5, 0, 99)


class WordPowerFields(MarketField):
    days = number_field(
        "Trading days in a document’s return", 1, 1, 250, "From its date, or the next trading day."
    )
    least_documents = number_field("Documents that a word must be in", 10, 1, 10**9)
    refit = under(
        MODEL,
        choice_field(
            "Out of sample, refit the weights every",
            {name: name for name in ("year", "quarter", "month")},
        ),
    )


class OtherIndices(forms.Form):
    other_indices = PickMany(
        "measured_series",
        label="Series to enter as further indices",
        required=False,
        help_text="Such as a drift-weighted or an uncertainty index.",
    )


class IndexForm(ChartFields, MeasureFields, LexiconsForm):
    by = by_field("document")
    group = choice_field(
        "A separate index for each",
        {"": "Lexicon only"} | {name: name for name in ("source", "section", "concept", "tense")},
    )
    recessions = PickOne("indicators", "Nothing", label="Shade", required=False)
    overlays = PickMany("series", label="Lay over these series", required=False)


class CoverageForm(SeedField, RivalsForm):
    pass


class RegressionForm(OtherIndices, LagFields, MeasureFields, RivalsForm):
    by = by_field()


class ForecastForm(OtherIndices, ForecastFields, MeasureFields, RivalsForm):
    by = by_field()


class ReturnsForm(ReturnFields, MeasureFields, LexiconsForm):
    measure = _measure("net-tone")


class WordPowerForm(WordPowerFields, LexiconsForm):
    until = under(
        MAIN, _date("Fit to documents up to", "The saved lexicon scores only later text.")
    )
    field_order = ["lexicons", "market", "until"]
    by = by_field()


class ComparisonForm(
    SeedField,
    WordPowerFields,
    ReturnFields,
    ForecastFields,
    LagFields,
    ChartFields,
    MeasureFields,
    RivalsForm,
):
    by = by_field()
    word_power = under(
        MODEL,
        forms.BooleanField(
            label="Fit word-power weights to the market",
            required=False,
            initial=True,
            help_text="This is the slowest part.",
        ),
    )
    field_order = ["lexicons", "first", "measure", "by"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("outcomes", "recessions", "market"):
            self.fields[name].required = False
