"""The pages of standing indices."""

from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from analysis.analyses import suggested_settings
from analysis.shared.charts.phone import is_for_phone
from analysis.shared.pages import analysis_to_copy, render_file
from analysis.standing import indices
from analysis.standing.briefing import Briefing, query_of
from analysis.standing.explaining import explain
from analysis.standing.form import FIXED, StandingForm
from analysis.standing.responses import ChangeFilters, index_of, vintage_file, vintage_of
from analysis.standing.scoring import is_of_older_version
from analysis.standing.updating import is_behind, undated_note
from analysis.standing.vintages import latest_vintage, revisions_in
from lexiwright.errors import InputError
from studies.access import ANALYSTS, study_view
from studies.errors import Refused
from studies.models import Member
from studies.pages.changes import EditForm, report
from studies.pages.helpers import bind, paginate, refusals_on

HERE = Path(__file__).parent
VINTAGES_SHOWN, REVISIONS_SHOWN = 12, 100


class NameForm(forms.Form):
    name = forms.CharField(max_length=indices.NAME_LENGTH)


class SettingsForm(EditForm, NameForm, StandingForm):
    """The name and the settings of an index that is saved already."""

    field_order = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in FIXED:
            self.fields[name].disabled = True
        self.fields["lexicons"].required = not self.initial.get("word_lists")


class NewForm(NameForm, StandingForm):
    field_order = ["name"]


@study_view(ANALYSTS)
def index_list(request: HttpRequest, member: Member) -> HttpResponse:
    """List the standing indices, each with its latest value."""
    page = paginate(request, member.study.standing_indices.defer("scored"), 20)
    rows = []
    for index in page:
        vintage = latest_vintage(index)
        point = Briefing(vintage).point() if vintage and vintage.last_period else None
        rows.append({"index": index, "vintage": vintage, "point": point, "job": index.latest_job})
    return render_file(request, HERE / "list.html", {"page": page, "rows": rows})


@study_view(ANALYSTS)
def new_index(request: HttpRequest, member: Member) -> HttpResponse:
    """Save an index. `?like=` starts from the settings of an analysis."""
    initial = suggested_settings(member.study)
    if analysis := analysis_to_copy(request, member):
        initial = indices.settings_from(analysis) | {"name": str(analysis)[: indices.NAME_LENGTH]}
    form = bind(NewForm, request, study=member.study, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            return redirect(indices.save_index(member, form.cleaned_data.pop("name"), form))
    return render_file(request, HERE / "settings.html", {"form": form})


@study_view(ANALYSTS)
def index_settings(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Rename an index, or change its settings."""
    index = index_of(member, pk)
    initial = indices.settings_of(index) | {"name": index.name}
    form = bind(SettingsForm, request, study=member.study, initial=initial, saved=initial)
    if form.is_valid():
        with refusals_on(form):
            changes = {name: form.parameters().get(name) for name in form.changes()}
            said = indices.change_index(member, index, changes.pop("name", None), changes)
            report(request, said, said)
            return redirect(index)
    return render_file(request, HERE / "settings.html", {"form": form, "index": index})


@study_view(ANALYSTS)
def briefing_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Show the chart, a value with its change, and the vintages."""
    index = index_of(member, pk)
    context = {
        "index": index,
        "job": index.latest_job,
        "is_behind": is_behind(index),
        "is_of_older_version": is_of_older_version(index.scored),
        "undated": undated_note(index),
        "news": indices.newer_inputs(index).news,
        "page": paginate(request, index.vintages.defer("record"), VINTAGES_SHOWN),
    }
    if vintage := latest_vintage(index):
        context |= _briefed(request, Briefing(vintage))
    return render_file(request, HERE / "briefing.html", context)


def _briefed(request: HttpRequest, briefing: Briefing) -> dict[str, Any]:
    lines = [line | {"query": query_of(line)} for line in briefing.latest()]
    context = {"vintage": briefing.vintage, "briefing": briefing, "lines": lines}
    if not lines:
        return context
    try:
        point = briefing.point(**ChangeFilters.of_page(request).validated_data)
    except (Refused, InputError) as problem:
        point, context["problem"] = briefing.point(), f"{problem} This is the latest."
    slug, settings = briefing.vintage.index.study.slug, indices.settings_of(briefing.vintage.index)
    given = {name: value for name, value in settings.items() if value}
    as_analysis = reverse("new-analysis", args=[slug, "index"], query=given)
    return context | {"point": point, "line": query_of(point, ""), "as_analysis": as_analysis}


@study_view(ANALYSTS)
def change_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Give the part of the briefing that explains a change, which may take a moment."""
    vintage = vintage_of(index := index_of(member, pk))
    context: dict[str, Any] = {"index": index, "record": vintage.record}
    try:
        point = Briefing(vintage).point(**ChangeFilters.of_page(request).validated_data)
        context |= {"point": point, "parts": explain(vintage, point)}
    except (Refused, InputError) as problem:
        context["problem"] = str(problem)
    return render_file(request, HERE / "change.html", context)


@study_view(ANALYSTS)
def vintage_page(request: HttpRequest, member: Member, pk: int, number: int) -> HttpResponse:
    """Show a vintage as it was, and what it revised."""
    vintage = vintage_of(index := index_of(member, pk), number)
    revised = revisions_in(vintage)[:REVISIONS_SHOWN].astype(object)
    context = {
        "index": index,
        "vintage": vintage,
        "briefing": Briefing(vintage),
        "has_lines": len(vintage.record["lexicons"]) > 1 or vintage.record["parameters"]["group"],
        "revisions": revised.where(revised.notna(), None).to_dict("records"),
    }
    return render_file(request, HERE / "vintage.html", context)


@study_view(ANALYSTS)
def download_vintage(
    request: HttpRequest, member: Member, pk: int, name: str, number: int | None = None
) -> HttpResponse:
    """Send a file of a vintage, by default of the latest."""
    vintage = vintage_of(index_of(member, pk), number)
    return vintage_file(vintage, name, for_phone=is_for_phone(request))


@study_view(ANALYSTS)
@require_POST
def update_index(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Start an update by hand."""
    indices.update_now(member, index := index_of(member, pk))
    return redirect(index)


@study_view(ANALYSTS)
@require_POST
def move_index(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Move to the newest release, word lists and phrases."""
    indices.move_to_newer(member, index := index_of(member, pk))
    return redirect(index)


@study_view(ANALYSTS)
@require_POST
def delete_index(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Delete a standing index."""
    index = index_of(member, pk)
    indices.delete_index(member, index)
    messages.success(request, f"{index} is deleted, with its vintages.")
    return redirect("standing-indices", member.study.slug)
