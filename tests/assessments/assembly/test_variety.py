from collections import Counter
from itertools import pairwise

import pytest
from django.urls import reverse

from assessments.assembly import building, slots
from assessments.assembly.blueprints import Blueprint
from assessments.assembly.drawing import draw
from assessments.models import Quota
from tests.assessments.practice.helpers import close, open_questions, practise
from tests.factories import client_of, make_member, make_question, make_test, take

SEEDS = range(5)


def of_template(name):
    return {"template": {"id": name}}


def of_property(name):
    return {"conditions": [{"kind": "type", "target": "Drug"}, {"kind": "out", "property": name}]}


@pytest.mark.parametrize("source", [of_template, of_property])
def test_a_large_template_neither_crowds_out_the_small_ones_nor_comes_in_runs(course, source):
    made = {}
    for place, (name, count) in enumerate({"class": 60, "antidote": 3, "route": 3}.items()):
        made |= {make_question(course, source=source(name), difficulty=place / 10).pk: name for _ in range(count)}

    for seed in SEEDS:
        names = [made[pk] for pk in slots.question_ids(building.build_test(course, "Exam", 40, {"medium": 12}, seed))]
        assert Counter(names) == {"class": 6, "antidote": 3, "route": 3}
        assert all(one != other for one, other in pairwise(names))
        course.tests.all().delete()


def test_the_same_options_are_drawn_sparingly_and_kept_apart(course):
    for number in range(6):
        make_question(course, options=("Oral", "Topical", "Inhaled"), difficulty=-0.2)
        make_question(course, options=(f"Key {number}", f"Other {number}"), difficulty=0.2)

    def usual(count, seed):
        test = building.build_test(course, "Exam", 40, {"medium": count}, seed)
        found = ["Oral" in slot.version.texts for slot in test.slots.all()]
        test.delete()
        return found

    for seed in SEEDS:
        assert sum(usual(6, seed)) == 1
        assert not any(one and other for one, other in pairwise(usual(12, seed)))


def test_a_number_for_each_topic_is_all_that_a_blueprint_needs(author, course):
    for concept in ("Cardiovascular", "CNS", "Renal"):
        for difficulty in [-1] * 8 + [0, 0, 1, 1]:
            make_question(course, concept=concept, difficulty=difficulty)
    client, url = client_of(author), reverse("assessments:new", args=[course.pk]) + "?by=concept"
    prefilled = {field.name: field.value() for field in client.get(url).context["form"] if field.value()}
    asked = {f"any_{course.concepts.get(name=name).pk}": count for name, count in [("Cardiovascular", 8), ("CNS", 6)]}

    client.post(url, prefilled | asked | {"title": "Mid-term"})

    held = [(slot.version.question.concept.name, slot.version.item.level) for slot in course.tests.get().slots.all()]
    assert Counter(concept for concept, _ in held) == {"Cardiovascular": 8, "CNS": 6}
    assert min(Counter(held).values()) >= 2 and len(set(held)) == 6


def test_a_question_counts_towards_the_quota_that_needs_it(course):
    low, high = (make_question(course, concept="CNS", difficulty=difficulty) for difficulty in (-1, 1))
    blueprint = Blueprint(course, [Quota(concept=low.concept, level="", count=1), Quota(level="low", count=1)])

    assert blueprint.deal([low, high]) == [[high], [low]]
    assert all(len(draw(blueprint, seed=seed)) == 2 for seed in SEEDS)


@pytest.mark.parametrize(("results", "is_drawn"), [("after_close", False), ("at_once", False), ("never", True)])
def test_a_question_whose_key_the_class_is_shown_is_drawn_only_on_request(course, results, is_drawn):
    earlier = make_test(course, 1, results=results)
    take(earlier, [1])
    quotas = [Quota(level="medium", count=1)]

    assert bool(draw(Blueprint(course, quotas))) == is_drawn
    assert Blueprint(course, quotas).shortages([])[0].exposed == (not is_drawn)
    assert draw(Blueprint(course, quotas, uses_practice=True))


def test_an_answer_stated_elsewhere_or_due_in_another_test_is_the_last_resort(author, course):
    open_questions(author, [0], explanation="Columbus is the capital of Ohio.")
    practise(make_member(course), [True])
    quiz = make_test(course, [make_question(course, "Which river flows through Cairo?", ("Nile", "Congo"))])
    take(quiz, [1])
    close(quiz)
    make_test(course, 1, opens_at=None)
    make_question(course, "What is the capital of Ohio?", ("Columbus", "Akron"))
    make_question(course, "The Nile flows through which city?", ("Cairo", "Lagos"))
    fresh = make_question(course)

    assert all(draw(Blueprint(course, [Quota(level="medium", count=1)]), seed=seed) == [fresh] for seed in SEEDS)
    test = building.build_test(course, "Exam", 40, {"medium": 4})
    assert client_of(author).get(test.get_absolute_url()).text.count("may have seen its answer") == 2
