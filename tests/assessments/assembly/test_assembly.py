import re
from collections import Counter
from itertools import combinations

import pytest
from django.urls import reverse

from assessments.assembly import building, slots
from assessments.assembly.blueprints import Blueprint
from assessments.assembly.drawing import draw
from assessments.assembly.variety import in_order
from assessments.delivery import attempts
from assessments.models import Quota
from config.errors import InputError
from questions.bank import api as bank
from questions.bank import editing
from questions.bank.clashes import Clashes
from questions.bank.editing import Content
from tests.factories import client_of, make_author, make_member, make_question, run_jobs
from tests.questions.generated import generate

CAPITAL = ("What is the capital of France?", ["Paris", "Lyon"])
RIVER = ("Which river flows through Paris, the capital of France?", ["Seine", "Loire"])


def build(author, **fields):
    url = reverse("assessments:new", args=[author.course_id])
    return client_of(author).post(url, {"title": "Exam", "minutes": 40, **fields})


def act(author, test, action, position=None):
    fields = {"action": action, "slot": test.slots.get(position=position).pk if position else ""}
    return client_of(author).post(test.get_absolute_url(), fields, follow=True).text


def kinds(test):
    return Counter((str(slot.version.question.concept), slot.version.item.level) for slot in test.slots.all())


@pytest.fixture
def test(course):
    for number in range(12):
        make_question(course, difficulty=number / 100)
    return building.build_test(course, "Exam", 40, {"medium": 4}, seed=1)


def test_each_concept_and_level_gets_its_count(author, course):
    for concept in ("Rivers", "Cities"):
        for difficulty in (-1, -1, 1, 1):
            make_question(course, difficulty=difficulty, concept=concept)
    rivers = course.concepts.get(name="Rivers").pk

    build(author, **{f"low_{rivers}": 2, f"high_{rivers}": 1, "low": 2})

    assert kinds(course.tests.get()) == {("Rivers", "low"): 2, ("Rivers", "high"): 1, ("Cities", "low"): 2}


def test_valid_stems_only(author, course):
    valid, *_ = [make_question(course, valid=valid) for valid in (True, False, None)]
    assert "1 of the 2 medium" in build(author, medium=2, valid_only="on").text
    build(author, medium=1, valid_only="on")
    assert slots.question_ids(course.tests.get()) == [valid.pk]


def test_a_question_that_would_block_the_only_way_is_left_out(course):
    make_question(course, *CAPITAL, difficulty=-1)
    harmless = make_question(course, difficulty=-1)
    needed = [make_question(course, *RIVER, difficulty=1) for _ in range(3)]
    blueprint = Blueprint(course, [Quota(level="low", count=1), Quota(level="high", count=1)])

    for seed in range(10):
        low, high = in_order(draw(blueprint, seed=seed))
        assert low == harmless and high in needed


def test_a_shortage_says_when_clashes_are_the_cause_and_what_drafts_wait(author, course):
    for question in (CAPITAL, RIVER):
        make_question(course, *question, concept="France")
    make_question(course, concept="France", status="draft")

    page = build(author, **{f"medium_{course.concepts.get().pk}": 2}).text

    assert "1 of the 2 medium ones in France" in page and "would repeat or give away" in page and "Vet 1 draft " in page
    assert not course.tests.exists()


def test_a_generated_bank_with_every_fact_twice_gives_a_test_with_each_once(author, course):
    originals = generate(author, 60)
    twins = {}
    for question in originals:
        version = question.version
        fields = {name: getattr(version, name) for name in ("source", "source_answer", "ontology_version")}
        twins[make_question(course, difficulty=version.item.difficulty, **fields).pk] = question.pk
    bank.set_status(course.questions.all(), "approved")

    test = building.build_test(course, "Exam", 40, {"low": 8, "medium": 8, "high": 8}, seed=1)

    assert len({twins.get(pk, pk) for pk in slots.question_ids(test)}) == 24
    assert not any(Clashes().between(a.version, b.version) for a, b in combinations(slots.with_content(test), 2))


def test_the_rest_is_generated_vetted_and_filled_in(author, course):
    questions = generate(author, 20)
    hard = [question.concept for question in questions if question.version.level == "high"]
    [(concept, _)] = Counter(hard).most_common(1)
    bank.set_status(course.questions.all(), "rejected")

    build(author, if_short="generate", low=2, **{f"high_{concept.pk}": 2})
    job = next(job for job in run_jobs() if job.function.endswith("top_up"))

    test = course.tests.get()
    assert f"test={test.pk}" in job.next_url and "0 of the 2 low" in act(author, test, "fill")
    bank.set_status(job.questions.all(), "approved")
    assert "short of its blueprint" not in act(author, test, "fill")
    assert (kinds(test)[concept.name, "high"], test.slots.count()) == (2, 4)


def test_generating_for_a_typed_concept_says_that_it_cannot(author, course):
    generate(author, 1)
    concept = make_question(course, concept="Essays").concept
    build(author, if_short="generate", **{f"high_{concept.pk}": 2})
    [job] = [job for job in run_jobs() if job.function.endswith("top_up")]
    assert job.status == "failed" and "only 0 of the 2 high ones in Essays" in job.message


def test_drawing_again_keeps_what_is_pinned_in_its_place(author, test):
    before = slots.question_ids(test)
    act(author, test, "pin", 2)
    draws = set()
    for _ in range(4):
        building.draw_again(test)
        draws.add(ids := tuple(slots.question_ids(test)))
        assert (ids[1], len(set(ids))) == (before[1], 4)
    assert len(draws) > 1


def test_moving_removing_and_sorting_keep_the_numbers_whole(author, test):
    a, b, c, d = slots.question_ids(test)
    for action, position in [("up", 1), ("down", 4), ("down", 1), ("up", 4)]:
        act(author, test, action, position)
    assert slots.question_ids(test) == [b, a, d, c]

    assert "3 of the 4 medium" in act(author, test, "remove", 2)
    act(author, test, "difficulty")
    assert list(test.slots.values_list("position", "version__question")) == [(1, b), (2, c), (3, d)]


def test_a_swap_refuses_what_clashes_or_is_not_approved(author, course, test):
    capital, river = make_question(course, *CAPITAL), make_question(course, *RIVER)
    first, second = test.slots.all()[:2]
    client = client_of(author)

    def swap(slot, question):
        url = reverse("assessments:swap", args=[course.pk, test.pk, slot.pk])
        return client.post(url, {"question": question.pk}, follow=True)

    swap(first, capital)
    assert "cannot go in: it gives away the answer to number 1" in swap(second, river).text
    assert "in the test already" in swap(second, capital).text
    assert "not among the approved" in swap(second, make_question(course, status="draft")).text
    assert swap(second, make_question(make_author("Other").course)).status_code == 404
    swap(first, river)
    assert list(test.slots.filter(is_pinned=True).values_list("position", "version__question")) == [(1, river.pk)]


def test_filling_replaces_a_question_that_has_been_rejected(author, course, test):
    before = slots.question_ids(test)
    bank.set_status(course.questions.filter(pk=before[1]), "rejected")
    act(author, test, "fill")
    assert [old == new for old, new in zip(before, slots.question_ids(test), strict=True)] == [True, False, True, True]


def test_a_new_blueprint_keeps_what_still_fits(author, course, test):
    before, hard = slots.question_ids(test), make_question(course, difficulty=2)
    act(author, test, "pin", 4)
    client_of(author).post(reverse("assessments:blueprint", args=[course.pk, test.pk]), {"medium": 2, "high": 1})
    assert slots.question_ids(test) == [before[0], hard.pk, before[3]]


def test_a_clash_made_by_a_later_edit_is_shown(author, course, test, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        for slot, (stem, options) in zip(test.slots.all(), [RIVER, CAPITAL], strict=False):
            editing.edit(author, slot.version.question, Content(stem, options, 0), based_on=1, cosmetic=False)
    assert "Number 1 gives away the answer to number 2" in client_of(author).get(test.get_absolute_url()).text


def test_a_started_test_cannot_be_rearranged(author, course, test):
    before = slots.question_ids(test)
    test.opens_at = test.created_at
    test.save()
    attempts.start(test, make_member(course))

    for action, position in [("draw", None), ("fill", None), ("concept", None), ("remove", 1), ("down", 1)]:
        assert "can no longer change" in act(author, test, action, position)
    with pytest.raises(InputError, match="can no longer change"):
        building.put(test, make_question(course))
    assert slots.question_ids(test) == before


def test_a_draw_is_dropped_if_someone_else_changed_the_test_meanwhile(test):
    held = slots.question_ids(test)
    slots.remove(test.slots.first())
    with pytest.raises(InputError, match="Someone else"):
        slots.refill(test, held, [], [])


def test_each_printed_form_has_its_own_key_and_the_paper_shows_none(author, course):
    for number in range(8):
        make_question(course, options=[f"Right {number}", "Wrong", "Also wrong"], explanation="Because")
    test = building.build_test(course, "Exam", 40, {"medium": 8})
    client, keys = client_of(author), set()

    def sheet(route, form):
        return client.get(reverse(f"assessments:{route}", args=[course.pk, test.pk]), {"form": form}).text

    for form in "AB":
        paper, key = sheet("print", form), sheet("key", form)
        letters = re.findall(r'letter">(\w)</span><div[^>]*>Right', paper)
        assert letters == re.findall(r"</span> <strong>(\w)</strong>", key) and len(letters) == 8
        assert "Because" in key and "Because" not in paper
        [code] = set(re.findall(r"Form ([AB]-\w{4})", paper + key))
        keys.add(tuple(re.findall(r"Right \d", paper)) + tuple(letters))
    assert len(keys) == 2
    slots.remove(test.slots.first())
    assert code not in sheet("key", "B")
