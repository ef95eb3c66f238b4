"""Shared without HTTPS, the server takes a password that opens keys only from its own computer."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.invitations import invite
from accounts.models import Invitation
from accounts.passwords import reset_path
from tests.factories import client_of, make_member, make_user

PASSWORD = "a long enough phrase"
AFAR = {"REMOTE_ADDR": "192.0.2.7"}


@pytest.fixture(autouse=True)
def shared(settings, db):
    settings.OWN_ADDRESSES, settings.SHARED = ["192.0.2.1"], True


def sign_in(user, password=PASSWORD, **request):
    return Client().post(
        reverse("accounts:sign_in"), {"username": user.username.upper(), "password": password}, **request
    )


@pytest.mark.parametrize("who", ["author", "may_create_courses", "is_administrator", "learner"])
def test_only_learners_sign_in_from_afar(course, who):
    user = make_member(course, who).user if who in ("author", "learner") else make_user(**{who: True})
    user.set_password(PASSWORD)
    user.save()

    right = sign_in(user, **AFAR)

    assert right.status_code == (302 if who == "learner" else 200)
    if who != "learner":
        assert right.context["form"].errors == sign_in(user, "wrong", **AFAR).context["form"].errors
    assert sign_in(user, secure=True, **AFAR).status_code == sign_in(user, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_nor_does_an_author_choose_a_password_from_afar(author, course):
    fields = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    for member, status in ((author, 403), (make_member(course), 302)):
        client = Client(**AFAR)
        assert client.post(client.get(reset_path(member.user)).url, fields).status_code == status
    assert client_of(author).get(reverse("accounts:change_password"), **AFAR).status_code == 403

    signing_up = {"name": "New", "username": "new", "password1": PASSWORD, "password2": PASSWORD}
    links = [invite(course, "author"), invite(), invite(administrator=True), invite(course, "expert")]
    assert [Client(**AFAR).post(link, signing_up).status_code for link in links] == [403, 403, 403, 302]
    assert Invitation.objects.count() == 3
