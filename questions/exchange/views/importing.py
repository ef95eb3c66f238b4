"""The pages that bring questions in from a file."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import posted
from jobs.models import Job
from questions.bank.views import to_job
from questions.exchange import importing, previewing
from questions.formats import columns, reading
from questions.formats.quiz import MOST_QUESTIONS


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
        found = previewing.preview_or_start(member, source, layout if request.method == "POST" else None)
    except InputError as error:
        return render(request, "questions/exchange/upload.html", {"form": UploadForm(), "error": error})
    if isinstance(found, Job):
        return to_job(request, found)
    choices = {"roles": columns.ROLES.items(), "keys": columns.KEYS.items(), "scales": columns.SCALES.items()}
    return render(request, "questions/exchange/preview.html", {"upload": source, **found, **choices})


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
