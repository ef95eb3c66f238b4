"""Bringing files in, and confirming how tables are to be read."""

from collections.abc import Iterator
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
from ontologies.knowledge.tabular.literals import Reader
from ontologies.knowledge.vocabulary import XSD
from ontologies.models import Upload

ROWS_SHOWN = 5
EXAMPLES_SHOWN = 4


@course_view(Role.AUTHOR)
def upload(request: HttpRequest, member: Membership, ontology_id: int | None = None) -> HttpResponse:
    ontology = get_object_or_404(member.course.ontologies, pk=ontology_id) if ontology_id is not None else None
    if ontology and "again" in request.POST:
        return redirect(uploading.read_again(member, ontology))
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
    if "questions" not in received.preview[0]:  # left waiting by release 0.1.0
        return redirect(uploading.preview_again(member, received, received.mapping))
    forms = [SheetForm(posted(request), sheet, position) for position, sheet in enumerate(received.preview)]
    is_valid = all([form.is_valid() for form in forms])  # noqa: C419 - each form must show its own errors
    is_empty = is_valid and not any(form.cleaned_data["include"] for form in forms)
    if is_valid and not is_empty and {"confirm", "again"} & request.POST.keys():
        if "again" in request.POST or any(form.changes_shape() for form in forms):
            return redirect(uploading.preview_again(member, received, [form.choices() for form in forms]))
        return redirect(uploading.confirm_mapping(member, received, [form.mapping() for form in forms]))
    sheets = [
        {**form.sheet, "form": form, "rows": form.sheet["rows"][:ROWS_SHOWN], "columns": list(_columns(form))}
        for form in forms
    ]
    return render(request, "ontologies/tables.html", {"upload": received, "sheets": sheets, "is_empty": is_empty})


def _columns(form: SheetForm) -> Iterator[dict[str, Any]]:
    for number, heading in enumerate(form.sheet["header"]):
        if f"role{number}" not in form.fields:
            continue
        role, separator = form[f"role{number}"], form[f"separator{number}"]
        is_known = role.value() in set(mapping.Role)
        column = mapping.Column.from_json(
            {"role": role.value() if is_known else "text", "separator": separator.value()}
        )
        texts = [] if column.role == mapping.Role.SKIP else column.all_values(row[number] for row in form.sheet["rows"])
        reader = Reader(heading, column.role, texts)
        is_as_guessed = column.role == role.initial
        yield {
            "heading": heading,
            "role": role,
            "separator": separator,
            "doubt": is_as_guessed and form.sheet["doubts"].get(heading),
            "reason": is_as_guessed and form.sheet["reasons"].get(heading),
            "is_thing": column.role in (mapping.Role.LINK, mapping.Role.ENTITY, mapping.Role.CLASS),
            "examples": [_as_read(text, reader) for text in list(dict.fromkeys(texts))[:EXAMPLES_SHOWN]],
        }


def _as_read(text: str, reader: Reader) -> str:
    """Spelt so that a wrong reading stands out."""
    if reader.role not in mapping.PARSERS:
        return text
    if (literal := reader.literal(text)).datatype == XSD.string:
        return f"“{text}” (kept as text)"
    match reader.readings[text]:
        case bool(value):
            return "yes" if value else "no"
        case cells.Moment(year, month, day):
            return " ".join(str(part) for part in (day, month and MONTHS[month], abs(year), "BC" * (year < 0)) if part)
        case _:
            return f"{literal.text} {reader.unit}".strip()
