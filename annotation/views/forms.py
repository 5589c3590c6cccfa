"""The forms of the annotation pages."""

from typing import Any

from django import forms

from annotation.crowd import links
from annotation.field_limits import (
    CONSENT_LENGTH,
    EXCHANGE_RATE,
    EXCLUSION_REASON_LENGTH,
    FEEDBACK_LENGTH,
    PAY_NOTE_LENGTH,
    QUOTA_RANGE,
    RATING_RANGE,
    STRIKE_REASON_LENGTH,
    TYPED_PHRASE_LENGTH,
)
from annotation.models import Check, CrowdLink, PayEntry
from annotation.pay.payout_files import PROLIFIC_CURRENCIES
from lexiwright.dimensions import Dimension
from studies.field_limits import MONEY_DIGITS
from studies.pages.changes import EditForm


def _rating_field(label: str) -> forms.DecimalField:
    return forms.DecimalField(label=label, decimal_places=1, **RATING_RANGE)


class PhraseForm(EditForm, forms.Form):
    """An author edits the phrase in which a term is shown."""

    phrase = forms.CharField(max_length=TYPED_PHRASE_LENGTH)
    rate_again = forms.BooleanField(
        required=False,
        label="Set its ratings aside and have it rated again. Paid raters are paid again.",
    )


class ConsentForm(EditForm, forms.Form):
    """An admin writes the text to which annotators agree."""

    text = forms.CharField(
        label="Consent form",
        max_length=CONSENT_LENGTH,
        widget=forms.Textarea({"rows": 7}),
        help_text="Add who runs the study and how to reach them. Lexiwright adds a fixed "
        "paragraph about withdrawing and about released ratings.",
    )


class CheckForm(EditForm, forms.Form):
    """An admin writes a phrase, and the range of ratings that count as right."""

    kind = forms.ChoiceField(choices=Check.Kind.choices)
    phrase = forms.CharField(
        max_length=TYPED_PHRASE_LENGTH, help_text="[Square brackets] mark the word to rate."
    )
    low = _rating_field("Lowest accepted rating")
    high = _rating_field("Highest accepted rating")
    feedback = forms.CharField(
        required=False, max_length=FEEDBACK_LENGTH, help_text="Shown after a practice item only."
    )

    def __init__(self, dimension: Dimension, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for end in ("low", "high"):
            self.fields[end].widget.attrs["min"] = dimension.lowest
        self.fields["high"].help_text = f"The scale is {dimension.description}."


class CrowdLinkForm(forms.ModelForm):
    """An admin sets up a link for a crowd platform."""

    class Meta:
        model = CrowdLink
        fields = links.FIELDS


class EditCrowdLinkForm(EditForm, CrowdLinkForm):
    """An admin changes a link that exists."""


class MultipleFileInput(forms.FileInput):
    """This input lets several files be chosen at once."""

    allow_multiple_selected = True


class DemographicsForm(forms.Form):
    """An admin uploads the exports from which the panel is described."""

    file = forms.Field(
        label="Prolific’s demographic exports",
        widget=MultipleFileInput,
        help_text="Choose the files of all your Prolific studies at once. Only the number of "
        "people in each group is kept.",
    )


class ReconcileForm(forms.Form):
    """An admin uploads the exports that say which submissions Prolific paid."""

    file = forms.Field(
        label="Prolific’s demographic exports",
        widget=MultipleFileInput,
        help_text="Only each submission’s status is kept.",
    )


class BonusListForm(forms.Form):
    """An admin confirms the currency in which Prolific would pay a list."""

    file = forms.CharField(required=False, widget=forms.HiddenInput)
    currency = forms.ChoiceField(
        label="On Prolific, this study pays in",
        choices=[("", "Choose…"), *((each, each) for each in PROLIFIC_CURRENCIES)],
        error_messages={"required": "Confirm the currency of the study on Prolific."},
    )
    exchange_rate = forms.DecimalField(
        required=False,
        **EXCHANGE_RATE,
        help_text="Needed only if the currencies differ. Give the amount of Prolific’s currency "
        "that one unit of this study’s currency buys.",
    )


class PlatformPaymentForm(forms.Form):
    """An admin says what a platform paid for one visit."""

    paid = forms.DecimalField(**MONEY_DIGITS)


class AnnotatorLimitsForm(EditForm, forms.Form):
    """An admin pauses one annotator, or gives them a quota of their own."""

    quota = forms.IntegerField(
        label="Most ratings",
        required=False,
        **QUOTA_RANGE,
        help_text="Leave this empty for the study’s quota.",
    )
    is_paused = forms.BooleanField(label="Paused: hand out no more terms", required=False)


class ExclusionForm(forms.Form):
    """An admin may say why an annotator is excluded or reinstated."""

    reason = forms.CharField(max_length=EXCLUSION_REASON_LENGTH, required=False)


class PayEntryForm(forms.Form):
    """An admin enters a bonus or an adjustment."""

    kind = forms.ChoiceField(
        choices=[each for each in PayEntry.Kind.choices if each[0] != PayEntry.Kind.RATING]
    )
    amount = forms.DecimalField(
        **MONEY_DIGITS,
        help_text="It comes on top of all other pay. An adjustment corrects a mistake, and may be "
        "negative.",
    )
    note = forms.CharField(label="What it is for", max_length=PAY_NOTE_LENGTH)


class StrikeForm(EditForm, forms.Form):
    """An admin or an author says why a term is struck out."""

    reason = forms.CharField(
        max_length=STRIKE_REASON_LENGTH, help_text="Releases list it beside the term."
    )
