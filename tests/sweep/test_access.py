"""Every route, as every visitor, against addresses/."""

import re
from string import Template

import pytest
from django.urls import get_resolver, resolve, reverse
from django.utils import timezone

from questions.models import Version
from tests.sweep.furnishing import COACHED, STAFF, UNCOACHED, UPLOADED, WITHHELD
from tests.sweep.planted import ELSEWHERE
from tests.sweep.routes import LEARNERS, MEMBERS, ROUTES, VISITORS

pytestmark = pytest.mark.django_db

# These $names are not a course's own rows: a link or a code works for whoever has it.
NOT_IDS = {"course", "text", "entity", "is_a", "item", "account", "invitation_token", "reset_token", "save_token"}
NOT_IDS |= {"code", "closed_code"}
# A row that has gone is no surprise here, so these lead back to the list.
LEAD_BACK = ("/invitations/$invitation/withdraw/", "/rate/$round/")
SEEN_ONLY_BY = {
    COACHED: {"author", "coach", "learner", "administrator"},
    UNCOACHED: {"author", "sitter", "administrator"},
    UPLOADED: {"author"},
    WITHHELD: {"author"},
    ELSEWHERE: {"outsider", "administrator"},
}


def patterns(resolver, start=""):
    for entry in resolver.url_patterns:
        pattern = start + str(entry.pattern).removeprefix("^")
        yield from patterns(entry, pattern) if hasattr(entry, "url_patterns") else [(pattern, entry.callback)]


def test_the_table_has_every_route(site):
    listed = {(resolve(site.address(route).partition("?")[0]).route, route.method.lower()) for route in ROUTES}
    missing = []
    for pattern, view in patterns(get_resolver()):
        # A page does not say which methods it takes.
        wanted = set(getattr(view, "actions", ())) - {"head"}
        methods = {method for known, method in listed if known == pattern}
        if not methods or wanted - methods:
            missing.append((pattern, wanted))
    assert not missing, "Add these to addresses/"


def outcome(reply):
    if reply.status == 401 or reply.headers.get("Location", "").startswith(f"{reverse('accounts:sign_in')}?next="):
        return "sign in"
    return {403: "forbidden", 404: "not found"}.get(reply.status, reply.status)


def expected(visitor, route):
    if visitor in route.allowed:
        # A write may be turned down for what it sends.
        return {200, 302} if route.method == "GET" else {200, 201, 202, 204, 302, 400}
    if visitor == "signed-out" and route.allowed:
        return {"sign in"}
    return {"not found"} if visitor not in MEMBERS and "$course" in route.address else {"forbidden", "not found"}


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_only_those_in_the_table_get_in(site, route):
    replies = {visitor: site.visit(visitor, route) for visitor in VISITORS}

    assert not {who: outcome(reply) for who, reply in replies.items() if outcome(reply) not in expected(who, route)}
    assert not {who: reply.writes for who, reply in replies.items() if reply.writes and who not in route.allowed}


def test_another_courses_ids_lead_nowhere(site, courses):
    reached = {}
    for route in ROUTES:
        for name in set(Template(route.address).get_identifiers()) - NOT_IDS:
            reply = site.request(route.usual_visitor, route, **{name: courses.other_things[name]})
            leads_back = route.address.endswith(LEAD_BACK) and reply.status == 302
            if (reply.status != 404 and not leads_back) or ELSEWHERE in reply.text:
                reached[str(route), name] = reply.status
    assert not reached


def test_another_courses_ids_are_not_taken_in_a_write(site, courses):
    """Whatever the answer is, it must be the one that an id of nothing gets."""
    taken = []
    for route in (route for route in ROUTES if route.method != "GET"):
        for name in set(Template(route.body).get_identifiers()) - NOT_IDS:
            foreign, unknown = (
                site.request(route.usual_visitor, route, **{name: pk}) for pk in (courses.other_things[name], 10**9)
            )
            if (foreign.status, len(foreign.writes)) != (unknown.status, len(unknown.writes)):
                taken.append((str(route), name))
    assert not taken


@pytest.mark.parametrize("word", SEEN_ONLY_BY)
def test_what_is_private_shows_only_to_those_it_is_for(site, word):
    shown = {(who, str(route)) for route in ROUTES for who in VISITORS if word in site.visit(who, route).text.lower()}

    assert shown
    assert not {(who, route) for who, route in shown if who not in SEEN_ONLY_BY[word]}


def test_a_researcher_sees_no_name_but_their_own(site):
    names = re.compile("|".join([COACHED, UNCOACHED, UPLOADED, STAFF]), re.IGNORECASE)
    replies = list(site.everything_for("researcher"))

    assert any("table=" in route.address and reply.status == 200 for route, reply in replies)
    assert not [str(route) for route, reply in replies if names.search(reply.text)]


def test_a_learner_is_sent_the_same_whatever_the_withheld_keys_are(site, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    tokens = re.compile(rb'\w{64}|"token": "[^"]*"')
    asked = [
        (who, route) for who in LEARNERS for route in ROUTES if route.method == "GET" and "$course" in route.address
    ]
    asked = [(who, route) for who, route in asked if who in route.allowed]

    def changed_by_other_keys(test):
        before = [tokens.sub(b"", site.request(*each).content) for each in asked]
        assert Version.objects.filter(slots__test=site.things[test]).update(key=3)
        after = [tokens.sub(b"", site.request(*each).content) for each in asked]
        return {(who, str(route)) for (who, route), old, new in zip(asked, before, after, strict=True) if old != new}

    assert not changed_by_other_keys("quiz")
    assert ("learner", "GET /courses/$course/attempts/$released_attempt/finished/") in changed_by_other_keys("exam")
