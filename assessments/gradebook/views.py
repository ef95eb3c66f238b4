"""The gradebook, and re-marking."""

from collections import Counter
from statistics import fmean, median

from django.contrib import messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from accounts.courses import named
from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.gradebook import entries as gradebook
from assessments.gradebook.forms import RemarkForm
from assessments.marking import api as marking
from assessments.marking import remarking
from assessments.marking.review import review
from assessments.models import Attempt, Response, Slot
from config.errors import InputError
from config.pages import download, id_in, page_of
from jobs import api as jobs
from tables.writing import FORMATS

MOST_LISTED = 200
# A file of more attempts than this takes most of a second, and is left to a job.
MOST_WRITTEN_AT_ONCE = {"csv": 8000, "xlsx": 3000}


@course_view(Role.AUTHOR)
def marks(request: HttpRequest, member: Membership, test_id: int) -> HttpResponseBase:
    test = get_object_or_404(member.course.tests, pk=test_id)
    if (file_format := request.GET.get("format", "")) in FORMATS:
        if test.attempts.count() > MOST_WRITTEN_AT_ONCE[file_format]:
            job = jobs.start(
                gradebook.write_file,
                test.course,
                f"Marks of {test}",
                by=member,
                next_url=request.path,
                test_id=test.pk,
                file_format=file_format,
            )
            return redirect(job)
        return download(gradebook.as_file(test, file_format), f"{test} marks", file_format)
    entries = gradebook.entries(test)
    best = [
        entry.score.percent for entry in entries if entry.is_best and entry.score and entry.score.percent is not None
    ]
    has_resits = any(entry.attempt and entry.attempt.number > 1 for entry in entries)
    if words := request.GET.get("search"):
        found = set(named(member.course.members.all(), words).values_list("pk", flat=True))
        entries = [entry for entry in entries if entry.learner.pk in found]
    if request.GET.get("sort") == "marks":
        entries.sort(key=lambda entry: -entry.score.marks if entry.score else float("inf"))
    summary = best and {
        "learners": len(best),
        "mean": fmean(best),
        "median": median(best),
        "low": min(best),
        "high": max(best),
    }
    context = {"test": test, "page": page_of(request, entries), "summary": summary, "has_resits": has_resits}
    return render(request, "assessments/marks.html", context)


@course_view(Role.AUTHOR)
def script(request: HttpRequest, member: Membership, test_id: int, attempt_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    attempt = get_object_or_404(test.attempts, pk=attempt_id)
    score = marking.scores(test.attempts.filter(pk=attempt.pk))[attempt.pk]
    context = {"test": test, "attempt": attempt, "score": score, "review": review(attempt, for_author=True)}
    return render(request, "assessments/script.html", context)


@course_view(Role.AUTHOR)
def remark(request: HttpRequest, member: Membership, test_id: int, slot_id: int) -> HttpResponse:
    """GET with a decision previews it; POST applies it."""
    slot = get_object_or_404(Slot.objects.filter(test__course=member.course, test=test_id), pk=slot_id)
    asked = request.POST if request.method == "POST" else request.GET if "preview" in request.GET else None
    form = RemarkForm(asked, slot)
    context = {"test": slot.test, "slot": slot, "form": form, "elsewhere": _given_elsewhere(slot)}
    try:
        if "undo" in request.POST:
            remarking.undo(member, slot, id_in(request.POST, "undo"))
            messages.success(request, "The re-marking is undone.")
            return redirect(request.path)
        if form.is_valid():
            decision = remarking.decide(slot, **form.cleaned_data)
            if request.method == "POST":
                remarking.remark(member, slot, decision)
                messages.success(
                    request, f"Re-marked: {remarking.describe(slot, decision)}. Marks and statistics follow."
                )
                return redirect(request.path)
            context |= _preview(slot, decision)
    except InputError as error:
        messages.error(request, str(error))
    return render(request, "assessments/remark.html", context | _answers(slot) | _history(slot))


def _given_elsewhere(slot: Slot) -> QuerySet[Slot]:
    is_started = Exists(Attempt.objects.filter(test=OuterRef("test")))
    return (
        Slot.objects.filter(is_started, version__item=slot.version.item_id).exclude(pk=slot.pk).select_related("test")
    )


def _preview(slot: Slot, decision: remarking.Decision) -> dict:
    effects = remarking.preview(slot, decision)
    shifts = [(effect.after.percent or 0) - (effect.before.percent or 0) for effect in effects]
    return {
        "decision": decision,
        "decision_text": remarking.describe(slot, decision),
        "effects": effects[:MOST_LISTED],
        "affected": len(effects),
        "gaining": sum(shift > 0 for shift in shifts),
        "losing": sum(shift < 0 for shift in shifts),
    }


def _answers(slot: Slot) -> dict:
    counts = Counter(option or kind for kind, option in slot.responses.values_list("kind", "option"))
    reported = slot.responses.filter(kind=Response.Kind.INVALID).exclude(reason="").order_by("-saved_at")
    return {
        "options": [option | {"chosen": counts[option["id"]]} for option in slot.version.options],
        "skipped": counts[Response.Kind.SKIP],
        "reported": counts[Response.Kind.INVALID],
        "reasons": reported.values_list("reason", flat=True)[:MOST_LISTED],
        "now": remarking.current(slot),
    }


def _history(slot: Slot) -> dict:
    rows = slot.markings.select_related("by__user").order_by("-pk")
    return {
        "history": [(row, remarking.describe(slot, remarking.decision_of(row))) for row in rows],
        "undoable": slot.markings.standing().last(),
    }
