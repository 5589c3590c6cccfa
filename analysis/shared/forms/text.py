"""Which of a study's text an analysis reads."""

from typing import Any

from django import forms

from analysis.shared.forms.base import AnalysisForm
from analysis.shared.forms.choices import Choices
from analysis.shared.forms.fields import TEXT, PickMany, choice_field, date_field, under
from analysis.word_lists.versions import current_version
from corpus.queries import current_extraction
from lexiwright.measures.catalogue import OPINION_MEASURES

MOST_SERIES = 12


def settle_word_lists(form: AnalysisForm, measures: list[str]) -> None:
    """Name the version, so that later edits do not change what running it again gives."""
    data = form.cleaned_data
    if not any(name in OPINION_MEASURES for name in measures):
        data.pop("word_lists", None)
    elif not data.get("word_lists"):
        data["word_lists"] = current_version(form.study).number
        form.fields["word_lists"].choices = Choices(form.study).word_list_versions()  # type: ignore[attr-defined]


class TextForm(AnalysisForm):
    since = date_field("From")
    until = date_field("To")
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

    def lacks(self) -> list[str]:
        has_documents = not self.fields["uploads"].is_empty  # type: ignore[attr-defined]
        return [*([] if has_documents else ["uploads"]), *super().lacks()]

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
