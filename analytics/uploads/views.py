"""The pages that bring in responses collected elsewhere."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from analytics.models import Upload
from analytics.response_files.layout import UnclearError
from analytics.uploads import importing
from analytics.uploads.forms import ChoicesForm, FilesForm
from config.errors import InputError
from config.pages import posted

if TYPE_CHECKING:
    from analytics.uploads.matching import Matched

QUESTIONS_SHOWN = 30
PERSONS_SHOWN = 500


@course_view(Role.AUTHOR)
def uploads(request: HttpRequest, member: Membership) -> HttpResponse:
    form = FilesForm(posted(request), request.FILES or None)
    if form.is_valid():
        return redirect(importing.receive(member, form.cleaned_data["title"], form.chosen_files()))
    earlier = member.course.response_uploads.annotate(person_count=Count("persons")).order_by("-pk")
    return render(request, "analytics/uploads/list.html", {"form": form, "uploads": earlier})


@course_view(Role.AUTHOR)
def upload(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    found = get_object_or_404(member.course.response_uploads, pk=upload_id)
    if found.is_ready:
        return render(request, "analytics/uploads/upload.html", {"upload": found})
    if found.job and not found.job.is_finished:
        return redirect(found.job)
    return _preview(request, member, found)


def _preview(request: HttpRequest, member: Membership, upload: Upload) -> HttpResponse:
    form = ChoicesForm(posted(request))
    choices = form.choices()
    context: dict[str, Any] = {"upload": upload, "form": form}
    try:
        matched = importing.preview(upload, choices)
    except InputError as error:
        form.offer_groups([])
        context |= {"error": error, "can_choose": isinstance(error, UnclearError) or form.is_bound}
        return render(request, "analytics/uploads/preview.html", context)
    if "import" in request.POST:
        if choices.same_people or not any(matched.known):
            return redirect(importing.start_import(member, upload, choices))
        form.add_error("same_people", "Choose one, so that no one counts twice and no two people count as one.")
    form.offer_groups(matched.person_headings)
    return render(request, "analytics/uploads/preview.html", context | {"can_choose": True} | _summary(matched))


def _summary(matched: "Matched") -> dict[str, Any]:
    persons, known = matched.persons, [name for name, pk in zip(matched.ids, matched.known, strict=True) if pk]
    shares = matched.shares_correct()
    return {
        "matched": matched,
        "questions": list(zip(matched.names[:QUESTIONS_SHOWN], matched.versions, shares, strict=False)),
        "known": known,
        "without_id": matched.ids.count(""),
        "groups": sorted(Counter(person.group for person in persons.found if person.group).items()),
        "self_rated": sum(bool(person.self_rating) for person in persons.found),
        "graded": sum(person.grade is not None for person in persons.found),
        "not_in_table": list(filter(None, persons.missing))[:PERSONS_SHOWN],
        "without_responses": persons.unmatched[:PERSONS_SHOWN],
    }


@course_view(Role.AUTHOR)
@require_POST
def calibration(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    found = get_object_or_404(member.course.response_uploads, pk=upload_id, is_ready=True)
    importing.set_calibration(member, found, joins="join" in request.POST)
    messages.success(request, "Saved. The course’s questions are being calibrated again.")
    return redirect(found)


@course_view(Role.AUTHOR)
@require_POST
def delete(request: HttpRequest, member: Membership, upload_id: int) -> HttpResponse:
    found = get_object_or_404(member.course.response_uploads, pk=upload_id)
    importing.remove(found, member)
    messages.success(request, f"Deleted “{found}”." if found.is_ready else "Nothing was imported.")
    return redirect("analytics:uploads", member.course_id)
