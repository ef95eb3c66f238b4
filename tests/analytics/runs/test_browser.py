import numpy as np
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from questions.models import Rating
from tests.analytics.classes import analyse, generated, predicted_test, sit
from tests.browsing import assert_accessible
from tests.factories import make_member, make_test, run_jobs

DIFFICULTY = np.linspace(-2, 2, 9)
MARKUP = '<a href="/">x</a> <b>%{y}</b> &lt;?'


def address(live_server, test, page):
    route = {"course_id": test.course_id, "test_id": test.pk, "page": page}
    return live_server.url + reverse("analytics:page", kwargs=route)


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_label(name).first.click()
    return download.value.path()


def test_an_open_dashboard_draws_new_results_and_keeps_markup_as_text(live_server, author, new_page):
    course = author.course
    test = make_test(course, [generated(course, b, MARKUP, similarity=b % 1) for b in DIFFICULTY.tolist()])
    page = new_page(author, color_scheme="dark")
    page.goto(address(live_server, test, "predictions"))
    run_jobs()
    expect(page.get_by_role("heading", name="No one has finished")).to_be_visible()

    sit(test, 54, DIFFICULTY)
    analyse(test)
    expect(page.locator(".chart .plot-container")).to_have_count(2)
    chart = page.locator(".chart").first
    expect(chart.locator(".scatterlayer .point")).to_have_count(9)
    assert_accessible(page)

    chart.scroll_into_view_if_needed()
    chart.locator(".scatterlayer .point").first.hover(force=True)
    expect(chart.locator(".hovertext")).to_contain_text(MARKUP)
    expect(chart.locator("a")).to_have_count(0)

    page.get_by_text("Figures for a paper").click()
    drawing = saved(page, "prediction, for a paper as SVG").read_text()
    assert "Measured difficulty (logits)" in drawing and ">9</text>" in drawing and "for a paper" not in drawing
    with Image.open(saved(page, "prediction as PNG")) as picture:
        assert (picture.width, picture.convert("RGB").getpixel((0, 0))) == (2400, (255, 255, 255))

    page.emulate_media(color_scheme="light")
    expect(chart.locator(".main-svg").first).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_report_works_by_itself_and_its_tables_sort_search_and_page(live_server, author, new_page, tmp_path):
    difficulty = np.linspace(-2, 2, 32)
    test = predicted_test(author.course, difficulty)
    sit(test, 54, difficulty)
    for expert in (make_member(author.course, "expert") for _ in range(2)):
        items = test.slots.values_list("version__item", flat=True)
        Rating.objects.bulk_create(Rating(item_id=item, rater=expert, value=1 + item * expert.pk % 5) for item in items)
    analyse(test)
    page = new_page(author)
    page.goto(address(live_server, test, "methods"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    download.value.save_as(tmp_path / "report.html")

    page = new_page(offline=True)
    page.goto((tmp_path / "report.html").as_uri())
    page.get_by_text("Discrimination, SKIP and INVALID").click()
    expect(page.locator(".chart .plot-container").nth(7)).to_be_attached()
    assert_accessible(page)
    table = page.locator(".data-table", has=page.get_by_role("heading", name="Classical statistics"))
    expect(table.get_by_role("status")).to_have_text("1–30 of 32")
    table.get_by_role("button", name="Correct").click()
    shares = [float(cell.get_attribute("data-value")) for cell in table.locator("tbody td:nth-child(4)").all()]
    assert shares == sorted(shares) and shares[0] < 0.3
    table.get_by_role("searchbox").fill("17. question")
    expect(table.locator("tbody tr")).to_have_count(1)
    table.locator("tbody a").click()
    expect(page.locator("#question-17 .plot-container").first).to_be_visible()
