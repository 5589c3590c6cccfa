"""The forms of the release and lexicon pages."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from django import forms

from annotation.field_limits import CUT_RANGE
from annotation.raters.groups import Group
from lexicon.field_limits import (
    LEAST_RATINGS_RANGE,
    LICENCE_CHOICES,
    LINE_LENGTH,
    MOST_AUTHORS,
    TEXT_LENGTH,
    is_doi,
)
from lexicon.lexicons import usable_lexicons
from lexicon.models import NAME_LENGTH, Release
from lexicon.releases.previews import ReleaseChoices
from lexiwright.lexicons.releases.record import Citation
from lexiwright.lexicons.releases.redaction import KEEP, REMOVE
from lexiwright.text.sentences import single_spaced
from lexiwright.wording import counted
from studies.pages.changes import EditForm

NAME_FIELD = "name-"
NAME_CHOICES = [("", "Guess each time"), (KEEP, "Always keep it"), (REMOVE, "Always remove it")]


class ReleaseForm(forms.Form):
    """An admin says how a new release is cited, and whether it quotes the corpus."""

    title = forms.CharField(max_length=LINE_LENGTH)
    authors = forms.CharField(
        label="Cite as the work of",
        widget=forms.Textarea({"rows": 2}),
        help_text="One on each line: “Family, Given” for a person, or a group’s name. "
        "These are the only names in the release.",
    )
    licence = forms.ChoiceField(choices=LICENCE_CHOICES)
    doi = forms.CharField(
        label="DOI",
        required=False,
        max_length=LINE_LENGTH,
        help_text="Optional. Reserve one with an archive first, since a release cannot be edited.",
    )
    notes = forms.CharField(
        required=False, max_length=TEXT_LENGTH, widget=forms.Textarea({"rows": 3})
    )
    has_examples = forms.BooleanField(
        label="Include the example phrases",
        required=False,
        help_text="They quote the corpus. Untick this if its licence forbids that, and they stay "
        "out of every file and public page.",
    )
    groups = forms.MultipleChoiceField(
        label="Take only the ratings of",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none for everyone’s. Scores, disputes and reliability then follow the "
        "groups that you tick.",
    )
    least_ratings = forms.IntegerField(
        label="Fewest ratings of a term from these groups",
        required=False,
        help_text="Terms with fewer are left out. If you leave it empty, it is the number of "
        "places reserved for the groups, or else three.",
        **LEAST_RATINGS_RANGE,
    )

    def __init__(self, usual: ReleaseChoices, groups: Sequence[Group] = (), **kwargs: Any) -> None:
        authors = "\n".join(usual.citation.authors)
        initial = asdict(usual) | asdict(usual.citation) | {"authors": authors}
        super().__init__(initial=initial, **kwargs)
        self.usual = usual
        ticks: Any = self.fields["groups"]
        ticks.choices = [(g.name, f"{g.name} ({counted(g.raters, 'rater')})") for g in groups]
        if not groups:
            del self.fields["groups"], self.fields["least_ratings"]

    def choices(self) -> ReleaseChoices:
        """Give what the admin chose, with earlier decisions on names that were not asked again."""
        sent = self.cleaned_data
        citation = Citation(**{name: sent[name] for name in asdict(self.usual.citation)})
        groups, least = sorted(set(sent.get("groups", ()))), sent.get("least_ratings")
        return ReleaseChoices(
            citation, sent["has_examples"], sent["notes"], self._names(), groups, least
        )

    def _names(self) -> dict[str, str]:
        # Which words are in doubt is known only from the preview that these choices give.
        names = self.usual.names | {
            field.removeprefix(NAME_FIELD): self.data[field]
            for field in self.data
            if field.startswith(NAME_FIELD) and field.removeprefix(NAME_FIELD).isalpha()
        }
        return {word: choice for word, choice in names.items() if choice in (KEEP, REMOVE)}

    def name_menus(self, words: Iterable[str]) -> list[str]:
        """Render, for each word that is also a name, the menu that decides it."""
        menu, names = forms.Select(choices=NAME_CHOICES), self._names()
        return [
            menu.render(NAME_FIELD + word, names.get(word, ""), {"id": NAME_FIELD + word})
            for word in words
        ]

    def clean_title(self) -> str:
        return single_spaced(self.cleaned_data["title"])

    def clean_authors(self) -> list[str]:
        lines = map(single_spaced, self.cleaned_data["authors"].splitlines())
        authors = list(dict.fromkeys(filter(None, lines)))
        if len(authors) > MOST_AUTHORS or max(map(len, authors)) > LINE_LENGTH:
            raise forms.ValidationError(
                f"Give at most {MOST_AUTHORS} lines of at most {LINE_LENGTH} characters."
            )
        return authors

    def clean_doi(self) -> str:
        doi = re.sub(r"(?i)^(https?://(dx\.)?doi\.org/|doi:\s*)", "", self.cleaned_data["doi"])
        if doi:
            is_doi(doi)
        return doi


class WithdrawalForm(EditForm, forms.Form):
    """An admin writes the notice that takes a release's place."""

    notice = forms.CharField(
        max_length=TEXT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="Say what was wrong and what to use instead.",
    )


class SeveralFilesInput(forms.FileInput):
    """This input lets several files be chosen at once."""

    allow_multiple_selected = True


class LexiconImportForm(forms.Form):
    """An admin or a researcher uploads someone else's lexicon."""

    file = forms.Field(
        widget=SeveralFilesInput,
        help_text="If there is a file for each end of the scale, choose both.",
    )
    name = forms.CharField(
        required=False, max_length=NAME_LENGTH, help_text="Optional. Otherwise taken from the file."
    )


class RoundForm(forms.Form):
    """An admin chooses where the words of a new round come from."""

    min_count = forms.IntegerField(
        label="Candidates seen at least this often",
        required=False,
        **CUT_RANGE,
    )
    lexicon: forms.Field = forms.ModelChoiceField(
        None,
        label="The words of another lexicon",
        help_text="Words that it scores 0 are left out.",
        required=False,
        empty_label="No lexicon",
    )
    words = forms.CharField(
        label="These words",
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="One on each line, or separated by commas.",
    )
    again = forms.CharField(
        label="Rate these terms again",
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="Their earlier ratings and review stop counting, and you pay for new ratings.",
    )

    def __init__(self, release: Release, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        others: Any = self.fields["lexicon"]
        others.queryset = usable_lexicons(release.study).filter(release=None)
        if cut := release.study.min_count:
            self.fields["min_count"].help_text = f"The study's cut is now {cut:,}."

    def clean_words(self) -> list[str]:
        return _split(self.cleaned_data["words"])

    def clean_again(self) -> list[str]:
        return _split(self.cleaned_data["again"])


def _split(words: str) -> list[str]:
    return re.split(r"[\n,;\t]", words)
