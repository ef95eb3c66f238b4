"""An author vets and assembles, and an expert rates, in a real browser and by keyboard alone."""

import io
from collections import Counter

from django.conf import settings
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from assessments.assembly import slots
from assessments.models import Attempt
from questions.bank.swapping import suggestions
from questions.models import Item
from questions.vetting import queue
from tests.browsing import assert_accessible
from tests.factories import client_of, make_author, make_member, make_question, run_jobs
from tests.questions.generated import generate

MOST_TABS = 200


def tab_to(page, control):
    control.wait_for()
    element = control.element_handle()
    for _ in range(MOST_TABS):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def use(page, role, name):
    tab_to(page, page.get_by_role(role, name=name, exact=True).first)
    page.keyboard.press("Enter")


def press(page, key):
    """A key that replaces the page's content."""
    shown = page.locator("#content").element_handle()
    page.keyboard.press(key)
    page.wait_for_function("shown => !shown.isConnected", arg=shown)


def choose_in_dialog(page, opening_key, choice):
    page.keyboard.press(opening_key)
    expect(page.locator("dialog[open] .choice").first).to_be_visible()
    press(page, choice)


def vet(page, course):
    def in_view():
        return course.questions.get(pk=page.locator("[name=question]").input_value())

    expect(page.get_by_text("200 left")).to_be_visible()
    page.evaluate("window.neverReloaded = true")
    assert_accessible(page)
    first = in_view()
    choose_in_dialog(page, "r", "2")
    assert (course.questions.get(status="rejected"), course.questions.get(pk=first.pk).reject_reason) == (
        first,
        "wording",
    )
    press(page, "u")
    assert (in_view(), in_view().status) == (first, "draft")

    choose_in_dialog(page, "l", "1")
    assert course.questions.filter(status="rejected").count() > 1
    press(page, "u")
    expect(page.get_by_text("200 left")).to_be_visible()

    while not (offers := suggestions(in_view().version)):
        press(page, "j")
    choose_in_dialog(page, "s", "1")
    assert offers[0].text in in_view().version.texts

    while not in_view().version.stem.startswith("Which algorithm") or in_view().version.number > 1:
        press(page, "j")
    mended = in_view()
    page.keyboard.press("m")
    expect(page.locator("dialog[open] .choice[data-key=t]")).to_contain_text("Which algorithm")
    expect(page.locator("dialog[open] .choice[data-key='1']")).to_contain_text("Class")
    assert_accessible(page)
    page.keyboard.press("1")
    expect(page.get_by_label("Name in questions")).to_be_focused()
    page.keyboard.type("gadget\n")
    expect(page.get_by_role("heading", name="Updating the drafts")).to_be_visible()
    run_jobs()
    expect(page.locator("#in-view")).to_contain_text("gadget")
    assert in_view() == mended
    page.evaluate("window.neverReloaded = true")

    press(page, "e")
    page.keyboard.press("Control+Home")
    page.keyboard.type("Recall: ")
    expect(page.locator("#preview")).to_contain_text("Recall: ")
    assert_accessible(page)
    press(page, "Control+Enter")
    assert in_view().version.stem.startswith("Recall: ")

    while min(queue.tally(course).values()) < 10:
        press(page, "a")
    assert page.evaluate("window.neverReloaded")


def assemble(page, course):
    page.keyboard.press("t")
    tab_to(page, page.get_by_label("Title"))
    page.keyboard.type("Mid-term\n")
    expect(page.get_by_role("heading", name="What to expect")).to_be_visible()
    assert_accessible(page)
    test = course.tests.get()
    assert Counter(slot.version.item.level for slot in test.slots.all()) == {"low": 8, "medium": 8, "high": 8}
    first, second, *_ = slots.question_ids(test)

    tab_to(page, page.get_by_role("button", name="Pin number 1", exact=True))
    press(page, "Enter")
    tab_to(page, page.get_by_role("button", name="Move number 1 down"))
    press(page, "Enter")
    press(page, "Enter")
    assert test.slots.get(is_pinned=True, position=3).version.question_id == first
    use(page, "link", "Swap number 1")
    use(page, "button", "Use this one")
    expect(page.get_by_text("The question is in the test, as number 1")).to_be_visible()
    assert second not in slots.question_ids(test)

    use(page, "link", "Preview as a learner")
    tab_to(page, page.get_by_role("radio").first)
    page.keyboard.press("Space")
    expect(page.get_by_role("heading", name="1 of 24 answered")).to_be_visible()
    expect(page.locator("#saved")).to_have_text("All answers saved")
    use(page, "link", "Leave the preview")
    assert not Attempt.objects.exists() and not Item.objects.exclude(first_served_at=None).exists()


def start_round(page):
    use(page, "link", "Questions")
    use(page, "link", "Experts’ ratings")
    use(page, "link", "Start a round")
    tab_to(page, page.get_by_label("Title"))
    page.keyboard.type("First look")
    page.keyboard.press("Tab")
    page.keyboard.type("3\n")
    expect(page.get_by_text("0 of 3", exact=True)).to_be_visible()


def rate(page):
    use(page, "link", "Start rating")
    expect(page.get_by_text("Question 1 of 3")).to_be_visible()
    assert_accessible(page)
    press(page, "4")
    page.keyboard.type("fc2 options are right")
    page.keyboard.press("Escape")
    press(page, "0")
    use(page, "button", "Stop for now: your ratings are saved")
    use(page, "link", "Carry on")
    expect(page.get_by_text("Question 3 of 3")).to_be_visible()
    press(page, "2")
    expect(page.get_by_text("You have finished")).to_be_visible()


def test_vetting_assembling_and_rating_by_keyboard_alone(live_server, new_page):
    author = make_author()
    course, expert = author.course, make_member(author.course, "expert")
    generate(author, 200)
    page, experts_page = new_page(author), new_page(expert)
    home = live_server.url + reverse("workspace:course", args=[course.pk])

    page.goto(home)
    use(page, "link", "Vet the drafts")
    vet(page, course)
    assemble(page, course)
    start_round(page)
    experts_page.goto(home)
    rate(experts_page)

    assert sorted(expert.ratings.values_list("value", flat=True)) == [2, 4]
    page.reload()
    expect(page.get_by_text("3 of 3")).to_be_visible()
    expect(page.get_by_text("2 options are right")).to_be_visible()
    assert_accessible(page)


def test_typing_a_question_with_a_picture_and_tagging_it(live_server, new_page):
    author, picture = make_author(), io.BytesIO()
    Image.new("RGB", (40, 20), "teal").save(picture, "PNG")
    page = new_page(author)
    page.goto(live_server.url + reverse("questions:write", args=[author.course_id]))

    page.get_by_label("True or false").check()
    page.get_by_label("Stem").fill("Its area is $2x^2$. ")
    page.get_by_label("Add a picture").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(page.get_by_text("The picture is in")).to_be_visible()
    page.keyboard.type("A rectangle")
    expect(page.locator("#preview").get_by_alt_text("A rectangle")).to_have_js_property("naturalWidth", 40)
    expect(page.locator("#preview math")).to_be_visible()
    page.get_by_label("True", exact=True).check()
    page.get_by_role("button", name="Save as a draft").click()

    # With the shortcuts off, a letter decides nothing; and Enter in a dialog means the dialog's own button.
    page.get_by_label("Single-key shortcuts").uncheck()
    page.keyboard.press("a")
    page.get_by_role("main").get_by_role("link", name="Questions").click()
    page.get_by_label("Tick all on this page").check()
    page.keyboard.press("Enter")
    assert_accessible(page)
    page.get_by_role("button", name="Tag…").click()
    page.keyboard.type("geometry\n")

    expect(page.get_by_text("Tagged 1 question.")).to_be_visible()
    question = author.course.questions.get()
    assert (question.status, question.tags.get().name, question.version.is_true_false) == ("draft", "geometry", True)


def test_typed_text_outlasts_escape_the_end_of_the_session_and_back(live_server, new_page):
    author = make_author()
    course, page = author.course, new_page(author)
    make_question(course, status="draft")
    page.goto(live_server.url + reverse("questions:vet", args=[course.pk]))
    press(page, "e")
    page.get_by_label("Stem").fill("Typed with care?")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")  # Playwright declines the browser's question.

    page.context.clear_cookies()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Sign in, in a new tab")).to_be_visible()
    expect(page.get_by_label("Stem")).to_have_value("Typed with care?")
    session = client_of(author).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": "http://localhost"}])
    press(page, "Control+Enter")
    assert course.questions.get().version.stem == "Typed with care?"

    page.goto(live_server.url + reverse("questions:write", args=[course.pk]))
    page.get_by_label("True or false").check()
    page.get_by_label("True", exact=True).check()
    for stem, button in [("Frist", "Save and approve"), ("First", "Save")]:
        page.get_by_label("Stem").fill(stem)
        page.get_by_role("button", name=button, exact=True).click()
        page.get_by_role("heading", name="Approved").wait_for()
        page.go_back()
    assert list(course.questions.order_by("pk").values_list("current__stem", flat=True))[1:] == ["First"]
