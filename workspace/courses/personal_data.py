"""What a course holds about one person: giving it to them, and erasing it."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import courses
from accounts.models import Membership
from assessments.delivery import attempts, shown_questions
from assessments.marking import api as marking
from assessments.models import Attempt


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
        "attempts": [
            _attempt(attempt, as_author or attempts.may_see_marks(attempt))
            for attempt in person.attempts.select_related("test").order_by("pk")
        ],
        "practice": [
            {
                "question": turn.version.stem,
                "answer": _text(turn.version.options, turn.option),
                "seconds": turn.seconds,
                "at": turn.answered_at,
            }
            for turn in person.turns.exclude(answered_at=None).select_related("version").order_by("pk")
        ],
        "uploaded": list(person.uploaded.values("upload__title", "self_rating", "grade", "group")),
        "ratings": list(person.ratings.values("item__question", "value", "rated_at")),
        "remarks": list(person.remarks.values("item__question", "text", "made_at")),
        "log": list(person.course.audit_log.filter(subject=person).order_by("pk").values("at", "action")),
    }


def _attempt(attempt: Attempt, with_results: bool) -> dict[str, Any]:
    """Without the results there is no question text either, as the test may be used again."""
    answers = []
    for number, question in enumerate(shown_questions.review(attempt), 1):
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
    }


def _text(options: list[dict[str, Any]], chosen: int | None) -> str | None:
    return next((option["text"] for option in options if option["id"] == chosen), None)


@transaction.atomic
def erase(author: Membership, person: Membership) -> None:
    """The link to the person goes, with their free text and grades. Their answers stay, under the pseudonym."""
    if person.is_active:
        courses.remove(author, person)
    person.attempts.filter(closed_at=None).update(closed_at=timezone.now(), timed_out=True)
    for attempt in person.attempts.all():
        attempt.responses.exclude(reason="").update(reason="")
        attempts.announce_results(attempt.test_id)
    person.attempts.update(grade=None)
    person.uploaded.update(grade=None, group="")
    person.remarks.update(text="")
    account = person.user_id
    Membership.objects.filter(pk=person.pk).update(user=None, label="")
    person.course.members.all().mark_namesakes()
    courses.delete_if_idle([account] if account else [])
    courses.audit(author, "Erased the personal data", person)
