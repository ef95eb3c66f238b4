"""A course's own questions about its learners, whose answers can group them in an analysis."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypedDict

from django.db import transaction

from accounts.courses import audit
from accounts.models import Course, Membership
from config.errors import InputError

MOST_QUESTIONS = 10
# As many as an analysis compares.
MOST_ANSWERS = 20


class BackgroundQuestion(TypedDict):
    name: str  # what answers are stored under, so it never changes
    text: str
    answers: list[str]


@transaction.atomic
def save_question(author: Membership, question: BackgroundQuestion, *, is_new: bool) -> None:
    questions, name = _locked_questions(author.course), question["name"]
    if is_new and name.casefold() in map(str.casefold, questions):
        raise InputError(f"There is a question called “{name}” already.")
    if is_new and len(questions) >= MOST_QUESTIONS:
        raise InputError(f"A course can have {MOST_QUESTIONS} background questions.")
    if not is_new and name not in questions:
        raise InputError(f"The question “{name}” has been deleted.")
    _store(author.course, questions | {name: question})
    audit(author, f"{'Added' if is_new else 'Changed'} the background question “{name}”")


@transaction.atomic
def delete_question(author: Membership, name: str) -> None:
    """Its answers go too, since they are personal and nothing would say what they meant."""
    questions = _locked_questions(author.course)
    if not questions.pop(name, None):
        return
    _store(author.course, questions)
    answered = [member for member in author.course.members.exclude(background={}) if name in member.background]
    for member in answered:
        del member.background[name]
    Membership.objects.bulk_update(answered, ["background"], batch_size=250)
    audit(author, f"Deleted the background question “{name}”, with its answers")


def record_answers(learner: Membership, given: Mapping[str, str]) -> None:
    """An empty answer is “prefer not to say”, and so is leaving out a question that was not answered before."""
    questions = {question["name"]: question for question in learner.course.background_questions}
    for name, answer in given.items():
        if name not in questions or answer not in ("", *questions[name]["answers"], learner.background.get(name)):
            raise InputError(f"“{answer[:100]}” is no answer to “{name[:100]}”. The questions may have changed.")
    learner.background = {name: given.get(name, learner.background.get(name, "")) for name in questions}
    learner.save(update_fields=["background"])


def tallies(course: Course) -> dict[str, dict[str, int]]:
    """How many gave each answer, by question."""
    found: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for background in course.members.exclude(background={}).values_list("background", flat=True):
        for name, answer in background.items():
            found[name][answer] += 1
    return {name: dict(sorted(counts.items(), key=lambda pair: -pair[1])) for name, counts in found.items()}


def _locked_questions(course: Course) -> dict[str, BackgroundQuestion]:
    questions = Course.objects.select_for_update().values_list("background_questions", flat=True).get(pk=course.pk)
    return {question["name"]: question for question in questions}


def _store(course: Course, questions: dict[str, BackgroundQuestion]) -> None:
    course.background_questions = list(questions.values())
    course.save(update_fields=["background_questions"])
