import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from jobs.batching import batches
from questions.bank import api as bank
from questions.bank import labelling
from questions.bank.filters import BankFilter
from questions.difficulty import level_of_rank
from questions.models import Question, Version
from questions.ratings import api as ratings
from tests.factories import client_of, make_author, make_member, make_question
from tests.questions.generated import generate
from tests.questions.pages import Tab


def found(course, **filters):
    return list(BankFilter(filters, course).questions())


def post(author, query="", **fields):
    return Tab(author, "bank", query=query).send(**fields).page


def test_a_search_ignores_case_accents_and_markup_and_needs_every_word(course):
    river = make_question(course, "Which river flows through **Zürich**?", ["Limmat", "Aare"], is_markdown=True)
    greek = make_question(course, "Τι είναι η ΓΗ;", ["Πλανήτης", "100% gas"])

    assert found(course, search="ZURICH limmat") == [river]
    assert found(course, search="πλανητης") == found(course, search="%") == [greek]
    assert found(course, search=f"#{river.pk}") == [river]
    assert found(course, search="zurich rhine") == found(course, search="text") == found(course, search="**") == []


def test_each_filter_narrows(author, course):
    [generated] = generate(author, 1, valid_only=True)
    flawed = make_question(course, "Which is NOT a river?", difficulty=-3, concept="Rivers")
    rejected = make_question(course, options=["Nile", "Alps"], difficulty=3)
    bank.set_status(course.questions.filter(pk=rejected.pk), "rejected", "obvious")
    labelling.add_tags(course, course.questions.filter(pk=flawed.pk), ["week 1"])
    ratings.remark(make_member(course, "expert"), flawed.version, "Two keys", is_fault=True)
    make_question(make_author("Other").course, "Which is NOT a river?")

    for filters in ({"source": "generated"}, {"valid": "yes"}, {"ontology": course.ontologies.get().pk}):
        assert found(course, **filters) == [generated]
    for name, value in [("flaw", "negative_stem"), ("flaw", "any"), ("status", "reported"), ("status", "approved")]:
        assert found(course, **{name: value}) == [flawed]
    assert found(course, tag=course.tags.get().pk) == found(course, concept=flawed.concept_id) == [flawed]
    assert found(course, status="obvious") == found(course, source="typed", level="high") == [rejected]
    assert found(course, flaw="none") == [rejected, generated]
    assert found(course, sort="easiest") == [flawed, generated, rejected]


@pytest.mark.parametrize("query", ["?status=draftt", "?concept=999999", "?batch=0", "?search=%00"])
def test_a_filter_that_makes_no_sense_reaches_nothing(author, course, query):
    make_question(course, status="draft")
    post(author, query, status="approved", everything="on")
    assert course.questions.get().status == "draft"


def test_a_bulk_action_reaches_what_is_ticked_or_all_that_match_and_no_other_course(author, course):
    low, *_ = [make_question(course, status="draft", difficulty=difficulty) for difficulty in (-1, 0, 1)]
    foreign = make_question(make_author("Other").course, status="draft")

    post(author, status="approved", question=[low.pk, foreign.pk, "9" * 30])
    post(author, "?level=high", reject="wording", everything="on")

    assert list(Question.objects.order_by("pk").values_list("status", "reject_reason", "current__is_frozen")) == [
        ("approved", "", True),
        ("draft", "", False),
        ("rejected", "wording", False),
        ("draft", "", False),
    ]
    assert "Tick some questions" in post(author, status="approved").text


def test_tags_and_concepts_in_bulk(author, course):
    first, second = make_question(course), make_question(course, concept="Lakes")
    post(author, label="tag", tags="Week 1, exam,", everything="on")
    post(author, label="tag", tags="week  1", everything="on")
    post(author, label="untag", tags="EXAM", question=first.pk)
    post(author, label="concept", concept="Rivers", question=second.pk)

    assert [set(map(str, question.tags.all())) for question in (first, second)] == [{"Week 1"}, {"Week 1", "exam"}]
    assert found(course, concept=course.concepts.get(name="Rivers").pk) == [second]
    post(author, label="untag", tags="exam", everything="on")
    assert [tag.name for tag in course.tags.all()] == ["Week 1"]
    assert "at most 100 characters" in post(author, label="tag", tags="x" * 101, everything="on").text


def test_a_large_change_is_made_in_short_transactions(transactional_db, monkeypatch):
    course = make_author().course
    for _ in range(5):
        make_question(course, status="draft")
    monkeypatch.setattr(batches, "__defaults__", (2,))

    with CaptureQueriesContext(connection) as queries:
        assert bank.set_status(course.questions.all(), "approved") == 5

    assert sum(query["sql"] == "COMMIT" for query in queries) == 3


@pytest.mark.parametrize("route", ["questions:bank", "questions:vet", "assessments:new"])
def test_the_number_of_queries_does_not_grow_with_the_bank(author, course, route):
    client, counts = client_of(author), []
    for size in (2, 20):
        for number in range(size):
            make_question(course, status=("draft", "approved")[number % 2], concept=f"Concept {number}")
        labelling.add_tags(course, course.questions.all(), [f"tag {size}"])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(reverse(route, args=[course.pk])).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_authors_of_the_course_reach_the_bench(author, course):
    question = make_question(course)
    pages = [reverse(f"questions:{name}", args=[course.pk]) for name in ("bank", "vet", "write", "rounds", "new_round")]
    parts = ("question", "edit", "swaps", "alike")
    pages += [reverse(f"questions:{name}", args=[course.pk, question.pk]) for name in parts]
    outsider = make_author("Other")

    for visitor, status in [(author, 200), (make_member(course, "expert"), 403), (outsider, 404)]:
        client = client_of(visitor)
        assert {client.get(page).status_code for page in pages} == {status}
    for name in parts:
        assert client.get(reverse(f"questions:{name}", args=[outsider.course_id, question.pk])).status_code == 404


@pytest.mark.parametrize("rank", [1 / 3, 2 / 3])
def test_a_rank_on_a_boundary_is_medium_in_the_bank_as_it_is_for_the_generator(rank):
    assert bank.new_item(Version(rank=rank)).level == level_of_rank(rank) == "medium"


def test_a_templates_questions_are_found_whatever_its_id_looks_like(course):
    for template_id in ("0123", "123", "1e5", "abc"):
        question = make_question(course, source={"template": {"id": template_id}})
        assert found(course, template=template_id) == [question]
