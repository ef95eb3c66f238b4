"""Bringing files in, and confirming how tables are to be read."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.dates import MONTHS

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import posted
from ontologies import uploading
from ontologies.forms import SheetForm, UploadForm
from ontologies.knowledge import limits
from ontologies.knowledge.tabular import cells, mapping
from ontologies.models import Upload

ROWS_SHOWN = 5
EXAMPLES_SHOWN = 4


@course_view(Role.AUTHOR)
def upload(request: HttpRequest, member: Membership, ontology_id: int | None = None) -> HttpResponse:
    ontology = get_object_or_404(member.course.ontologies, pk=ontology_id) if ontology_id is not None else None
    form = UploadForm(posted(request), request.FILES or None, ontology)
    if form.is_valid():
        return redirect(uploading.upload(member, ontology=ontology, **form.cleaned_data))
    context = {
        "form": form,
        "ontology": ontology,
        "most_megabytes": limits.MOST_BYTES // limits.MEGABYTE,
        "most_triples": limits.MOST_TRIPLES,
    }
    return render(request, "ontologies/upload.html", context)


@course_view(Role.AUTHOR)
def tables(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    received = get_object_or_404(Upload, pk=upload_id, course=member.course)
    if not received.preview or "discard" in request.POST:
        if received.preview:
            received.delete()
        return redirect(received.ontology or "ontologies:list", *([] if received.ontology else [member.course_id]))
    forms = [SheetForm(posted(request), sheet, position) for position, sheet in enumerate(received.preview)]
    is_valid = all([form.is_valid() for form in forms])  # noqa: C419 - each form must show its own errors
    is_empty = is_valid and not any(form.cleaned_data["include"] for form in forms)
    if is_valid and not is_empty and "confirm" in request.POST:
        return redirect(uploading.confirm_mapping(member, received, [form.mapping() for form in forms]))
    sheets = [
        {**form.sheet, "form": form, "rows": form.sheet["rows"][:ROWS_SHOWN], "columns": _columns(form)}
        for form in forms
    ]
    return render(request, "ontologies/tables.html", {"upload": received, "sheets": sheets, "is_empty": is_empty})


def _columns(form: SheetForm) -> list[dict[str, Any]]:
    columns = []
    for number, heading in enumerate(form.sheet["header"]):
        role, separator = form[f"role{number}"], form[f"separator{number}"]
        is_known = role.value() in set(mapping.Role)
        column = mapping.Column.from_json(
            {"role": role.value() if is_known else "text", "separator": separator.value()}
        )
        texts = dict.fromkeys(text for row in form.sheet["rows"] for text in column.values(row[number]))
        examples = [] if column.role == mapping.Role.SKIP else list(texts)[:EXAMPLES_SHOWN]
        columns.append(
            {
                "heading": heading,
                "role": role,
                "separator": separator,
                "doubt": form.sheet["doubts"].get(heading) if column.role == mapping.Role.TEXT else "",
                "is_thing": column.role in (mapping.Role.LINK, mapping.Role.ENTITY, mapping.Role.CLASS),
                "examples": [_as_read(text, column.role) for text in examples],
            }
        )
    return columns


def _as_read(text: str, role: mapping.Role) -> str:
    """Spelt so that a wrong reading stands out."""
    if role not in mapping.PARSERS:
        return text
    match mapping.PARSERS[role](text):
        case None:
            return f"“{text}” (kept as text)"
        case bool(value):
            return "yes" if value else "no"
        case cells.Moment(year, month, day):
            return " ".join(str(part) for part in (day, month and MONTHS[month], abs(year), "BC" * (year < 0)) if part)
        case value:
            return f"{value.number:f} {value.unit}".strip()
