"""From an ontology to a difficulty report, in a real browser, against `ontoquiz serve` and its real workers."""

import re
from importlib.resources import files

from playwright.sync_api import expect

from tests.browsing import sign_up
from tests.services import Server

ONTOLOGY = files("workspace.demo") / "dsa.ttl"
EACH_LEVEL = 2


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def go_to(page, tab):
    page.get_by_role("navigation", name="Course").get_by_role("link", name=tab).click()


def upload(page, content):
    go_to(page, "Overview")
    click(page, "Upload a source")
    page.get_by_label("Files").set_input_files({"name": "dsa.ttl", "mimeType": "text/turtle", "buffer": content})
    click(page, "Upload")


def take_test(page, link, number):
    sign_up(page, link, f"Learner {number}", f"learner{number}")
    click(page, "Start the test")
    for position in range(3 * EACH_LEVEL):
        choices = page.get_by_role("radio")
        expect(choices).to_have_count(5)
        choices.nth((number + position) % 5).check()
        expect(page.locator("#saved")).to_have_text("All answers saved")
        click(page, "Next")
    click(page, "Submit my answers")
    page.get_by_role("radio").nth(number % 3).check()
    page.get_by_label("Your grade").fill(str((9, 7, 5)[number % 3]))
    click(page, "Send")
    expect(page.get_by_text("Your results will be here after the test closes")).to_be_visible()


def test_the_whole_loop(tmp_path, new_page):
    with Server(tmp_path) as server:
        page = new_page()
        sign_up(page, server.administrator_link, "Author", "author")
        click(page, "Create a course")
        page.get_by_label("Course name").fill("Algorithms")
        click(page, "Create the course")

        # 1. A file that is cut short is refused with its place, and the whole one is read.
        whole = ONTOLOGY.read_bytes()
        upload(page, whole[: whole.index(b'"', 9000) + 3])
        expect(page.get_by_role("alert")).to_contain_text(re.compile(r"dsa\.ttl, line \d+"))
        upload(page, whole)

        # 2. Questions, each with its facts and its scores.
        page.get_by_label("How many").fill("30")
        click(page, "Generate")
        expect(page.get_by_text("30 new questions")).to_be_visible()
        page.get_by_role("list", name="Questions").get_by_role("link").first.click()
        expect(page.get_by_role("heading", name="The facts behind it")).to_be_visible()
        expect(page.get_by_role("heading", name="How its published score is made up")).to_be_visible()

        # 3. Edit, with flaws shown as they are typed; approve and reject; build a test.
        click(page, "Edit")
        page.get_by_label("Stem").fill("Which of these is NOT a good question?")
        expect(page.get_by_text(re.compile("negative", re.IGNORECASE))).to_be_visible()
        click(page, "Save")
        click(page, "Reject")
        click(page, "Badly worded")
        go_to(page, "Questions")
        page.get_by_label("Status").select_option("draft")
        click(page, "Filter")
        page.get_by_label("Tick all on this page").check()
        click(page, "Approve ticked")
        expect(page.get_by_text("29 approved, 0 to vet and 1 rejected")).to_be_visible()
        go_to(page, "Tests")
        click(page, "Build a test")
        page.get_by_label("Title").fill("Mid-term")
        for level in ("Low", "Medium", "High"):
            page.get_by_label(level, exact=True).fill(str(EACH_LEVEL))
        click(page, "Build the test")
        click(page, "Rules and times")
        page.get_by_label("Also ask for their course grade").check()
        click(page, "Save")
        click(page, "Open the test")
        link = page.get_by_label("Link for learners").input_value()
        click(page, "See the results")

        # 4. Learners join by the link.
        for number in range(6):
            take_test(new_page(), link, number)

        # 5. A worker analyses their answers, and the dashboard, left open, draws itself.
        expect(page.get_by_role("heading", name="Marks", exact=True)).to_be_visible(timeout=90_000)
        page.get_by_role("navigation", name="Analysis").get_by_role("link", name="Predicted against actual").click()
        expect(page.get_by_role("heading", name="Predicted against actual difficulty")).to_be_visible(timeout=90_000)
        expect(page.locator(".js-plotly-plot .point").first).to_be_visible()
        assert "Traceback" not in server.output
