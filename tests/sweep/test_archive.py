"""An archived course takes no change, and offers none."""

import re
from urllib.parse import urljoin

import pytest
from django.utils import timezone
from lxml import html

from accounts.models import Course
from tests.sweep.routes import ROUTES, Route

pytestmark = pytest.mark.django_db

WRITES = [route for route in ROUTES if route.method != "GET" and "$course" in route.address]
STILL_TAKEN = ["manage/", "people/$learner/erase/", "questions/export/", "tests/$exam/export/"]
DASHBOARD = re.compile(r"/results/(course|\$exam|uploaded|runs)/")
ONLY_FOR_CHANGING = re.compile(r"/(new|upload|import|generate|write|edit|vet|add|swap/\d+)/(\?|$)")

PAGES = [route for route in ROUTES if route.method == "GET" and route.address.startswith("/courses/$course/")]
# Dashboards and their files are slow to make, and have neither kind of button.
PAGES = [
    route for route in PAGES if not ONLY_FOR_CHANGING.search(route.address) and not DASHBOARD.search(route.address)
]


@pytest.fixture
def archived(site):
    Course.objects.filter(pk=site.things["course"]).update(archived_at=timezone.now())
    return site


def test_it_takes_no_write(archived):
    taken = [route.address for route in WRITES if archived.request(route.usual_visitor, route).status != 403]

    assert taken == [f"/courses/$course/{address}" for address in STILL_TAKEN]


@pytest.mark.sqlite_only
def test_what_is_marked_as_still_working_is_what_works(archived):
    marked, dead_ends = set(), set()
    for route in PAGES:
        if (reply := archived.request(route.usual_visitor, route)).is_html and reply.content:
            page = html.fromstring(reply.content)
            for button in page.find_class("even-if-archived"):
                action = button.get("formaction") or button.xpath("string(ancestor::form/@action)")
                marked.add(urljoin(archived.address(route), action).partition("?")[0])
            links = page.xpath("//a[contains(@class, 'button')][not(contains(@class, 'unless-archived'))]/@href")
            dead_ends |= {(route.address, link) for link in links if ONLY_FOR_CHANGING.search(link)}

    assert marked == {archived.address(route) for route in WRITES if route.address.endswith(tuple(STILL_TAKEN))}
    assert not dead_ends


def test_the_bank_shows_only_the_buttons_that_work(archived, draw, new_page):
    page, route = new_page(), Route("GET", "/courses/$course/questions/")
    draw(page, "author", route, archived.request("author", route))

    assert page.locator("main .button:visible:not(nav *)").all_inner_texts() == ["Experts’ ratings", "Filter", "Export"]
