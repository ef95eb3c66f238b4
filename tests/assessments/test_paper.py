import re

from django.urls import reverse

from assessments.delivery.attempts import lay_out
from assessments.paper.printing import FORMS, booklet
from assessments.practice import turns
from questions.bank import api as bank
from tests.assessments.practice.helpers import open_questions
from tests.factories import client_of, make_member, make_question, make_test, take


def test_what_is_fixed_keeps_its_place_on_every_form_and_on_screen(author, course):
    options = [("One", "Two", "Three", "None of the above"), ("One", "Two", "Both A and B")]
    test = make_test(course, [make_question(course, options=options[number % 2]) for number in range(8)])
    third = test.slots.get(position=3)
    client_of(author).post(test.get_absolute_url(), {"action": "fix", "slot": third.pk})

    forms = [booklet(test, form).questions for form in FORMS]
    assert {lay_out(test)[2]["slot"] for _ in range(5)} == {form[2].slot.pk for form in forms} == {third.pk}
    client_of(author).post(test.get_absolute_url(), {"action": "draw"})
    assert third in test.slots.all()

    orders = {tuple(option["text"] for option in question.options) for form in forms for question in form}
    assert len({tuple(question.slot.pk for question in form) for form in forms}) > 1
    assert {order for order in orders if len(order) == 3} == {options[1]}
    assert {order[-1] for order in orders if len(order) == 4} == {"None of the above"} and len(orders) > 2


def test_a_rejected_question_is_never_printed_and_earlier_papers_still_match_the_key(author, course):
    test = make_test(course)
    rejected, code = test.slots.all()[1].version, booklet(test, "B").code

    def sheet(route):
        return client_of(author).get(reverse(f"assessments:{route}", args=[course.pk, test.pk]), {"form": "B"})

    bank.set_status(course.questions.filter(current=rejected), "rejected")
    assert sheet("print").url == test.get_absolute_url()
    assert code in sheet("key").text and rejected.stem not in sheet("key").text
    take(test, [1, 1, 1])
    assert code in sheet("print").text and rejected.stem not in sheet("print").text


def test_options_that_name_each_other_stay_in_order_and_are_lettered_in_practice(author, course):
    open_questions(author, [0], options=("One", "Two", "Both A and B"))
    turn = turns.serve(make_member(course))
    page = client_of(turn.learner).get(reverse("practice:turn", args=[course.pk, turn.pk])).text
    assert re.findall(r"<strong>(\w)\.</strong><[^>]*>(\w+)", page) == [("A", "One"), ("B", "Two"), ("C", "Both")]
