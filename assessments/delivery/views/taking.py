"""A learner's pages: their tests, the rules, the test itself, the closing questions and the results."""

import json
import time
from collections import Counter
from functools import lru_cache
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.courses import class_of
from accounts.models import Course, Membership, Role
from accounts.permissions import course_view
from assessments.delivery import attempts, queries, saving, shown_questions
from assessments.delivery.allowances import Grants, allowance
from assessments.delivery.forms import ClosingForm, ConsentForm
from assessments.marking import api as marking
from assessments.marking.review import review
from assessments.models import Attempt
from assessments.overdue import close_overdue
from config.errors import InputError
from config.pages import posted

SAVE_SALT = "assessments.save"
# When time is up, a class's browsers spread their last calls over a period that grows with its size.
SPREAD_MS_EACH, LONGEST_SPREAD_MS = 10, 15_000
# How often, at most, the page of a finished attempt asks whether it has been reopened.
WATCH_MS = 3000


T = TypeVar("T")


def _found(row: T | None) -> T:
    if row is None:
        raise Http404
    return row


@course_view(Role.LEARNER)
def my_tests(request: HttpRequest, member: Membership) -> HttpResponse:
    close_overdue(member.attempts.all())
    latest = {attempt.test_id: attempt for attempt in member.attempts.defer("layout").order_by("number")}
    grants = Grants.of_learner(member)
    rows = [
        (test, last := latest.get(test.pk), grants.allowance(test, member.pk, last.number + 1 if last else 1))
        for test in member.course.tests.exclude(opens_at=None).order_by("-opens_at")
    ]
    ended = [_outbox(attempt) for attempt in latest.values() if not attempt.is_running]
    return render(request, "assessments/my_tests.html", {"rows": rows, "ended": ended})


@course_view(Role.LEARNER)
def start(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = _found(queries.test_for(member, test_id))
    consent = ConsentForm(posted(request)) if test.asks_consent else None
    if request.method == "POST" and (consent is None or consent.is_valid()):
        declines = consent is not None and consent.cleaned_data["consent"] == "no"
        try:
            return redirect(
                "assessments:attempt", member.course_id, attempts.start(test, member, declines_research=declines).pk
            )
        except InputError as error:
            messages.error(request, str(error))
            return redirect(request.path)
    earlier = list(member.attempts.filter(test=test).defer("layout").order_by("number"))
    slots = queries.slots(test)
    versions = shown_questions.versions(test.join_code, frozenset(version for _, version, _ in slots))
    options = [version.options for version in versions.values()]
    allowed, now = allowance(test, member.pk, len(earlier) + 1), timezone.now()
    context = {
        "test": test,
        "size": len(slots),
        "skipping_is_free": marking.skipping_is_free(test, min(map(len, options), default=2)),
        "extra": allowed.extra_minutes,
        "extra_attempt": allowed.extra_attempt,
        "minutes": test.minutes + allowed.extra_minutes,
        "minutes_left": int((allowed.deadline(now) - now).total_seconds() // 60),
        "earlier": earlier,
        "unfinished": next((attempt for attempt in earlier if not attempt.is_over), None),
        "obstacle": allowed.obstacle,
        "consent": consent,
    }
    return render(request, "assessments/start.html", context)


@course_view(Role.LEARNER)
def attempt(request: HttpRequest, member: Membership, attempt_id: int) -> HttpResponse:
    attempt = _found(queries.attempt_of(member, attempt_id))
    done = reverse("assessments:finished", args=[member.course_id, attempt.pk])
    state = saving.state_of(attempt)
    if state["closed"]:
        return redirect(done)
    exam = {
        "questions": shown_questions.questions(attempt.test, attempt.layout),
        "state": state,
        **_outbox(attempt),
        "doneUrl": done,
        "spreadMs": _spread_ms(member.course, minute=int(time.time() // 60)),
    }
    return render(request, "assessments/attempt.html", {"test": attempt.test, "exam": exam})


def _outbox(attempt: Attempt) -> dict[str, str]:
    """What a page needs in order to send this attempt's answers."""
    return {
        "token": signing.dumps(attempt.pk, salt=SAVE_SALT),
        "storageKey": f"ontoquiz/{attempt.pk}/{attempt.started_at.timestamp():.0f}/",
        "saveUrl": reverse("assessments:save"),
    }


@lru_cache(maxsize=32)
def _spread_ms(course: Course, minute: int) -> int:
    """The class is counted once a minute, and not for each of its learners."""
    return min(SPREAD_MS_EACH * class_of(course).count(), LONGEST_SPREAD_MS)


@csrf_exempt
@login_not_required
@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """The page's own signed token stands in for the sign-in, which may expire in the middle of an exam."""
    try:
        attempt_id, changes, submit = _read_save(json.loads(request.body))
        return JsonResponse(saving.save(attempt_id, changes, submit=submit))
    except Attempt.DoesNotExist:
        return JsonResponse({"error": "You are no longer a learner in this course. Ask your teacher."}, status=403)
    except signing.BadSignature:
        return JsonResponse({"error": "This page belongs to no attempt. Reload it."}, status=403)
    except (ValueError, RecursionError):
        return JsonResponse({"error": "The request is not JSON."}, status=400)
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=400)


def _read_save(body: Any) -> tuple[int, list[saving.Change], bool]:
    match body:
        case {"token": str(token), "changes": list(changes)}:
            attempt_id = signing.loads(token, salt=SAVE_SALT)
            return attempt_id, [saving.Change.from_json(change) for change in changes], body.get("submit") is True
    raise InputError("A save needs a token and a list of changes.")


@course_view(Role.LEARNER)
def finished(request: HttpRequest, member: Membership, attempt_id: int) -> HttpResponse:
    attempt = _found(queries.attempt_of(member, attempt_id))
    if attempt.is_running:
        return redirect("assessments:attempt", member.course_id, attempt.pk)
    watch = {"watchMs": WATCH_MS + 2 * _spread_ms(member.course, minute=int(time.time() // 60))}
    context: dict[str, Any] = {
        "attempt": attempt,
        "test": attempt.test,
        "answered": saving.count_answered(attempt),
        "late": Counter(attempt.late_answers.values_list("status", flat=True) if attempt.is_over else ()),
        "ended": [_outbox(attempt) | watch],
    }
    if attempt.owes_closing_answers:
        form = context["closing"] = ClosingForm(posted(request), attempt.test)
        if form.is_valid():
            attempts.record_closing_answers(attempt, **form.cleaned_data)
            return redirect(request.path)
    elif attempts.may_see_marks(attempt):
        context["score"] = marking.scores(member.attempts.filter(pk=attempt.pk))[attempt.pk]
        context["review"] = review(attempt)
    return render(request, "assessments/finished.html", context)
