"""Who coaches whom, and when."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.courses import class_of
from accounts.models import AuditEntry, Coaching, Course, Membership
from config.errors import InputError


def current() -> QuerySet[Coaching]:
    now = timezone.now()
    return Coaching.objects.filter(_ends_after(now), since__lte=now)


def begun(course: Course) -> QuerySet[Coaching]:
    """Current and former spells, of those who are still learners."""
    return Coaching.objects.filter(learner__in=class_of(course), since__lte=timezone.now())


def coach_of(learner: Membership) -> Membership | None:
    return Membership.objects.filter(coachings__in=current().filter(learner=learner)).first()


def assign_coach(actor: Membership, learner: Membership, coach: Membership | None) -> None:
    """From now on, unless they have that coach already."""
    if coach != coach_of(learner):
        assign(actor, [learner.pk], coach)


@transaction.atomic
def assign(
    actor: Membership,
    learner_ids: Sequence[int],
    coach: Membership | None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> None:
    """For that period the learners have this coach, or none. Other coaches keep what lies outside it.

    An overlapping spell with the same coach is replaced, which is how its dates are corrected. Without `since` it
    keeps its start, so that assigning a whole class does not wipe out what the coach has done with some of them.
    """
    start = since or timezone.now()
    if until and until <= start:
        raise InputError("The last day must not be before the first.")
    Course.objects.select_for_update(no_key=True).get(pk=actor.course_id)
    overlapping = Coaching.objects.filter(
        _ends_after(start), Q(since__lt=until) if until else Q(), learner__in=learner_ids
    )
    starts, spells = dict.fromkeys(learner_ids, start), list[Coaching]()
    for spell in overlapping:
        if coach is None or spell.coach_id != coach.pk:
            spells += _outside(spell, start, until)
        elif since is None:
            starts[spell.learner_id] = min(starts[spell.learner_id], spell.since)
    overlapping.delete()
    if coach:
        spells += (Coaching(coach=coach, learner_id=learner, since=at, until=until) for learner, at in starts.items())
    Coaching.objects.bulk_create(spells)
    action = f"{'Assigned a coach' if coach else 'Ended the coaching'}, from {timezone.localtime(start):%Y-%m-%d}"
    AuditEntry.objects.bulk_create(
        AuditEntry(course_id=actor.course_id, actor=actor, action=action, subject_id=learner) for learner in starts
    )


def _outside(spell: Coaching, start: datetime, end: datetime | None) -> Iterator[Coaching]:
    pair = {"coach_id": spell.coach_id, "learner_id": spell.learner_id}
    if spell.since < start:
        yield Coaching(**pair, since=spell.since, until=start)
    if end and (spell.until is None or spell.until > end):
        yield Coaching(**pair, since=end, until=spell.until)


def _ends_after(moment: datetime) -> Q:
    return Q(until=None) | Q(until__gt=moment)
