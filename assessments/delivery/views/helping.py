"""An author puts right what went wrong for a learner: a closed attempt, a missed test, answers that came late."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.db.models import Count, Max, Q, QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from accounts.courses import class_of
from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.delivery import late_answers, monitoring, second_chances
from assessments.delivery.allowances import allowance
from assessments.delivery.forms import AnotherAttemptForm, ExtraTimeForm, ReopenForm
from assessments.delivery.retiming import keys_have_been_out
from assessments.models import LateAnswer, Response, Test
from assessments.overdue import close_overdue
from config.errors import InputError
from config.pages import id_in, ids_in, page_of
from config.phrases import counted


@course_view(Role.AUTHOR)
def learner(request: HttpRequest, member: Membership, test_id: int, learner_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    known = member.course.members.filter(Q(role=Role.LEARNER) | Q(pk__in=test.attempts.values("learner")))
    person = get_object_or_404(known, pk=learner_id)
    is_in_class = class_of(member.course).filter(pk=person.pk).exists()
    if request.method == "POST":
        try:
            if not is_in_class:
                raise InputError(f"{person} is no longer a learner in this course.")
            messages.success(request, _help(request, member, test, person))
        except InputError as error:
            messages.error(request, str(error))
        return redirect(request.path)
    close_overdue(person.attempts.all())
    attempts = list(person.attempts.filter(test=test).defer("layout").order_by("number"))
    coming = allowance(test, person.pk, len(attempts) + 1)
    own_time = test.extra_times.filter(learner=person).first()
    extra_time = ExtraTimeForm(None, test)
    extra_time.auto_id, extra_time.initial["minutes"] = "extra_%s", own_time.minutes if own_time else 10
    start_by = max(timezone.now(), test.opens_at or timezone.now()) + second_chances.USUAL_WAIT
    context = {
        "test": test,
        "learner": person,
        "is_in_class": is_in_class,
        "size": test.slots.count(),
        "rows": monitoring.with_progress(attempts),
        "latest": attempts[-1] if attempts else None,
        "coming": coming,
        "keys_were_out": keys_have_been_out(test),
        "extra_time": extra_time,
        "reopen": ReopenForm(),
        "another": AnotherAttemptForm(initial={"start_by": start_by}),
    }
    return render(request, "assessments/learner.html", context)


def _help(request: HttpRequest, author: Membership, test: Test, person: Membership) -> str:
    if "reopen" in request.POST:
        attempt = get_object_or_404(person.attempts, test=test, pk=id_in(request.POST, "reopen"))
        minutes = _checked(ReopenForm(request.POST))["minutes"]
        second_chances.reopen(author, attempt, minutes)
        return f"The attempt is open again. {person} has {counted(minutes, 'minute')} from now."
    if "withdraw" in request.POST:
        if not second_chances.withdraw_another_attempt(author, test, person):
            raise InputError(f"{person} has no allowed attempt that is still to start.")
        return "The allowed attempt is withdrawn."
    second_chances.allow_another_attempt(author, test, person, **_checked(AnotherAttemptForm(request.POST)))
    return f"{person} can start from “Your tests”."


def _checked(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise InputError(" ".join(f"{field.label}: {error}" for field in form for error in field.errors))
    return form.cleaned_data


@course_view(Role.AUTHOR)
def late(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    if request.method == "POST":
        chosen, count = _chosen(request, test.waiting_answers)
        accept = "accept" in request.POST
        try:
            if not count:
                raise InputError("Tick at least one answer.")
            late_answers.decide(member, test, chosen, count, accept=accept)
            messages.success(request, f"{'Accepted' if accept else 'Declined'} {counted(count, 'late answer')}.")
        except InputError as error:
            messages.error(request, str(error))
        return redirect(request.path)
    waiting = test.waiting_answers.select_related("attempt__learner__user", "slot__version").defer("attempt__layout")
    page = page_of(request, waiting.order_by("attempt__learner__user__plain_name", "attempt", "slot__position", "pk"))
    groups = waiting.values("keys_were_out").annotate(count=Count("pk"), newest=Max("pk")).order_by("keys_were_out")
    context = {"test": test, "page": page, "groups": groups, "attempts": _by_attempt(list(page))}
    return render(request, "assessments/late_answers.html", context)


def _chosen(request: HttpRequest, waiting: QuerySet[LateAnswer]) -> tuple[QuerySet[LateAnswer], int]:
    """The ticked ones, or all that the page counted from before or after the keys; and how many it showed."""
    if "newest" in request.POST:
        group = waiting.filter(pk__lte=id_in(request.POST, "newest"), keys_were_out="after_keys" in request.POST)
        return group, id_in(request.POST, "count")
    ids = set(ids_in(request.POST, "answer"))
    return waiting.filter(pk__in=ids), len(ids)


def _by_attempt(answers: list[LateAnswer]) -> list[tuple[Any, list[dict[str, Any]]]]:
    """Each late answer beside the one that counts now."""
    saved = Response.objects.filter(attempt__in={each.attempt_id for each in answers}).exclude(kind="")
    counting = {(response.attempt_id, response.slot_id): response for response in saved}

    def row(answer: LateAnswer) -> dict[str, Any]:
        texts = {option["id"]: option["text"] for option in answer.slot.version.options}
        now = counting.get((answer.attempt_id, answer.slot_id))
        return {
            "answer": answer,
            "text": texts.get(answer.option),
            "now": now,
            "now_text": now and texts.get(now.option),
        }

    return [(attempt, list(map(row, group))) for attempt, group in groupby(answers, lambda each: each.attempt)]
