"""Making, browsing and downloading releases."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.models import Term
from annotation.progress import count_terms
from corpus.methods.words import normalise
from lexicon.models import Release
from lexicon.releases import make_release
from studies.access import ADMIN, TEAM, study_view
from studies.models import Member
from studies.pages import bind, chosen, download, paginate, refusals_on, search_text

ORDERS = {"term": ("term",), "score": ("score", "term"), "-score": ("-score", "term")}


class ReleaseForm(forms.Form):
    notes = forms.CharField(required=False, max_length=5000, widget=forms.Textarea({"rows": 3}))


def release_of(member: Member, version: int) -> Release:
    return get_object_or_404(member.study.releases.select_related("lexicon"), version=version)


@study_view(TEAM)
def release_list(request: HttpRequest, member: Member) -> HttpResponse:
    releases = member.study.releases.select_related("lexicon").order_by("-version")
    return render(request, "lexicon/releases.html", {"releases": releases})


@study_view(ADMIN)
def new_release(request: HttpRequest, member: Member) -> HttpResponse:
    form = bind(ReleaseForm, request)
    if form.is_valid():
        with refusals_on(form):
            release = make_release(member, form.cleaned_data["notes"])
            messages.success(request, f"{release} is made. It will never change.")
            return redirect(release)
    states = count_terms(member.study).states
    ready = states.pop(Term.State.READY, 0)
    omitted = [(state, states[state]) for state in Term.State if states[state]]
    context = {"form": form, "ready": ready, "omitted": omitted}
    return render(request, "lexicon/new_release.html", context)


@study_view(TEAM)
def release_page(request: HttpRequest, member: Member, version: int) -> HttpResponse:
    release = release_of(member, version)
    found = release.lexicon.entries.filter(term__contains=normalise(search_text(request)))
    page = paginate(request, found.order_by(*ORDERS[chosen(request, "order", ORDERS)]))
    return render(request, "lexicon/release.html", {"release": release, "page": page})


@study_view(TEAM)
def download_release(request: HttpRequest, member: Member, version: int) -> HttpResponse:
    from formats.writing import table_bytes
    from lexicon.tables import score_table

    release = release_of(member, version)
    return download(table_bytes(score_table(release.lexicon), "csv"), f"{release.file_stem}.csv")


@study_view(TEAM)
def lexicon_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    lexicon = get_object_or_404(member.study.lexicons, pk=pk)
    if hasattr(lexicon, "release"):
        return redirect(lexicon.release)
    return render(request, "lexicon/lexicon.html", {"lexicon": lexicon})
