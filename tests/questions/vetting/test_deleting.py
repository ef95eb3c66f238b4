from django.core.files.base import ContentFile

from analytics.uploads import importing
from analytics.uploads.choices import Choices
from assessments.practice import turns
from questions.bank import api as bank
from questions.ratings import api as ratings
from questions.ratings import rounds
from tests.factories import api_of, make_member, make_question, make_test, run_jobs
from tests.questions.pages import Tab


def used_questions(author):
    course = author.course
    practised, tested, rated, remarked, in_round, *uploaded = used = [make_question(course) for _ in range(7)]
    bank.set_for_practice(author, course.questions.filter(pk=practised.pk), True)
    turns.serve(make_member(course))
    make_test(course, [tested], opens_at=None)
    ratings.rate(make_member(course, "expert"), rated.version, 3)
    Tab(author, "edit", rated.pk).send(stem="Its earlier version was rated?", cosmetic="no")
    ratings.remark(make_member(course, "expert"), remarked.version, "Odd", is_fault=False)
    rounds.start(author, "Round", [in_round.pk])
    table = ContentFile(f"person,{uploaded[0].pk},{uploaded[1].pk}\na,1,0\nb,0,1\n".encode(), "marks.csv")
    importing.start_import(
        author, importing.receive(author, "Marks", {"responses": table}), Choices(questions="numbers")
    )
    run_jobs()
    return used


def test_only_what_nothing_has_used_is_deleted(author, course):
    used = used_questions(author)
    on_page, by_api, in_bulk, in_bulk_by_api = (make_question(course) for _ in range(4))
    Tab(author, "edit", on_page.pk).send(stem="Edited, and rated by its author?", rating=2)
    api, url = api_of(author), f"/api/courses/{course.pk}/questions/"

    Tab(author, "question", on_page.pk).send(delete="")
    assert api.delete(f"{url}{by_api.pk}/").status_code == 204
    Tab(author, "bank").send(delete="", question=[one.pk for one in (in_bulk, *used)])
    assert api.post(f"{url}delete/", {"questions": [one.pk for one in (in_bulk_by_api, *used)]}).status_code == 200

    assert {api.delete(f"{url}{one.pk}/").status_code for one in used} == {409}
    assert Tab(author, "question", used[0].pk).send(delete="").errors
    assert list(course.questions.order_by("pk")) == used


def test_deleting_is_refused_after_a_colleagues_edit_and_is_told_to_a_tab_left_open(author, course):
    question = make_question(course, status="draft")
    page, queue = Tab(author, "question", question.pk), Tab(author, "vet")
    Tab(make_member(course, "author"), "edit", question.pk).send(stem="Worth keeping?")

    assert page.send(delete="").errors and course.questions.exists()
    page.send(delete="")
    assert "deleted" in queue.send(status="approved").errors
