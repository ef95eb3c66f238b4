import re

import numpy as np
from django.urls import reverse
from playwright.sync_api import expect

from assessments.models import Turn
from tests.assessments.practice.helpers import close, practise
from tests.browsing import assert_accessible
from tests.factories import make_member, make_question, make_test, take

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()


def proficiency(page):
    return float(re.search(r"[\d.]+", page.get_by_role("heading", name="Overall proficiency").inner_text())[0])


def answer_by_keyboard(page, text):
    expect(page.get_by_role("radio").first).to_be_focused()
    page.keyboard.press(str(page.locator(".choice").all_inner_texts().index(text) + 1))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()


def test_practising_changes_the_learners_the_coachs_and_the_authors_reports(author, course, live_server, new_page):
    learner, coach = make_member(course, name="Learner One"), make_member(course, "coach", "Coach One")
    classmates = [make_member(course) for _ in range(2)]
    exam = make_test(course, [make_question(course, concept="Rivers") for _ in range(8)], asks_closing_questions=False)
    for member in (learner, *classmates):
        take(exam, [1, 2, 2, 2, 2, 2, 2, 2], member)
    close(exam)
    for difficulty in np.linspace(-1, 1, 10):
        make_question(course, concept="Lakes", difficulty=difficulty, explanation="Lakes are still.")
    authors, coachs, learners = new_page(author), new_page(coach), new_page(learner, **PHONE)
    home = live_server.url + reverse("workspace:course", args=[course.pk])

    authors.goto(home)
    tab(authors, "Practice")
    authors.get_by_role("checkbox", name="Lakes").check()
    authors.once("dialog", lambda dialog: dialog.accept())
    authors.get_by_role("button", name="Open all").click()
    expect(authors.get_by_text("Newly opened for practice: 10.")).to_be_visible()
    tab(authors, "Progress")
    expect(authors.locator(".heat-map tbody th")).to_have_text(["Rivers"])
    tab(authors, "Coaches")
    authors.get_by_role("link", name="Assign coaches").click()
    authors.get_by_label("Tick all on this page").check()
    authors.get_by_label("Coach", exact=False).last.select_option(label="Coach One")
    authors.get_by_role("button", name="Assign").click()
    expect(authors.get_by_text("The coaching of 3 learners is saved.")).to_be_visible()
    assert_accessible(authors)
    authors.get_by_role("link", name="See the coaches’ report").click()
    expect(authors.get_by_role("row", name="Coach One")).to_contain_text("Too few to say")
    coachs.goto(home)
    expect(coachs.get_by_role("row", name="Learner One")).to_contain_text("Too few answers yet")

    learners.goto(home)
    tab(learners, "Progress")
    before = proficiency(learners)
    learners.get_by_role("button", name="Practise Lakes").dblclick()
    expect(learners.get_by_role("radio").first).to_be_focused()
    assert_accessible(learners)
    answer_by_keyboard(learners, "Wrong")
    expect(learners.locator("#verdict")).to_contain_text("Lakes are still.")
    assert_accessible(learners)
    for number in range(7):
        learners.keyboard.press("Enter")
        expect(learners.get_by_role("button", name="Check")).to_be_visible()
        expect(learners.get_by_text("You missed this before")).to_have_count(int(number == 4))
        answer_by_keyboard(learners, "Right")
    assert Turn.objects.count() == Turn.objects.filter(seconds__gt=0).count() == 8

    learners.get_by_role("link", name="See your progress").click()
    assert proficiency(learners) > before + 0.5
    expect(learners.get_by_role("row", name="Lakes")).to_be_visible()
    expect(learners.locator(".chart .point")).to_have_count(8)
    assert learners.evaluate("document.documentElement.scrollWidth") <= 360
    for classmate in classmates:
        practise(classmate, [True] * 7)
    coachs.reload()
    expect(coachs.get_by_role("row", name="Learner One").locator(".risen")).to_be_visible()
    expect(coachs.get_by_role("heading", name="Proficiency has risen")).to_be_visible()
    authors.reload()
    expect(authors.get_by_role("row", name="Coach One")).to_contain_text("Small group")
    expect(authors.locator(".chart .point")).to_have_count(1)
    tab(authors, "Concepts")
    expect(authors.get_by_role("row", name="Lakes")).to_contain_text("%")
    for page in (learners, coachs, authors):
        assert_accessible(page)
