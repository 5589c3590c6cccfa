"""The screen on which authors check phrases, and changes to a term's forms."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotation.field_limits import TYPED_PHRASE_LENGTH
from annotation.terms import term_forms
from lexiwright.lexicons.files.category_names import listed_in
from lexiwright.wording import listed
from studies.access import EDITORS, study_view
from studies.errors import Refused
from studies.models import Member
from studies.pages.changes import report


@study_view(EDITORS)
@ensure_csrf_cookie
def check_phrases(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the screen, which fetches its cards from the API."""
    return render(request, "annotation/check_phrases.html", {"phrase_length": TYPED_PHRASE_LENGTH})


@study_view(EDITORS)
@require_POST
def change_forms(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Add the forms that were typed, or remove the one whose button was pressed."""
    term = get_object_or_404(member.study.terms, pk=pk)
    add, remove = listed_in(request.POST.get("add", "")), request.POST.getlist("remove")
    try:
        added, removed = term_forms.change_forms(member, term, add, remove)
    except Refused as refusal:
        messages.error(request, f"No form was changed. {refusal}")
    else:
        done = {"Added": added, "Removed": removed}
        said = " ".join(f"{verb}: {listed(words)}." for verb, words in done.items() if words)
        report(request, said, said, "Those are its forms already.")
    return redirect(term)
