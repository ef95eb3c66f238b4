import pytest
from django.urls import reverse

from assessments.assembly import building
from assessments.assembly.blueprints import Blueprint
from assessments.assembly.slots import question_ids
from assessments.models import Quota
from questions.bank.api import set_for_practice
from tests.assessments.practice.helpers import open_questions, practise
from tests.factories import client_of, make_author, make_member, make_question, make_test


def opened(course):
    return list(course.questions.filter(is_for_practice=True).order_by("pk"))


def test_an_author_opens_half_all_or_none_of_a_concept(author, course):
    rivers = [make_question(course, difficulty=value, concept="Rivers") for value in range(6)]
    make_question(course, concept="Rivers", status="draft")
    make_question(course, concept="Lakes")
    foreign = make_question(make_author("Other").course, concept="Rivers")

    def act(action):
        ticked = {"action": action, "concept": [rivers[0].concept_id, foreign.concept_id]}
        client_of(author).post(reverse("practice:opened", args=[course.pk]), ticked)
        return opened(course)

    assert act("half") == act("half") == rivers[1::2]
    assert act("open") == rivers and not opened(foreign.course)
    assert act("close") == []


def test_the_bank_opens_ticked_questions_and_lists_them(author, course):
    chosen, _ = make_question(course, "Chosen?"), make_question(course, "Left?")
    client, bank = client_of(author), reverse("questions:bank", args=[course.pk])
    client.post(bank, {"practice": "open", "question": chosen.pk})
    listed = client.get(bank, {"status": "practice"}).text
    assert opened(course) == [chosen] and "Chosen?" in listed and "Left?" not in listed


def test_the_author_is_told_what_a_test_holds_back(author, course):
    make_test(course, open_questions(author, [0, 0]), title="Finals")
    page = client_of(author).get(reverse("practice:opened", args=[course.pk])).text
    assert "2 of the open questions are held back" in page and "Finals" in page


def test_assembly_leaves_out_what_is_or_was_practised_unless_asked(author, course):
    open_questions(author, [0])
    practise(make_member(course), [True])
    set_for_practice(author, course.questions.all(), False)
    open_questions(author, [0])
    unseen = make_question(course)

    assert question_ids(building.build_test(course, "One", 10, {"medium": 1})) == [unseen.pk]
    with pytest.raises(building.ShortageError):
        building.build_test(course, "Two", 10, {"medium": 2})
    test = building.build(Blueprint(course, [Quota(level="medium", count=3)], uses_practice=True), "Three", 10)
    assert Blueprint.of(test).pool().count() == test.slots.count() == 3


def test_opening_a_tests_question_leaves_the_test_whole(author, course):
    make_question(course)
    test = building.build_test(course, "One", 10, {"medium": 1})
    set_for_practice(author, course.questions.all(), True)
    assert building.shortages(test) == []
