from importlib.resources import as_file, files

import pytest
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from ontologies.knowledge import load
from tests.factories import make_user
from workspace.demo import demo_username


def test_the_demos_ontology_is_large_and_consistent():
    with as_file(files("workspace.demo") / "dsa.ttl") as path:
        index = load([path])
    assert len(index.individuals) >= 150
    assert not index.contradictory


@pytest.mark.parametrize(
    ("is_demo", "address", "password", "admitted"),
    [
        (True, "127.0.0.1", None, True),
        (False, "127.0.0.1", None, False),
        (True, "192.0.2.7", None, False),
        (True, "127.0.0.1", "real", False),
    ],
)
def test_only_this_computer_signs_in_to_the_demo_without_a_password(
    client, course, settings, is_demo, address, password, admitted
):
    settings.DEMO = is_demo
    course.members.create(
        user=make_user(username=demo_username("author"), password=make_password(password)), role="author"
    )
    client.post(reverse("workspace:demo"), {"role": "author"}, REMOTE_ADDR=address)
    assert ("_auth_user_id" in client.session) == admitted
