import html
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import invitations
from accounts.models import Invitation, User
from tests.browsing import PASSWORD
from tests.factories import client_of, make_author, make_member, make_user

pytestmark = pytest.mark.django_db


def sign_up(path, username="ada"):
    client = Client()
    return client, client.post(
        path, {"name": "Ada", "username": username, "password1": PASSWORD, "password2": PASSWORD}
    )


def sign_in(username, password=PASSWORD, **extra):
    return Client().post(reverse("accounts:sign_in"), {"username": username, "password": password}, **extra)


def with_password(user):
    user.set_password(PASSWORD)
    user.save()
    return user


def link_in(response):
    return html.unescape(re.search(r'readonly value="http://testserver([^"]+)"', response.text)[1])


def set_password_at(path, password):
    client = Client()
    form = client.get(path, follow=True)
    return client.post(form.request["PATH_INFO"], {"new_password1": password, "new_password2": password})


def test_the_first_link_makes_one_administrator_and_is_then_spent():
    stale, path = invitations.invite_first_administrator(), invitations.invite_first_administrator()
    assert sign_up(stale)[1].status_code == 404

    client, _ = sign_up(path)

    assert client.get(reverse("accounts:users")).status_code == 200
    assert sign_up(path, "second")[1].status_code == 404
    assert invitations.invite_first_administrator() is None
    assert list(User.objects.values_list("username", "is_administrator")) == [("ada", True)]


def test_an_invitation_gives_its_role_and_no_right_to_create_courses(author):
    path = link_in(client_of(author).post(reverse("accounts:people", args=[author.course_id]), {"role": "researcher"}))
    assert path.split("/")[2] not in str(list(Invitation.objects.values()))

    client, _ = sign_up(path)

    assert author.course.members.get(user__username="ada").role == "researcher"
    assert client.get(reverse("workspace:new_course")).status_code == 403


def test_an_author_who_tries_their_own_invitation_does_not_spend_it(author):
    path = invitations.invite(author.course, "expert")
    assert "in this course already" in client_of(author).post(path).text
    author.refresh_from_db()
    assert author.role == "author"
    assert sign_up(path)[1].status_code == 302


def test_an_expired_invitation_admits_no_one(course):
    path = invitations.invite(course, "author")
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert sign_up(path)[1].status_code == 404


def test_usernames_ignore_case_and_a_taken_one_leaves_the_link_unspent(course):
    sign_up(invitations.invite(course, "learner"), " Ada@Example.org")
    assert sign_in("ADA@example.ORG").status_code == 302

    path = invitations.invite(course, "learner")
    assert "That username is taken" in sign_up(path, "ada@example.org")[1].text
    assert sign_up(path, "other")[1].status_code == 302


def test_wrong_passwords_lock_out_one_name_at_one_address():
    victim, classmate = with_password(make_user(username="victim")), with_password(make_user())
    for spelling in ("victim", "Victim", "VICTIM", "victiM", "vIctim"):
        sign_in(spelling, "wrong")

    assert sign_in(victim.username).status_code == 429
    assert sign_in(classmate.username).status_code == 302
    assert sign_in(victim.username, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_changing_a_password_signs_out_other_devices():
    user = with_password(make_user())
    here, elsewhere = client_of(user), client_of(user)
    new = {"old_password": PASSWORD, "new_password1": "another long one", "new_password2": "another long one"}

    here.post(reverse("accounts:change_password"), new)

    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)
    assert sign_in(user.username, "another long one").status_code == 302


def test_an_authors_link_resets_a_locked_out_learners_password_once(author):
    learner = make_member(author.course)
    for _ in range(5):
        sign_in(learner.user.username, "wrong")
    path = link_in(client_of(author).post(reverse("accounts:reset_learner", args=[author.course_id, learner.pk])))

    set_password_at(path, "first new password")

    assert "no longer works" in set_password_at(path, "second new password").text
    assert sign_in(learner.user.username, "first new password").status_code == 302


def test_an_author_cannot_take_over_an_account_that_reaches_further(author):
    learner = make_member(author.course)
    reset = reverse("accounts:reset_learner", args=[author.course_id, learner.pk])
    made_earlier = link_in(client_of(author).post(reset))

    make_author("Other").course.members.create(user=learner.user, role="expert")

    assert client_of(author).post(reset).status_code == 403
    assert "no longer works" in set_password_at(made_earlier, "a stolen account").text


def test_the_administrator_resets_anyone_and_cannot_step_down(author):
    administrator = make_user(is_administrator=True)
    client = client_of(administrator)

    set_password_at(link_in(client.post(reverse("accounts:reset_user", args=[author.user_id]))), PASSWORD)
    client.post(reverse("accounts:user", args=[administrator.pk]), {"may_create_courses": "on"})

    assert sign_in(author.user.username).status_code == 302
    administrator.refresh_from_db()
    assert (administrator.is_administrator, administrator.may_create_courses) == (True, True)
    assert client.get(reverse("workspace:course", args=[author.course_id])).status_code == 404


def test_pages_carry_a_strict_content_security_policy(client):
    policy = client.get(reverse("accounts:sign_in")).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_learner_who_types_the_address_on_their_slip_lands_on_their_tests(course):
    learner = with_password(make_member(course).user)
    credentials = {"username": learner.username, "password": PASSWORD}
    client = Client()

    asked = client.get("/").url
    assert client.post(asked, credentials).url == reverse("assessments:mine", args=[course.pk])
    assert Client().post(reverse("accounts:sign_in"), credentials | {"next": "/join/"}).url == "/join/"


def test_the_sign_in_page_says_how_to_make_the_first_account(client):
    assert "no accounts yet" in client.get(reverse("accounts:sign_in")).text
    sign_up(invitations.invite_first_administrator())
    assert "no accounts yet" not in client.get(reverse("accounts:sign_in")).text
