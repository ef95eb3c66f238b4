"""What a course holds about one person: giving it to them, and erasing it."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import courses
from accounts.models import Membership
from assessments.delivery import attempts
from assessments.disclosure.guard import guard_for_practice
from assessments.marking import api as marking
from assessments.marking.review import review
from assessments.models import Attempt
from assessments.signals import announce_results


def export(person: Membership, *, as_author: bool) -> dict[str, Any]:
    """A learner's own copy leaves out the marks that they may not see yet."""
    user, spells = person.user, person.coached.select_related("coach__user")
    return {
        "course": person.course.name,
        "name": person.name,
        "account": user and {"username": user.username, "made": user.created_at, "last_signed_in": user.last_login},
        "role": person.role,
        "pseudonym": person.pseudonym,
        "joined": person.joined_at,
        "coaches": [{"coach": spell.coach.name, "since": spell.since, "until": spell.until} for spell in spells],
        "attempts": [_attempt(attempt, as_author) for attempt in person.attempts.select_related("test").order_by("pk")],
        "practice": _practice(person, as_author),
        "uploaded": list(person.uploaded.values("upload__title", "self_rating", "grade", "group", "background")),
        "background": person.background,
        "ratings": list(person.ratings.values("item__question", "value", "rated_at")),
        "remarks": list(person.remarks.values("item__question", "text", "made_at")),
        "log": list(person.course.audit_log.filter(subject=person).order_by("pk").values("at", "action")),
    }


def _attempt(attempt: Attempt, as_author: bool) -> dict[str, Any]:
    """Without the results there is no question text either, as the test may be used again."""
    with_results, answers = as_author or attempts.may_see_marks(attempt), []
    for number, question in enumerate(review(attempt, for_author=as_author), 1):
        response = question.response
        answer = {"number": number, "kind": response.kind, "reason": response.reason, "seconds": response.seconds}
        if with_results:
            chosen = _text(question.options, response.option)
            answer |= {"question": question.version.stem, "answer": chosen, "outcome": question.outcome}
        answers.append(answer)
    score = marking.scores(Attempt.objects.filter(pk=attempt.pk))[attempt.pk] if with_results else None
    fields = ("number", "started_at", "closed_at", "timed_out", "self_rating", "grade", "declines_research")
    return {
        "test": attempt.test.title,
        **{name: getattr(attempt, name) for name in fields},
        "marks": score and score.marks,
        "out_of": score and score.out_of,
        "answers": answers,
        "late_answers": list(attempt.late_answers.order_by("pk").values("kind", "reason", "arrived_at", "status")),
    }


def _practice(person: Membership, as_author: bool) -> list[dict[str, Any]]:
    guard, answers = guard_for_practice(person.course), []
    for turn in person.turns.exclude(answered_at=None).select_related("version").order_by("pk"):
        version = turn.version if as_author else guard.shown(turn.version)
        chosen = _text(version.options, turn.option)
        answers.append({"question": version.stem, "answer": chosen, "seconds": turn.seconds, "at": turn.answered_at})
    return answers


def _text(options: list[dict[str, Any]], chosen: int | None) -> str | None:
    return next((option["text"] for option in options if option["id"] == chosen), None)


@transaction.atomic
def erase(author: Membership, person: Membership) -> None:
    """The link to the person goes, with their text, grades and background. Their answers stay, under the pseudonym."""
    if person.is_active:
        courses.remove(author, person)
    person.attempts.filter(closed_at=None).update(closed_at=timezone.now(), timed_out=True)
    for attempt in person.attempts.all():
        attempt.responses.exclude(reason="").update(reason="")
        attempt.late_answers.update(reason="")
        announce_results(attempt.test_id)
    person.attempts.update(grade=None)
    person.uploaded.update(grade=None, group="", background={})
    person.remarks.update(text="")
    account = person.user_id
    Membership.objects.filter(pk=person.pk).update(user=None, label="", background={})
    person.course.members.all().mark_namesakes()
    courses.delete_if_idle([account] if account else [])
    courses.audit(author, "Erased the personal data", person)
