"""Uploading, deriving and looking at time series."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from analysis.series import storing
from analysis.series.forms import DeriveForm, HoldsForm, UploadForm
from analysis.series.responses import derive_from, series_of, values_response
from analysis.series.uploads import SeriesUpload, names_of
from analysis.shared.charts.phone import is_for_phone
from lexiwright.econometrics.series import holds_prices
from studies.access import ANALYSTS, study_view
from studies.models import Member
from studies.pages.changes import report
from studies.pages.deleting import confirm_deletion
from studies.pages.helpers import bind, refusals_on
from studies.readings.uploads import receive, recent_readings
from studies.showing.responses import svg_response


@study_view(ANALYSTS)
def series_list(request: HttpRequest, member: Member) -> HttpResponse:
    """List the series, and upload or derive more."""
    is_deriving = "operation" in request.POST
    is_uploading = request.method == "POST" and not is_deriving
    upload = UploadForm(request.POST if is_uploading else None, auto_id="upload_%s")
    derive = DeriveForm(member.study, data=request.POST if is_deriving else None)
    if upload.is_valid():
        with refusals_on(upload):
            files = request.FILES.getlist("file")
            named = {"files": names_of(files), **upload.cleaned_data}
            return redirect(receive(member, SeriesUpload, files, **named))
    if derive.is_valid():
        with refusals_on(derive):
            messages.success(request, f"Added {derive_from(member, derive.cleaned_data)}.")
            return redirect("series-list", member.study.slug)
    context = {
        "listed": storing.usable_series(member.study),
        "readings": recent_readings(member.study, SeriesUpload),
        "upload": upload,
        "derive": derive,
    }
    return render(request, "analysis/series_list.html", context)


@study_view(ANALYSTS)
def series_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Show a series' chart, its ends and its reading, and take what it is said to hold."""
    shown = series_of(member, pk)
    form = bind(HoldsForm, request, initial=vars(shown))
    if form.is_valid():
        changed = storing.say_what_it_holds(member, shown, form.cleaned_data["holds"])
        report(request, changed, "Saved. Results so far stay as they are until run again.")
        return redirect(shown)
    table = storing.series_table(shown)
    ends = {
        "First values": table.head().to_dict("records"),
        "Last values": table.tail().to_dict("records"),
    }
    suggested = "prices" if holds_prices(table["value"]) else "returns"
    context = {"series": shown, "ends": ends, "form": form, "suggested": suggested}
    return render(request, "analysis/series.html", context)


@study_view(ANALYSTS)
def series_chart(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Send a series' chart."""
    series = series_of(member, pk)
    return svg_response(storing.series_chart(series, for_phone=is_for_phone(request)))


@study_view(ANALYSTS)
def download_series(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Send a series' values as CSV."""
    return values_response(series_of(member, pk))


@study_view(ANALYSTS)
def remove_series(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Say what depends on a series, and remove it."""
    return confirm_deletion(request, member, series_of(member, pk))
