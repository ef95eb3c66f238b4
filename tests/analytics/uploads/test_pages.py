from django.urls import reverse
from playwright.sync_api import expect

from questions.models import Question
from tests.browsing import assert_accessible
from tests.factories import make_question, run_jobs


def csv(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def test_an_author_uploads_previews_and_imports(live_server, author, new_page):
    for number in range(3):
        question = make_question(author.course, f"Which river is <b>number</b> {number}?")
        Question.objects.filter(pk=question.pk).update(external_id=f"r{number}")
    page = new_page(author)
    page.goto(live_server.url + reverse("analytics:uploads", args=[author.course_id]))
    assert_accessible(page)
    responses = (
        f"person,r0,r1,r2,<i>\n{author.course.members.create(role='learner').pseudonym},A,B,A,A\nbo,C,A,SKIP,B\n"
    )
    page.get_by_label("Responses", exact=True).set_input_files(csv("midterm.csv", responses))
    page.get_by_label("Persons (optional)").set_input_files(csv("persons.csv", "person,sex\nbo,f\ndee,m\n"))
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Change how the file is read").click()
    page.get_by_label("Column of groups").select_option("sex")
    page.get_by_role("button", name="Preview again").click()
    expect(page.get_by_text("Groups: “f” (1).")).to_be_visible()
    expect(page.get_by_role("rowheader", name="<i>")).to_be_visible()
    assert_accessible(page)

    page.get_by_label("Yes: count only").check()
    page.get_by_role("button", name="Import 6 responses").click()
    page.wait_for_url("**/jobs/**")
    run_jobs()
    page.wait_for_url("**/uploaded/**")
    page.goto(live_server.url + author.course.response_uploads.get().get_absolute_url())
    expect(page.get_by_role("heading", name="Not in the calibration")).to_be_visible()
    assert_accessible(page)
