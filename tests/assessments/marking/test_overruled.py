"""A key that a re-marking has overruled is ticked, drawn, printed and exported nowhere."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from assessments.assembly import slots
from assessments.assembly.blueprints import Blueprint
from assessments.marking import remarking
from assessments.marking.remarking import Decision
from config.errors import InputError
from questions.bank import editing
from questions.bank.editing import Content
from tests.factories import client_of, make_question, make_test, take


@pytest.fixture
def slot(course):
    question = make_question(course, "Which is longest?", ("Rhine", "Nile", "Seine"), explanation="The Rhine is.")
    test = make_test(course, [question, make_question(course)], results="never")
    take(test, [2, 1])
    return test.slots.first()


def in_bank(slot):
    return slot.test.course.questions.get(pk=slot.version.question_id).version


def page(author, route, test, **query):
    return client_of(author).get(reverse(f"assessments:{route}", args=[test.course_id, test.pk]), query, follow=True)


def test_a_new_key_reaches_the_paper_the_bank_and_the_next_test(
    author, course, slot, django_capture_on_commit_callbacks
):
    following = make_test(course, [slot.version.question], opens_at=None)
    with django_capture_on_commit_callbacks(execute=True):
        remarking.remark(author, slot, Decision(frozenset([2])))

    assert (in_bank(slot).key, in_bank(slot).explanation) == (2, "")
    for test in (slot.test, following):
        assert re.findall(r"✓ (\w+)", page(author, "test", test).text)[0] == "Nile"
        assert "=Nile" in page(author, "export", test, format="gift").getvalue().decode()
    slots.check_ready(following)


def test_undoing_takes_the_bank_back_step_by_step(author, slot):
    states = [(1, "The Rhine is.")]
    for decision in (
        Decision(frozenset([2])),
        Decision(frozenset([3])),
        Decision(frozenset([2, 3])),
        Decision(frozenset([3])),
    ):
        remarking.remark(author, slot, decision)
        states.append((in_bank(slot).key, in_bank(slot).explanation))
    assert [key for key, _ in states] == [1, 2, 3, 1, 3]

    for expected in reversed(states[:-1]):
        remarking.undo(author, slot, slot.markings.standing().last().pk)
        assert (in_bank(slot).key, in_bank(slot).explanation) == expected
    assert in_bank(slot).item == slot.version.item


def test_a_question_rewritten_since_is_left_alone(author, slot):
    content = replace(Content.of(slot.version), stem="Which flows through Cologne?")
    rewritten = editing.edit(author, slot.version.question, content, based_on=1, cosmetic=False)
    remarking.remark(author, slot, Decision(frozenset([2])))
    assert in_bank(slot) == rewritten


@pytest.mark.parametrize("decision", [Decision(frozenset([1, 2])), Decision(frozenset([1]), is_void=True)])
def test_a_doubtful_question_waits_until_it_is_rewritten(author, course, slot, decision):
    question, following = slot.version.question, make_test(course, [slot.version.question], opens_at=None)
    blueprint = Blueprint(course, [], uses_practice=True)
    remarking.remark(author, slot, decision)

    assert question not in Blueprint(course, [], uses_practice=True).pool()
    assert "longest" not in page(author, "export", slot.test, format="gift").getvalue().decode()
    assert page(author, "print", following).redirect_chain
    with pytest.raises(InputError, match="number 1"):
        slots.check_ready(following)

    editing.edit(author, question, Content("Which is in Egypt?", ["Rhine", "Nile"], 1), based_on=1, cosmetic=False)
    assert question in blueprint.pool()
