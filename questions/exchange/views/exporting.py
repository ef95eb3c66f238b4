"""The page that takes questions out to a file."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import download, ids_in
from config.phrases import some_of
from questions.bank.filters import BankFilter
from questions.exchange import exporting
from questions.formats import writing
from questions.formats.registry import FORMATS


@course_view(Role.AUTHOR, even_if_archived=True)
def export(request: HttpRequest, member: Membership) -> HttpResponseBase:
    """The bank as its query string filters it, or those of its questions that were ticked."""
    filters, form = request.GET.copy(), request.POST or request.GET
    ticked = ids_in(form, "question")
    for name in ("question", "format"):
        filters.pop(name, None)
    questions = BankFilter(filters, member.course).questions()
    if "everything" not in form and (ticked or request.method == "POST"):
        questions = questions.filter(pk__in=ticked)
    if not filters.get("sort"):
        questions = questions.order_by("pk")
    back = f"{reverse('questions:bank', args=[member.course_id])}?{filters.urlencode()}"
    choice = [("question", pk) for pk in ticked] if ticked and "everything" not in form else [("everything", "on")]
    return export_page(request, member, exporting.current_versions(questions), member.course.name, back, choice)


def export_page(
    request: HttpRequest,
    member: Membership,
    version_ids: Sequence[int],
    title: str,
    back: str,
    hidden: Sequence[tuple[str, object]] = (),
) -> HttpResponseBase:
    """The formats, each with what it would lose; or the file, once one is chosen."""
    records = exporting.records_if_few(member.course, version_ids)
    if records == []:
        messages.error(request, "There is nothing to export: choose some questions first.")
        return redirect(back)
    if (name := request.POST.get("format") or request.GET.get("format", "")) in FORMATS:
        if records is None:
            return redirect(exporting.start_export(member, version_ids, name, title, back))
        content = exporting.export(member, records, name, title)
        return download(content, exporting.file_title(title, name), FORMATS[name].extension)
    lost = writing.losses(records or [], FORMATS)
    context = {
        "title": title,
        "back": back,
        "hidden": hidden,
        "count": len(records or version_ids),
        "is_large": records is None,
        "formats": [
            (name, one, [(part, len(lost[part])) for part in one.lacks if part in lost])
            for name, one in FORMATS.items()
        ],
        "losses": [(part, some_of([record.id for record in holders])) for part, holders in lost.items()],
    }
    return render(request, "questions/exchange/export.html", context)
