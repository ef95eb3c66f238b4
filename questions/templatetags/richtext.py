"""A question's text in a page. Each filter takes what the text belongs to: {{ option.text|inline:version }}."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Protocol

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from questions.formats.text import richtext
from questions.models import Version

register = template.Library()


class Owner(Protocol):
    @property
    def is_markdown(self) -> bool: ...


@register.filter
def block(text: str, owner: Owner) -> SafeString:
    """A stem or an explanation. It may hold paragraphs, so it cannot go inside a <p>."""
    return _rich(text, inline=False) if owner.is_markdown else _plain(text)


@register.filter
def inline(text: str, owner: Owner) -> SafeString:
    """An option."""
    return _rich(text, inline=True) if owner.is_markdown else _plain(text)


@register.filter
def summary(text: str, owner: Owner) -> str:
    """One line of plain text, for a list or a title."""
    return richtext.summary(text, "\n" not in text) if owner.is_markdown else text


@register.filter
def with_places(version: Version) -> Iterable[tuple[dict[str, Any], bool]]:
    """Each option, and whether it keeps its place."""
    return zip(version.options, version.fixed, strict=True)


def _rich(text: str, inline: bool) -> SafeString:
    return mark_safe(f'<div class="rich" dir="auto">{richtext.render(text, inline)}</div>')


@lru_cache(maxsize=4096)
def _plain(text: str) -> SafeString:
    return format_html('<div class="lines" dir="auto">{}</div>', text)
