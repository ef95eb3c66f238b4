"""A simulated class, for the demo and the benchmarks. Its members are marked as simulated, and have no names."""

import math
from datetime import timedelta
from random import Random

from accounts.models import Course, Membership
from assessments.delivery.attempts import lay_out
from assessments.models import Attempt, Response, Test
from assessments.signals import announce_results
from psychometrics.scale import on_scale
from questions.models import Item, Level, Rating

ABILITIES = {Level.HIGH: 1.5, Level.MEDIUM: 0.0, Level.LOW: -1.5}
GRADES = {Level.HIGH: (9, 10), Level.MEDIUM: (7, 8), Level.LOW: (4, 5, 6)}
SKIPS_WHEN_IGNORANT = 0.45
REPORTS = 0.005


def true_difficulties(test: Test, chance: Random) -> dict[int, float]:
    """By item. They follow the prediction only loosely, by construction: this is no evidence that it works."""
    items = Item.objects.filter(versions__slots__test=test).order_by("pk")
    return {item.pk: true_difficulty(item, chance) for item in items}


def true_difficulty(item: Item, chance: Random) -> float:
    return 0.8 * item.predicted + chance.gauss(0, 0.8)


def simulated_members(course: Course, role: str, count: int) -> list[Membership]:
    return Membership.objects.bulk_create(Membership(course=course, role=role, is_simulated=True) for _ in range(count))


def sit(test: Test, learners: list[Membership], difficulties: dict[int, float], chance: Random) -> list[float]:
    """A third of the learners at each level take the test, which must have opened. Returns their abilities."""
    assert test.opens_at
    layout, slots = lay_out(test), list(test.slots.select_related("version"))
    limit = timedelta(minutes=test.minutes)
    attempts, responses, abilities = [], [], []
    for position, learner in enumerate(learners):
        level = Level(Level.values[position % 3])
        ability = chance.gauss(ABILITIES[level], 0.5)
        abilities.append(ability)
        attempt = Attempt(
            test=test, learner=learner, layout=layout, started_at=test.opens_at, deadline=test.opens_at + limit
        )
        attempt.self_rating, attempt.grade = level, chance.choice(GRADES[level])
        elapsed = 0.0
        for slot in slots:
            difficulty = difficulties[slot.version.item_id]
            kind, option = _answer(slot.version.key, slot.version.option_ids, ability - difficulty, chance)
            seconds = chance.lognormvariate(3.3 + 0.15 * difficulty, 0.45)
            elapsed += seconds
            saved_at = test.opens_at + min(limit, timedelta(seconds=elapsed))
            responses.append(
                Response(attempt=attempt, slot=slot, kind=kind, option=option, seconds=seconds, saved_at=saved_at)
            )
        attempt.closed_at = responses[-1].saved_at
        attempts.append(attempt)
    Attempt.objects.bulk_create(attempts)
    Response.objects.bulk_create(responses, batch_size=2000)
    Item.objects.filter(pk__in=difficulties, first_served_at=None).update(first_served_at=test.opens_at)
    announce_results(test.pk)
    return abilities


def _answer(key: int, options: list[int], lead: float, chance: Random) -> tuple[str, int | None]:
    if chance.random() < REPORTS:
        return Response.Kind.INVALID, None
    if chance.random() < 1 / (1 + math.exp(-lead)):
        return Response.Kind.OPTION, key
    if chance.random() < SKIPS_WHEN_IGNORANT:
        return Response.Kind.SKIP, None
    return Response.Kind.OPTION, chance.choice([option for option in options if option != key])


def rate(experts: list[Membership], difficulties: dict[int, float], chance: Random) -> None:
    """Each expert has a bias of their own, and sees the truth through noise."""
    for expert in experts:
        bias = chance.gauss(0, 0.4)
        Rating.objects.bulk_create(
            Rating(item_id=item, rater=expert, value=round(on_scale(bias + chance.gauss(0.5 * difficulty, 0.8))))
            for item, difficulty in difficulties.items()
        )
