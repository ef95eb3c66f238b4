"""The practice pages and the progress reports, for a simulated class in SQLite: each one's queries and CPU time."""

import json
from functools import partial
from random import Random
from typing import Any

from benchmarks.installation import empty_installation
from benchmarks.timing import time_request

CLASSES = (200, 2_000)
CONCEPTS, OPEN, TESTED, PRACTISED, EACH_COACH = 20, 1_000, 40, 60, 40


def simulate(size: int) -> tuple[Any, Any, Any]:
    """A class that has practised, and sat a test that is withheld. Returns its author, a coach and a learner."""
    from django.utils import timezone

    from accounts import coaching
    from questions.bank.api import set_for_practice
    from tests.factories import make_author, make_member, make_question, make_test, make_user
    from workspace.demo import practice, simulation

    author, chance = make_author(), Random(1)
    course = author.course
    questions = [
        make_question(course, difficulty=chance.gauss(0, 1), concept=f"Concept {number % CONCEPTS}")
        for number in range(TESTED + OPEN)
    ]
    test = make_test(course, questions[:TESTED], opens_at=timezone.now() - 2 * practice.PERIOD)
    set_for_practice(author, course.questions.all(), True)
    members = simulation.simulated_members(course, "learner", size)
    abilities = simulation.sit(test, members, simulation.true_difficulties(test, chance), chance)
    learners = [practice.Learner(member, ability, 0.5) for member, ability in zip(members, abilities, strict=True)]
    difficulties = {question.version: question.version.item.difficulty for question in questions[TESTED:]}
    practice.practise(learners, difficulties, PRACTISED, chance)
    for start in range(0, size, EACH_COACH):
        coach, group = make_member(course, "coach"), members[start : start + EACH_COACH]
        coaching.assign(author, [member.pk for member in group], coach, timezone.now() - practice.PERIOD / 2)
    course.members.filter(pk=members[0].pk).update(user=make_user())
    return author, coach, course.members.get(pk=members[0].pk)


def measure(size: int) -> dict[str, dict[str, int]]:
    from django.urls import reverse

    from tests.factories import client_of

    author, coach, learner = simulate(size)
    clients = {member: client_of(member) for member in (author, coach, learner)}
    for client in clients.values():
        client.defaults["SERVER_NAME"] = "localhost"
    pages = {
        "practice:home": learner,
        "progress:mine": learner,
        "progress:coached": coach,
        **dict.fromkeys(["progress:concepts", "progress:learners", "progress:coaches", "practice:opened"], author),
    }

    def one_question() -> Any:
        asked = clients[learner].post(reverse("practice:next", args=[author.course_id]), follow=True)
        return clients[learner].post(asked.redirect_chain[-1][0], {"position": 0}, follow=True)

    requests = {page: partial(clients[who].get, reverse(page, args=[author.course_id])) for page, who in pages.items()}
    return {
        name: time_request(request)
        for name, request in (requests | {"a question and its answer": one_question}).items()
    }


def main() -> None:
    with empty_installation():
        figures = {size: measure(size) for size in CLASSES}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
