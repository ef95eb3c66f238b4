"""The queries that every learner of a class makes at the same moment.

These are written in SQL because Django takes several times as long to build such a query as to run it.
"""

import json
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

from accounts.models import Membership
from assessments.models import Attempt, Test

M = TypeVar("M", bound=Model)


def _first(model: type[M], query: str, *values: Any) -> M | None:
    return next(iter(model._default_manager.raw(query, values)), None)


def _rows(query: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return cursor.fetchall()


def _is_id(number: int) -> bool:
    """SQLite fails on a larger one, instead of finding nothing."""
    return number < 2**63


def test_for(learner: Membership, test_id: int) -> Test | None:
    """One of their course, unless it is a draft."""
    query = "SELECT * FROM assessments_test WHERE id = %s AND course_id = %s AND opens_at IS NOT NULL"
    if test := _is_id(test_id) and _first(Test, query, test_id, learner.course_id):
        test.course = learner.course
    return test or None


def attempt_of(learner: Membership, attempt_id: int) -> Attempt | None:
    query = "SELECT * FROM assessments_attempt WHERE id = %s AND learner_id = %s"
    if attempt := _is_id(attempt_id) and _first(Attempt, query, attempt_id, learner.pk):
        attempt.learner = learner
        attempt.test = test_for(learner, attempt.test_id) or attempt.test
    return attempt or None


def latest_attempt(test: Test, learner: Membership) -> Attempt | None:
    query = "SELECT * FROM assessments_attempt WHERE test_id = %s AND learner_id = %s ORDER BY number DESC LIMIT 1"
    if attempt := _first(Attempt, query, test.pk, learner.pk):
        attempt.test, attempt.learner = test, learner
    return attempt


def attempt_to_save(attempt_id: int) -> Attempt | None:
    """Unless its learner has left the class."""
    query = """
        SELECT attempt.id, test_id, layout, started_at, deadline, closed_at
        FROM assessments_attempt AS attempt JOIN accounts_membership AS member ON member.id = learner_id
        WHERE attempt.id = %s AND is_active AND role = 'learner'
    """
    return _first(Attempt, query, attempt_id)


def insert(attempt: Attempt) -> None:
    """Unless its number is taken. It asks for no id, as SQLite would stay locked until Python had read that."""
    query = """
        INSERT INTO assessments_attempt
            (test_id, learner_id, number, layout, started_at, deadline, declines_research, timed_out, self_rating)
        VALUES (%s, %s, %s, %s, %s, %s, %s, FALSE, '') ON CONFLICT DO NOTHING
    """
    whose = attempt.test_id, attempt.learner_id, attempt.number
    times = map(connection.ops.adapt_datetimefield_value, (attempt.started_at, attempt.deadline))
    with connection.cursor() as cursor:
        cursor.execute(query, [*whose, json.dumps(attempt.layout), *times, attempt.declines_research])


def is_started(test: Test) -> bool:
    return bool(_rows("SELECT 1 FROM assessments_attempt WHERE test_id = %s LIMIT 1", test.pk))


def was_retimed(test: Test) -> bool:
    """Since it was read."""
    stored = _first(Test, "SELECT id, retimed_at FROM assessments_test WHERE id = %s", test.pk)
    return not stored or stored.retimed_at != test.retimed_at


def slots(test: Test) -> list[tuple[int, int, bool]]:
    """Each one's id, its version's, and whether it is fixed in place."""
    return _rows("SELECT id, version_id, is_fixed FROM assessments_slot WHERE test_id = %s ORDER BY position", test.pk)


def responses(attempt: Attempt) -> dict[int, tuple[Any, ...]]:
    """By slot."""
    query = """
        SELECT slot_id, kind, "option", sequence, reason, is_flagged, seconds
        FROM assessments_response WHERE attempt_id = %s
    """
    return {row[0]: row[1:] for row in _rows(query, attempt.pk)}
