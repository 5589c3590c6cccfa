"""How the API pages, throttles and answers. Apart from `api`, since its views load these."""

from collections.abc import Iterable
from typing import Any

from rest_framework import negotiation, pagination, throttling
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class Paging(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    page_size_query_description = "Rows on a page: 100 unless given, and at most 1,000."
    max_page_size = 1000


class Throttle(throttling.UserRateThrottle):
    """Counts a person's tokens apart from their browser, so a script cannot block their pages."""

    def get_cache_key(self, request: Request, view: Any) -> str:
        return f"{super().get_cache_key(request, view)}-{request.auth is None}"


class FirstRenderer(negotiation.DefaultContentNegotiation):
    """Each route has one format, so `Accept: text/csv` must not turn a download away."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
