import pytest

from accounts.models import Course
from workspace.courses import retiring
from workspace.housekeeping import tidy


def test_a_chore_that_fails_is_reported_and_does_not_hold_up_the_rest(author, monkeypatch):
    monkeypatch.setattr("analytics.runs.refreshing.start_due", lambda: 1 / 0)
    retiring.delete(author)

    with pytest.RaisesGroup(ZeroDivisionError):
        tidy()

    assert not Course.objects.exists()
