import numpy as np
from django.urls import reverse
from playwright.sync_api import expect

from tests.analytics.classes import analyse, generated, sit
from tests.browsing import assert_accessible
from tests.factories import make_test

DIFFICULTY = np.linspace(-2, 2, 9)
MARKUP = '<a href="/">x</a> <b>%{y}</b> &lt;?'


def test_an_open_dashboard_draws_new_results_and_keeps_markup_as_text(live_server, author, new_page):
    test = make_test(
        author.course, [generated(author.course, b, MARKUP, similarity=b % 1) for b in DIFFICULTY.tolist()]
    )
    page = new_page(author)
    page.goto(live_server.url + reverse("analytics:test", args=[test.course_id, test.pk]))
    expect(page.get_by_role("heading", name="No one has finished")).to_be_visible()

    sit(test, 54, DIFFICULTY)
    analyse(test)
    expect(page.locator(".chart .plot-container")).to_have_count(4)
    chart = page.locator(".chart").first
    expect(chart.locator(".scatterlayer .point")).to_have_count(9)
    assert_accessible(page)

    chart.scroll_into_view_if_needed()
    chart.locator(".scatterlayer .point").first.hover(force=True)
    expect(chart.locator(".hovertext")).to_contain_text(MARKUP)
    expect(chart.locator("a")).to_have_count(0)

    page.emulate_media(color_scheme="dark")
    surface = page.locator(".finding").evaluate("card => getComputedStyle(card).backgroundColor")
    expect(chart.locator(".main-svg").first).to_have_css("background-color", surface)
