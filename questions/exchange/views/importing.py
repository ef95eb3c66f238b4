"""The pages that bring questions in from a file."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import SafeString, mark_safe

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import posted
from questions.exchange import importing
from questions.formats import columns, reading
from questions.formats.quiz import MOST_QUESTIONS, Quiz, by_reason
from questions.formats.record import Record
from questions.formats.registry import FORMATS
from questions.formats.table import Table
from questions.formats.text import images, richtext

QUESTIONS_PREVIEWED = 10


class UploadForm(forms.Form):
    file = forms.FileField(
        label="File of questions",
        help_text=f"Up to {reading.MOST_MEGABYTES} MB and {MOST_QUESTIONS:,} questions.",
    )

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        try:
            reading.check_size(file.name, file.size)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return file


@course_view(Role.AUTHOR)
def upload(request: HttpRequest, member: Membership) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        return redirect(
            "questions:preview_import", member.course_id, importing.upload(member, file.name, file.read()).pk
        )
    return render(request, "questions/exchange/upload.html", {"form": form})


@course_view(Role.AUTHOR)
def preview(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    source = get_object_or_404(member.course.question_uploads, pk=upload_id)
    layout = _layout(request.POST)
    if "import" in request.POST:
        return redirect(importing.start_import(member, source, layout, approve="approve" in request.POST))
    try:
        found = importing.preview(source, layout)
    except InputError as error:
        return render(request, "questions/exchange/upload.html", {"form": UploadForm(), "error": error})
    quiz = found.quiz
    context = {
        "upload": source,
        "preview": found,
        "format": FORMATS[quiz.format],
        "left_out": by_reason(quiz.left_out).items(),
        "changes": by_reason(quiz.changes).items(),
        "incomplete": sum(record.is_incomplete for record in quiz.records),
        "samples": [_sample(record, quiz) for record in quiz.records[:QUESTIONS_PREVIEWED]],
    }
    return render(request, "questions/exchange/preview.html", context | (_columns(found.table) if found.table else {}))


def _layout(form: QueryDict) -> columns.Layout:
    """The choices made for one sheet say nothing about another."""
    sheet = form.get("sheet", "")
    if sheet != form.get("shown_sheet", ""):
        return columns.Layout(sheet)
    roles = zip(form.getlist("heading"), form.getlist("role"), strict=False)
    key, scale = form.get("key", ""), form.get("scale", "")
    return columns.Layout(
        sheet,
        {heading: role for heading, role in roles if role in columns.ROLES},
        key if key in columns.KEYS else "",
        scale if scale in columns.SCALES else "",
        form.get("text") == "markdown",
    )


def _columns(table: Table) -> dict[str, Any]:
    shown = [
        (
            heading,
            table.layout.roles[heading],
            [cell for row in table.sheet.rows[:20] if (cell := row.cells[place])][:2],
        )
        for place, heading in enumerate(table.sheet.header)
    ]
    choices = {"roles": columns.ROLES.items(), "keys": columns.KEYS.items(), "scales": columns.SCALES.items()}
    return {"table": table, "columns": shown, "has_difficulty": bool(table.headings("difficulty")), **choices}


def _sample(record: Record, quiz: Quiz) -> dict[str, Any]:
    def embedded(found: re.Match[str]) -> str:
        """The file's pictures have no address until they are imported."""
        name = found[1]
        return f'<img src="{images.data_address(name, quiz.images[name])}"' if name in quiz.images else found[0]

    def html(markdown: str, inline: bool = False) -> SafeString:
        return mark_safe(
            re.sub(f'<img src="{images.ADDRESS}({images.NAME})"', embedded, richtext.render(markdown, inline))
        )

    options = [(html(option, True), is_key, html(feedback)) for option, is_key, feedback in record.choices]
    return {"record": record, "stem": html(record.stem), "options": options, "explanation": html(record.explanation)}
