"""Simulated practice and coaching, for the demo and the benchmarks. The gains are made up, and prove nothing."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from accounts import coaching
from accounts.models import Membership, Role
from assessments.models import Slot, Turn
from assessments.practice.opening import servable
from assessments.signals import practised
from questions.bank import api as bank
from questions.models import Item, Version
from workspace.demo.simulation import simulated_members, true_difficulty

CONCEPTS, ANSWERS = 5, 30
PERIOD = timedelta(days=6)
# For each coach, the demo's own first: how many learners, and what they gain.
GROUPS = ((15, 1.0), (12, 0.5), (4, 0.5))


class Learner(NamedTuple):
    member: Membership
    ability: float
    # From the middle of the period on.
    gain: float


def hold_practice(members: Mapping[Role, Membership], abilities: Mapping[Membership, float], chance: Random) -> None:
    """Open the largest concepts' untested questions, let the class practise, and give some of it coaches halfway."""
    author, since = members[Role.AUTHOR], timezone.now() - PERIOD / 2
    untested = bank.usable(author.course).exclude(current__in=Slot.objects.values("version"))
    largest = (
        untested.exclude(concept=None).values_list("concept").annotate(size=Count("pk")).order_by("-size", "concept")
    )
    bank.set_for_practice(author, untested.filter(concept__in=[concept for concept, _ in largest[:CONCEPTS]]), True)

    waiting, gains = list(abilities), dict.fromkeys(abilities, 0.0)
    coaches = [members[Role.COACH], *simulated_members(author.course, Role.COACH, len(GROUPS) - 1)]
    for coach, (size, gain) in zip(coaches, GROUPS, strict=True):
        group, waiting = waiting[:size], waiting[size:]
        coaching.assign(author, [learner.pk for learner in group], coach, since)
        gains |= dict.fromkeys(group, gain)
    coaching.assign_coach(author, members[Role.LEARNER], members[Role.COACH])

    versions = Version.objects.filter(current_of__in=servable(author.course)).select_related("item").order_by("pk")
    difficulties = {version: true_difficulty(version.item, chance) for version in versions}
    practise([Learner(member, abilities[member], gains[member]) for member in abilities], difficulties, ANSWERS, chance)


def practise(learners: Sequence[Learner], difficulties: Mapping[Version, float], answers: int, chance: Random) -> None:
    """In the period up to now, each answers so many of the questions, which they must not have met before."""
    start, turns = timezone.now() - PERIOD, []
    for member, ability, gain in learners:
        for version in chance.sample(list(difficulties), min(answers, len(difficulties))):
            elapsed = chance.random()
            lead = ability + gain * (elapsed > 0.5) - difficulties[version]
            turns.append(_turn(member, version, lead, start + elapsed * PERIOD, chance))
    Turn.objects.bulk_create(turns, batch_size=2000)
    served = {turn.version.item_id for turn in turns}
    Item.objects.filter(pk__in=served, first_served_at=None).update(first_served_at=start)
    practised.send(Turn, course_id=learners[0].member.course_id)


def _turn(learner: Membership, version: Version, lead: float, at: datetime, chance: Random) -> Turn:
    is_right, seconds = chance.random() < 1 / (1 + math.exp(-lead)), chance.lognormvariate(3.1, 0.45)
    return Turn(
        learner=learner,
        version=version,
        order=version.option_ids,
        is_mixed=True,
        reason=Turn.Reason.NEW,
        served_at=at - timedelta(seconds=seconds),
        answered_at=at,
        option=version.key if is_right else chance.choice([pk for pk in version.option_ids if pk != version.key]),
        seconds=seconds,
        is_first=True,
    )
