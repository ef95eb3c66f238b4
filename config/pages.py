"""What every app's pages share."""

import io
from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.forms.renderers import TemplatesSetting
from django.http import FileResponse, HttpRequest, QueryDict
from django.utils.text import slugify


class FormRenderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> Page:
    """The page that `?page=` asks for, to show with parts/pages.html."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def posted(request: HttpRequest) -> Any:
    """A form's data. Unlike `request.POST or None`, it binds a form whose only fields are unticked boxes."""
    return request.POST if request.method == "POST" else None


def as_id(text: str) -> int:
    """Anything but a row's id gives 0, which finds no row."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0


def id_in(query: QueryDict, name: str) -> int:
    return as_id(query.get(name, ""))


def ids_in(query: QueryDict, name: str) -> list[int]:
    return list(map(as_id, query.getlist(name)))


def wants_fragment(request: HttpRequest) -> bool:
    """htmx asks for a part of the page."""
    return bool(request.headers.get("HX-Request"))


def public_link(request: HttpRequest, path: str) -> str:
    """An address to give to someone else. The author may be using localhost, which would be no use to them."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def download(content: bytes, title: str, extension: str) -> FileResponse:
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=file_name(title, extension))


def file_name(title: str, extension: str) -> str:
    return f"{slugify(title, allow_unicode=True)[:240] or 'ontoquiz'}.{extension}"
