"""The queries that every learner of a class makes at the same moment, in SQL for speed."""

import json
from typing import Any

from django.db import connection

from accounts.models import Membership
from assessments.models import Attempt, Test
from config.rows import fetch, first


def test_for(learner: Membership, test_id: int) -> Test | None:
    """One of their course, unless it is a draft."""
    if test := first(Test, "id = %s AND course_id = %s AND opens_at IS NOT NULL", test_id, learner.course_id):
        test.course = learner.course
    return test


def attempt_of(learner: Membership, attempt_id: int) -> Attempt | None:
    if attempt := first(Attempt, "id = %s AND learner_id = %s", attempt_id, learner.pk):
        attempt.learner, attempt.test = learner, test_for(learner, attempt.test_id) or attempt.test
    return attempt


def latest_attempt(test: Test, learner: Membership) -> Attempt | None:
    if attempt := first(Attempt, "test_id = %s AND learner_id = %s ORDER BY number DESC", test.pk, learner.pk):
        attempt.test, attempt.learner = test, learner
    return attempt


def attempt_to_save(attempt_id: int) -> Attempt | None:
    """Unless its learner has left the class."""
    is_in_class = "SELECT 1 FROM accounts_membership WHERE id = learner_id AND is_active AND role = 'learner'"
    return first(Attempt, f"id = %s AND EXISTS ({is_in_class})", attempt_id)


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
    return bool(fetch("SELECT 1 FROM assessments_attempt WHERE test_id = %s LIMIT 1", test.pk))


def was_retimed(test: Test) -> bool:
    """Since it was read."""
    retimed_at = connection.ops.adapt_datetimefield_value(test.retimed_at)
    query = "SELECT 1 FROM assessments_test WHERE id = %s AND (retimed_at IS NULL OR retimed_at = %s)"
    return not fetch(query, test.pk, retimed_at)


def slots(test: Test) -> list[tuple[int, int, bool]]:
    """Each one's id, its version's, and whether it is fixed in place."""
    return fetch("SELECT id, version_id, is_fixed FROM assessments_slot WHERE test_id = %s ORDER BY position", test.pk)


def responses(attempt: Attempt) -> dict[int, tuple[Any, ...]]:
    """By slot."""
    query = """
        SELECT slot_id, kind, "option", sequence, reason, is_flagged, seconds
        FROM assessments_response WHERE attempt_id = %s
    """
    return {row[0]: row[1:] for row in fetch(query, attempt.pk)}
