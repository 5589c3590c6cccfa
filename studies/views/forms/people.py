"""The forms that invite people, and that change their roles."""

import re
from email.utils import getaddresses

from django import forms

from studies.field_limits import EMAIL_LENGTH, MOST_INVITATIONS
from studies.models import Role
from studies.models.studies import GROUP_LENGTH, Pay
from studies.pages.changes import EditForm

ROLE_CHOICES = [
    (Role.ANNOTATOR, "Annotator: rates terms, and sees no scores until they have finished"),
    (Role.AUTHOR, "Author: screens words, edits phrases, reviews disputed terms"),
    (Role.RESEARCHER, "Researcher: downloads releases and runs analyses"),
    (Role.ADMIN, "Admin: runs the study"),
]


class RaterFields(forms.Form):
    """These matter for someone who rates, and follow a form's other fields."""

    group = forms.CharField(
        label="Group of raters",
        required=False,
        max_length=GROUP_LENGTH,
        widget=forms.TextInput({"list": "groups"}),
        help_text="Optional, such as “experts”. The Quality page compares the groups’ ratings.",
    )
    pay = forms.ChoiceField(
        label="Pay for ratings",
        choices=(dict(Pay.choices) | {Pay.USUAL: "As usual"}).items(),
        initial=Pay.USUAL,
        required=False,
        help_text="By default, an annotator is paid unless they hold another role too.",
    )
    field_order = ["emails", "roles"]


class RolesForm(EditForm, RaterFields):
    """An admin chooses a member's roles. With none, the member leaves."""

    roles = forms.MultipleChoiceField(
        choices=ROLE_CHOICES, widget=forms.CheckboxSelectMultiple, required=False
    )


class InvitationForm(RaterFields):
    """An admin lists the addresses to invite, and the roles that they will hold."""

    emails = forms.CharField(
        label="E-mail addresses",
        widget=forms.Textarea({"rows": 3}),
        help_text="One a line, or separated by commas.",
    )
    roles = forms.MultipleChoiceField(choices=ROLE_CHOICES, widget=forms.CheckboxSelectMultiple)

    def clean_emails(self) -> list[str]:
        lines = [line.strip(" ,") for line in re.split(r"[;\s]*[;\n]", self.cleaned_data["emails"])]
        emails = []
        for line in filter(None, lines):
            for _, email in getaddresses([line]):
                try:
                    forms.EmailField(max_length=EMAIL_LENGTH).clean(email)
                except forms.ValidationError:
                    raise forms.ValidationError(f"“{line}” is not an e-mail address.") from None
                emails.append(email)
        if not 0 < len(emails) <= MOST_INVITATIONS:
            raise forms.ValidationError(f"Give between 1 and {MOST_INVITATIONS} addresses.")
        return emails
