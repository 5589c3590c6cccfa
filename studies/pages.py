"""Pieces that views of every app share."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header

from formats.errors import InputError
from studies.errors import Refused

F = TypeVar("F", bound=BaseForm)


def bind(form_class: type[F], request: HttpRequest, **kwargs: Any) -> F:
    if request.method == "POST":
        return form_class(data=request.POST, files=request.FILES, **kwargs)
    return form_class(**kwargs)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal on the form, so that what was typed is not lost."""
    try:
        yield
    except (Refused, InputError) as refusal:
        form.add_error(None, str(refusal))


def paginate(request: HttpRequest, rows: Any, per_page: int = 50) -> Page:
    return Paginator(rows, per_page).get_page(request.GET.get("page"))


def search_text(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()


def chosen(request: HttpRequest, name: str, choices: Mapping[str, Any]) -> str:
    """The query's value if it is one of the choices, and otherwise the first choice."""
    value = request.GET.get(name, "")
    return value if value in choices else next(iter(choices))


def download(content: bytes, name: str) -> HttpResponse:
    kind = "text/csv; charset=utf-8" if name.endswith(".csv") else "application/octet-stream"
    response = HttpResponse(content, content_type=kind)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def absolute_url(request: HttpRequest, name: str, *args: Any) -> str:
    path = reverse(name, args=args)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@contextmanager
def on_disk(file: UploadedFile) -> Iterator[Path]:
    """An uploaded file as a path, which is what the readers take."""
    with NamedTemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR) as copy:
        copy.writelines(file.chunks())
        copy.flush()
        yield Path(copy.name)


@contextmanager
def all_on_disk(files: Iterable[UploadedFile]) -> Iterator[list[tuple[Path, str]]]:
    """Each file's path, and the name that its sender knows."""
    with ExitStack() as stack:
        yield [(stack.enter_context(on_disk(file)), file.name or "upload") for file in files]
