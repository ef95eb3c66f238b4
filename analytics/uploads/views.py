"""The pages that bring in responses collected elsewhere, for authors and researchers."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from analytics.access import analyst_view, uploads_of
from analytics.models import Upload
from analytics.uploads import adding, importing
from analytics.uploads.forms import ChoicesForm, FilesForm, MarkingForm
from config.errors import InputError
from config.pages import download, page_of, posted
from config.phrases import counted
from tables.writing import write_table

if TYPE_CHECKING:
    from analytics.uploads.matching import Matched

QUESTIONS_SHOWN = 50
PERSONS_SHOWN = 500


def _imported(member: Membership, upload_id: int) -> Upload:
    return get_object_or_404(uploads_of(member), pk=upload_id, is_ready=True)


@analyst_view
def uploads(request: HttpRequest, member: Membership) -> HttpResponse:
    form = FilesForm(posted(request), request.FILES or None)
    if form.is_valid():
        return redirect(importing.receive(member, form.cleaned_data["title"], form.chosen_files()))
    earlier = uploads_of(member).annotate(person_count=Count("persons")).order_by("-pk")
    return render(request, "analytics/uploads/list.html", {"form": form, "uploads": earlier})


@analyst_view
def upload(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    found = get_object_or_404(uploads_of(member), pk=upload_id)
    if found.is_ready:
        context = {
            "upload": found,
            "page": page_of(request, found.questions.select_related("version")),
            "is_in_bank": found.questions.exclude(version=None).exists(),
            "addable": len(adding.addable(found)) if member.is_author else 0,
        }
        return render(request, "analytics/uploads/upload.html", context)
    if found.job and not found.job.is_finished and member.pk == found.job.requested_by_id:
        return redirect(found.job)
    return _preview(request, member, found)


def _preview(request: HttpRequest, member: Membership, upload: Upload) -> HttpResponse:
    from analytics.uploads.files import read_files

    form = ChoicesForm(posted(request), member)
    choices, files, matched = form.choices(), None, None
    context: dict[str, Any] = {"upload": upload, "form": form}
    try:
        files = read_files(upload)
        matched = importing.preview(member, files, choices)
    except InputError as error:
        context["error"] = error
    if matched and "import" in request.POST and not form.errors:
        if choices.same_people or not any(matched.known):
            return redirect(importing.start_import(member, upload, choices))
        form.add_error("same_people", "Choose one, so that no one counts twice and no two people count as one.")
    if files:
        context["offered"] = form.offer(files, matched)
    return render(request, "analytics/uploads/preview.html", context | (_summary(matched) if matched else {}))


def _summary(matched: "Matched") -> dict[str, Any]:
    persons, known = matched.persons, [name for name, pk in zip(matched.ids, matched.known, strict=True) if pk]
    return {
        "matched": matched,
        "mean": matched.mean,
        "questions": list(zip(matched.columns[:QUESTIONS_SHOWN], matched.shares_correct(), strict=False)),
        "is_in_bank": any(column.version for column in matched.columns),
        "known": known,
        "without_id": matched.ids.count("") if any(matched.ids) else 0,
        "groups": sorted(Counter(person.group for person in persons.found if person.group).items()),
        "self_rated": sum(bool(person.self_rating) for person in persons.found),
        "graded": sum(person.grade is not None for person in persons.found),
        "not_in_table": list(filter(None, persons.missing))[:PERSONS_SHOWN],
        "without_responses": persons.unmatched[:PERSONS_SHOWN],
    }


@analyst_view
def marks(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponseBase:
    from analytics.uploads import marking

    found = _imported(member, upload_id)
    rows = marking.marks(found)
    if (file_format := request.GET.get("format")) in ("csv", "xlsx"):
        table = write_table(["Person", "Right", "Out of", "Percent"], rows, file_format)
        return download(table, f"{found} marks", file_format)
    return render(request, "analytics/uploads/marks.html", {"upload": found, "page": page_of(request, rows, size=100)})


@analyst_view
def marking(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    from analytics.uploads import marking

    found = _imported(member, upload_id)
    if not (column := marking.question_named(found, request.GET.get("question", ""))):
        raise Http404
    options = marking.options_of(column)
    form = MarkingForm(posted(request), column, options)
    if "undo" in request.POST or form.is_valid():
        decision = (column.first_keys, False) if "undo" in request.POST else form.decision()
        changed = marking.remark(member, column, *decision)
        messages.success(request, f"Question {column.name} is re-marked, which changes {counted(changed, 'mark')}.")
        return redirect("analytics:upload_results", member.course_id, found.pk)
    context = {"upload": found, "column": column, "form": form, "options": options}
    return render(request, "analytics/uploads/marking.html", context)


@course_view(Role.AUTHOR)
@require_POST
def add_to_bank(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    found = _imported(member, upload_id)
    messages.success(request, f"Added {counted(adding.add_to_bank(member, found), 'question')} to the bank, as drafts.")
    return redirect(found)


@course_view(Role.AUTHOR)
@require_POST
def calibration(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    found = _imported(member, upload_id)
    importing.set_calibration(member, found, joins="join" in request.POST)
    messages.success(request, "Saved. The course’s questions are being calibrated again.")
    return redirect(found)


@analyst_view
@require_POST
def delete(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    found = get_object_or_404(uploads_of(member), pk=upload_id)
    importing.remove(found, member)
    messages.success(request, f"Deleted “{found}”." if found.is_ready else "Nothing was imported.")
    return redirect("analytics:uploads", member.course_id)
