"""Taking an author's notes, and confirming the facts that an assistant found in them."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in, posted
from questions.assistant import parts
from questions.assistant.grid import as_posted
from questions.assistant.kinds import notes
from questions.assistant.models import Part
from questions.assistant.notes import documents


class NotesForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text=f"Word (.docx), PowerPoint (.pptx), PDF, Markdown or text, up to {documents.MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ",".join(documents.EXTENSIONS)}),
    )
    text = forms.CharField(label="Or paste the text", required=False, widget=forms.Textarea({"rows": 8}))
    name = forms.CharField(label="What to call the source", required=False, max_length=140)

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if bool(file) == bool(text) and not self.errors:
            raise forms.ValidationError(
                "Give a file or some text, not both." if file else "Choose a file, or paste some text."
            )
        if len(text) > documents.LONGEST_NOTES:
            self.add_error("text", capfirst(documents.TOO_LONG))
        try:
            if file:
                documents.check(file.name, file.size)
        except InputError as error:
            self.add_error("file", str(error))


@course_view(Role.AUTHOR)
def begin(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NotesForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"] or ContentFile(form.cleaned_data["text"].encode("utf-8-sig"), "Notes.txt")
        return redirect(notes.begin(member, form.cleaned_data["name"] or PurePath(str(file.name)).stem[:140], file))
    return render(request, "assistant/new_notes.html", {"form": form, "course_tab": "ontologies"})


def confirm(request: HttpRequest, author: Membership, part: Part) -> HttpResponse:
    """Every button under the grid saves it first."""
    notes.save(part, [as_posted(line, request.POST) for line in notes.lines_of(part)], id_in(request.POST, "revision"))
    if request.POST["grid"] == "finish":
        return redirect(notes.accept(author, part.consultation))
    messages.success(request, "Saved. You can come back to this under “All requests”.")
    later = part.consultation.parts.filter(number__gt=part.number).first()
    return redirect(later or parts.unanswered(part.consultation) or part)


def outcome(request: HttpRequest, every: Sequence[Part], in_view: Part) -> dict[str, Any]:
    lines = [as_posted(line, request.POST) for line in notes.lines_of(in_view)]
    return {
        "lines": lines,
        "headings": notes.HEADINGS,
        "doubted": sum(bool(line.doubt) for line in lines),
        "elsewhere": len(notes.kept_facts([part for part in every if part != in_view])),
    }
