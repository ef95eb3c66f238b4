from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.core.management import call_command

from analytics.studies import preset
from tests.sweep.drawing import Easel
from tests.sweep.furnishing import furnish, small_course
from tests.sweep.planted import ELSEWHERE, PLANTED
from tests.sweep.visiting import Site


@pytest.fixture(scope="package")
def courses(request, django_db_setup, django_db_blocker):
    """Built once and committed. Each test's own transaction undoes what it changes."""

    @request.addfinalizer
    def clear_away():
        """Also after a build that failed half-way, whose rows would make other tests fail."""
        with django_db_blocker.unblock():
            call_command("flush", interactive=False)

    with django_db_blocker.unblock(), patch.multiple(preset, MOST_COUNTED=20, OFFERED_EACH_LEVEL=2, FEWEST_LEVELS=1):
        other_users, other_things = furnish(*small_course(ELSEWHERE), ELSEWHERE)
        users, things = furnish(*small_course(PLANTED), PLANTED)
        users["outsider"] = other_users["author"]
        return SimpleNamespace(site=Site(users, things), other_things=other_things)


@pytest.fixture
def site(courses, db):
    return courses.site


@pytest.fixture
def draw(site):
    with Easel(site) as easel:
        yield easel.draw
