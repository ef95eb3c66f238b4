"""Everyone's marks in a test, worked out afresh from the responses."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.timezone import localtime, override

from accounts.courses import real_class_of
from accounts.models import Membership
from accounts.names import plain
from assessments.marking import api as marking
from assessments.marking.api import Outcome
from assessments.models import Attempt, Test
from assessments.overdue import close_overdue
from config.errors import InputError
from jobs.running import Run
from tables.writing import Cell, write_table

HEADER = [
    *("name", "username", "attempt", "status", "started", "finished", "marks", "out of", "percent"),
    *("right", "wrong", "skipped", "invalid", "best attempt", "self-rating", "course grade", "declined research"),
    "unanswered",
]
COUNTED = (Outcome.CORRECT, Outcome.WRONG, Outcome.SKIPPED, Outcome.INVALID)


@dataclass
class Entry:
    learner: Membership
    attempt: Attempt | None = None
    score: marking.Score | None = None
    is_best: bool = False

    @property
    def status(self) -> str:
        if not self.attempt:
            return "not started"
        return "under way" if not self.attempt.closed_at else "timed out" if self.attempt.timed_out else "submitted"

    @property
    def username(self) -> str:
        return self.learner.user.username if self.learner.user else ""


def entries(test: Test) -> list[Entry]:
    """One for each attempt, and one for each learner who has made none. Only finished attempts have a score."""
    close_overdue(test.attempts.all())
    attempts = list(test.attempts.select_related("learner__user").defer("layout").order_by("number"))
    scores = marking.scores(test.attempts.filter(closed_at__isnull=False))
    found = [Entry(attempt.learner, attempt, scores[attempt.pk] if attempt.closed_at else None) for attempt in attempts]
    ranked = sorted((entry.score.marks, -position) for position, entry in enumerate(found) if entry.score)
    for entry in {found[-position].learner.pk: found[-position] for _, position in ranked}.values():
        entry.is_best = True
    absent = real_class_of(test.course).exclude(attempts__test=test)
    found += map(Entry, absent.select_related("user"))
    return sorted(
        found,
        key=lambda entry: (entry.learner.user is None, plain(entry.learner.name), entry.username, entry.learner.pk),
    )


def as_file(test: Test, file_format: str) -> bytes:
    return write_table(HEADER, rows(test), file_format)


def write_file(run: Run, test_id: int, file_format: str) -> None:
    """The job, for a class too large to wait for."""
    if not (test := run.job.course.tests.filter(pk=test_id).first()):
        raise InputError("The test has been deleted.")
    with override(test.course.time_zone):
        run.publish_file(as_file(test, file_format), f"{test} marks", file_format)


def rows(test: Test) -> Iterator[list[Cell]]:
    """To go under HEADER."""
    for entry in entries(test):
        attempt, score = entry.attempt, entry.score
        row: list[Cell] = [entry.learner.name, entry.username, attempt.number if attempt else None, entry.status]
        if attempt:
            row.append(localtime(attempt.started_at))
        if attempt and score:
            percent = None if score.percent is None else round(score.percent, 1)
            row += [localtime(attempt.closed_at), score.marks, score.out_of, percent]
            row += [score.outcomes[outcome] for outcome in COUNTED]
            row += [entry.is_best, attempt.self_rating, attempt.grade, attempt.declines_research]
            row.append(score.outcomes[Outcome.UNANSWERED])
        yield row + [None] * (len(HEADER) - len(row))
