"""Guards that apply to every request."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat

from formats.limits import UPLOAD_BYTES

REQUEST_BYTES = 64 * 1024**2
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
)
V = TypeVar("V", bound=Callable[..., Any])


def takes_corpus_uploads(view: V) -> V:
    view.body_limit = UPLOAD_BYTES  # type: ignore[attr-defined]
    return view


class GuardMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_view(self, request: HttpRequest, view: object, *_: Any) -> HttpResponse | None:
        """Refuse an oversized body on its stated length, before reading any of it."""
        limit = getattr(view, "body_limit", REQUEST_BYTES)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            message = f"This upload is over the limit of {filesizeformat(limit)}. Split the file."
            return HttpResponse(message, "text/plain; charset=utf-8", status=413)
        return None
