"""When one learner may start a test, and how long they then have."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from django.utils import timezone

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


def allowance(test: Test, learner_id: int, number: int) -> Allowance:
    extra_times, extra_attempts, outages = _granted(test, test.join_code, test.retimed_at)
    extra_attempt = extra_attempts.get((learner_id, number))
    return Allowance(
        test,
        number,
        [extra_times[whose] for whose in (None, learner_id) if whose in extra_times],
        extra_attempt if extra_attempt and timezone.now() < extra_attempt.start_by else None,
        outages,
    )


@lru_cache(maxsize=32)
def _granted(
    test: Test, join_code: str, retimed_at: datetime | None
) -> tuple[dict[int | None, ExtraTime], dict[tuple[int, int], ExtraAttempt], list[Outage]]:
    """Once for a whole class: every change to these renews `retimed_at`. The code tells apart ids that coincide."""
    return (
        {extra.learner_id: extra for extra in test.extra_times.all()},
        {(extra.learner_id, extra.number): extra for extra in test.extra_attempts.all()},
        list(test.outages.all()),
    )
