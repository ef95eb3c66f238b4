"""When one learner may start a test, and how long they then have."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from django.db.models import Q
from django.utils import timezone

from accounts.models import Membership
from assessments.models import ExtraAttempt, ExtraTime, Outage, Test


@dataclass(frozen=True)
class Allowance:
    """For one attempt that has not started yet."""

    test: Test
    number: int
    extra_times: list[ExtraTime]
    extra_attempt: ExtraAttempt | None
    outages: list[Outage]

    @property
    def extra_minutes(self) -> int:
        return sum(extra.minutes for extra in self.extra_times)

    @property
    def obstacle(self) -> str:
        """Why it cannot start now, if it cannot."""
        if self.test.course.archived_at:
            return "This course is archived."
        if self.test.state in ("draft", "scheduled"):
            return "This test is not open yet."
        if self.extra_attempt:
            return ""
        now = timezone.now()
        if self.test.state == "closed" and not any(now < (extra.start_by or now) for extra in self.extra_times):
            return "This test has closed."
        return "You have used all your attempts." if self.number > self.test.attempts_allowed else ""

    def deadline(self, started_at: datetime) -> datetime:
        end = started_at + timedelta(minutes=self.test.minutes)
        if self.test.closes_at and not self.extra_attempt:
            end = min(end, self.test.closes_at + self._kept_waiting(self.test.closes_at))
        return end + timedelta(minutes=self.extra_minutes)

    def _kept_waiting(self, closes_at: datetime) -> timedelta:
        """How long the server has been down since the last moment at which a start had the whole time limit."""
        since = max(closes_at - timedelta(minutes=self.test.minutes), self.test.opens_at or closes_at)
        lost = (outage.ended_at - max(outage.began_at, since) for outage in self.outages if outage.ended_at > since)
        return sum(lost, timedelta())


class Grants:
    """Extra time, extra attempts and outages, sorted to be looked up."""

    def __init__(
        self, extra_times: Iterable[ExtraTime], extra_attempts: Iterable[ExtraAttempt], outages: Iterable[Outage]
    ) -> None:
        self._times = {(extra.test_id, extra.learner_id): extra for extra in extra_times}
        self._attempts = {(extra.test_id, extra.learner_id, extra.number): extra for extra in extra_attempts}
        self._outages = list(outages)

    @classmethod
    def of_learner(cls, learner: Membership) -> "Grants":
        """In all the tests of their course."""
        theirs = ExtraTime.objects.filter(Q(learner=None) | Q(learner=learner), test__course=learner.course_id)
        return cls(theirs, learner.extra_attempts.all(), Outage.objects.filter(test__course=learner.course_id))

    def allowance(self, test: Test, learner_id: int, number: int) -> Allowance:
        extra_attempt = self._attempts.get((test.pk, learner_id, number))
        return Allowance(
            test,
            number,
            [self._times[test.pk, whose] for whose in (None, learner_id) if (test.pk, whose) in self._times],
            extra_attempt if extra_attempt and timezone.now() < extra_attempt.start_by else None,
            [outage for outage in self._outages if outage.test_id == test.pk],
        )


def allowance(test: Test, learner_id: int, number: int) -> Allowance:
    return _grants_in(test, test.join_code, test.retimed_at).allowance(test, learner_id, number)


@lru_cache(maxsize=32)
def _grants_in(test: Test, join_code: str, retimed_at: datetime | None) -> Grants:
    """Once for a whole class: every change to these renews `retimed_at`. The code tells apart ids that coincide."""
    return Grants(test.extra_times.all(), test.extra_attempts.all(), test.outages.all())
