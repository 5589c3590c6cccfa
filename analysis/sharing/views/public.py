"""The stable addresses of a shared standing index. They need no account, and set no cookie."""

from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from analysis.models import ShareLink
from analysis.shared.charts.phone import is_for_phone
from analysis.sharing.published import CHART_FILES, TABLE_FILES, addresses, briefing_of, table_file
from analysis.standing.chart import chart_of
from analysis.standing.vintages import latest_vintage
from lexicon.views.anyone import View, for_anyone, turn_away_if_blind

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
}
HEADERS = {
    # Whoever keeps a copy must ask before each use, so a revocation holds at once.
    "Cache-Control": "private, no-cache",
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
}


def shared(view: View) -> View:
    """Look the link up at every request. A revoked one is like one that never was."""

    @for_anyone
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **kwargs: str) -> HttpResponse:
        links = ShareLink.objects.select_related("index__study").defer("index__scored")
        try:
            link = links.get(token=token)
            study = link.index.study
            away = turn_away_if_blind(request, study) if study.releases.exists() else None
            response = away or view(request, link, **kwargs)
        except (ShareLink.DoesNotExist, Http404):
            response = HttpResponse(render_to_string("analysis/sharing/gone.html"), status=404)
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return guarded


@shared
def page(request: HttpRequest, link: ShareLink) -> HttpResponse:
    """Show the latest vintage. It is rendered without the request, so it names no visitor."""
    vintage = latest_vintage(link.index)
    shown = briefing_of(link, vintage) if vintage else {"name": link.index.name}
    context = {**shown, "addresses": addresses(request, link)}
    return HttpResponse(render_to_string("analysis/sharing/shared.html", context))


@shared
def file(request: HttpRequest, link: ShareLink, name: str) -> HttpResponse:
    """Send the latest vintage's values or its chart."""
    if name not in (*TABLE_FILES, *CHART_FILES) or not (vintage := latest_vintage(link.index)):
        raise Http404
    suffix = name.partition(".")[2]
    if name in TABLE_FILES:
        content = table_file(vintage, suffix)
    else:
        content = chart_of(vintage, suffix, for_phone=is_for_phone(request))
    response = HttpResponse(content, CONTENT_TYPES[suffix])
    stem = f"{slugify(link.index.name)[:60] or 'index'}{'-simulated' * vintage.is_simulated}"
    response["Content-Disposition"] = content_disposition_header(False, f"{stem}.{suffix}") or ""
    return response
