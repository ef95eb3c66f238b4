import re
import unicodedata

import pytest
from django.urls import reverse

from config.errors import ConflictError, InputError
from ontologies.knowledge.terms import local_name
from questions.authoring.rewording import start_rewording
from questions.bank import editing
from questions.bank.editing import Content
from questions.bank.swapping import suggestions, swap
from questions.generated import generator_of
from questions.models import Item
from questions.vetting import decisions, similar_drafts
from tests.factories import client_of, make_member, make_question, run_jobs
from tests.ontologies.helpers import upload
from tests.questions.generated import ALGORITHMS, generate


def statuses(course):
    return list(course.questions.order_by("pk").values_list("status", flat=True))


def reword(author, question, stem):
    question.refresh_from_db()
    content = Content(stem, question.version.texts, question.version.answer)
    return editing.edit(author, question, content, based_on=question.version.number, cosmetic=False)


def test_the_queue_keeps_to_its_filter_and_brings_back_what_was_skipped(author, course):
    first, _, third = (make_question(course, status="draft", difficulty=difficulty) for difficulty in (1, 0, 1))
    client, queue = client_of(author), reverse("questions:vet", args=[course.pk]) + "?level=high"

    assert client.get(queue).context["question"] == first
    assert client.get(f"{queue}&after={first.pk}").context["question"] == third
    page = client.post(queue, {"question": third.pk, "based_on": 1, "status": "approved"}, follow=True)

    assert (page.context["question"], page.context["left"]) == (first, 1)
    assert page.context["tally"] == {"low": 0, "medium": 0, "high": 1}


def test_a_question_edited_since_it_was_shown_is_not_approved(author, course):
    question = make_question(course, status="draft")
    reword(make_member(course, "author", "Second author"), question, "Something else?")

    fields = {"question": question.pk, "based_on": 1, "status": "approved"}
    page = client_of(author).post(reverse("questions:vet", args=[course.pk]), fields, follow=True)

    assert statuses(course) == ["draft"]
    assert "Second author changed this question" in page.text and "Something else?" in page.text


def test_undo_restores_each_status_and_reason_but_not_over_a_later_decision(author, course):
    draft, rejected, overruled = (make_question(course, status="draft") for _ in range(3))
    decisions.decide_on(author, rejected, "rejected", "repeat", based_on=1)
    decisions.decide(author, course.questions.all(), "approved")
    decisions.decide_on(make_member(course, "author"), overruled, "rejected", "wrong", based_on=1)

    decision = decisions.last_decision(author)
    assert decisions.undo(author, decision.pk).summary == "Approved 3 questions"

    assert list(course.questions.order_by("pk").values_list("pk", "status", "reject_reason")) == [
        (draft.pk, "draft", ""),
        (rejected.pk, "rejected", "repeat"),
        (overruled.pk, "rejected", "wrong"),
    ]
    with pytest.raises(InputError, match="nothing to undo"):
        decisions.undo(author, decision.pk)


def test_edits_are_undone_one_after_another_back_to_the_first_item(author, course):
    question = make_question(course, "First?", status="draft")
    item = question.version.item
    for stem in ("Second?", "Third?"):
        decisions.record_edit(author, reword(author, question, stem))

    for stem in ("Second?", "First?"):
        decisions.undo(author, decisions.last_decision(author).pk)
        question.refresh_from_db()
        assert question.version.stem == stem
    assert question.version.item == item


def test_undo_never_takes_away_another_authors_edit(author, course):
    question = make_question(course, status="draft")
    decisions.record_edit(author, reword(author, question, "Mine?"))
    reword(make_member(course, "author"), question, "Theirs?")

    with pytest.raises(InputError, match="edited again"):
        decisions.undo(author, decisions.last_decision(author).pk)
    assert course.questions.get().version.stem == "Theirs?"


def test_rejecting_all_like_it_takes_the_drafts_that_were_offered_and_can_be_undone(author, course):
    questions = generate(author, 40, patterns=("type,out",))

    def properties(question):
        return {condition.get("property") for condition in question.version.source["conditions"]} - {None}

    question = max(questions, key=lambda one: sum(properties(one) == properties(other) for other in questions))
    approved, *alike = [other for other in questions if other != question and properties(other) == properties(question)]
    decisions.decide_on(author, approved, "approved", based_on=1)
    before, group = statuses(course), similar_drafts.groups(course, question)[0]

    similar_drafts.reject_all_like(author, question, group.way, "off_topic")

    assert group.size == len(alike) > 0
    assert set(course.questions.filter(status="rejected", reject_reason="off_topic")) == {question, *alike}
    decisions.undo(author, decisions.last_decision(author).pk)
    assert statuses(course) == before
    with pytest.raises(InputError):
        similar_drafts.reject_all_like(author, question, "search=", "other")


def test_every_suggestion_is_a_sound_question_with_true_scores(author, course):
    questions = generate(author, 30)
    generator = generator_of(course.ontologies.get().latest_version())
    offered = [(question.version, offer) for question in questions for offer in suggestions(question.version)]

    assert len(offered) > 60 and {offer.change > 0 for _, offer in offered} == {True, False}
    for old, offer in offered:
        new = offer.version
        assert [place for place in range(3) if new.texts[place] != old.texts[place]] == [offer.position]
        assert new.answer == old.answer != offer.position
        assert not generator.objections(new.source, new.source_answer)
        assert generator.account(new.source, new.source_answer)["scores"] == pytest.approx(new.scores)
        assert generator.reword(new.source, new.source_answer)[:3] == (new.stem, new.texts, new.explanation)


def test_a_swap_keeps_the_authors_own_words_and_gives_the_promised_difficulty(author, course):
    question = next(question for question in generate(author, 10) if suggestions(question.version))
    old = question.version
    editing.edit(author, question, Content("My stem?", old.texts, old.answer, "My reason."), based_on=1, cosmetic=True)
    question.refresh_from_db()
    offer = suggestions(question.version)[-1]

    with pytest.raises(ConflictError):
        swap(author, question, offer.position, offer.text, based_on=1)
    with pytest.raises(InputError, match="no longer on offer"):
        swap(author, question, old.answer, offer.text, based_on=2)
    new = swap(author, question, offer.position, offer.text, based_on=2)

    assert (new.stem, new.explanation, new.scores_are_stale) == ("My stem?", "My reason.", False)
    assert Item.objects.get(versions=new).difficulty == pytest.approx(old.item.difficulty + offer.change)
    assert new.option_ids[offer.position] not in old.option_ids
    assert unicodedata.normalize("NFKC", offer.text).lower()[:4] in new.search_text


def test_restoring_a_distractor_that_the_ontology_has_since_dropped_flags_the_question(author, course):
    question = next(
        question for question in generate(author, 10, patterns=("type,out",)) if suggestions(question.version)
    )
    old, offer = question.version, suggestions(question.version)[0]
    swap(author, question, offer.position, offer.text, based_on=1)
    name = local_name(old.source["options"][offer.position])
    renamed = re.sub(rf":{name}\b", f":{name}Renamed", ALGORITHMS.decode())
    upload(author, renamed.encode(), "dsa.ttl", ontology=course.ontologies.get())
    assert not course.questions.get(pk=question.pk).objections

    editing.restore(author, old, based_on=2)

    assert f"no longer has “{name}”" in course.questions.get(pk=question.pk).objections


def test_options_edited_by_hand_get_no_suggestions(author, course):
    question = next(question for question in generate(author, 10) if suggestions(question.version))
    version = editing.edit(author, question, Content("Which?", ["One", "Two"], 0), based_on=1, cosmetic=False)
    assert version.scores_are_stale and suggestions(version) == []


def test_stored_flaws_and_search_follow_a_change_of_wording(author, course):
    [question] = generate(author, 1, patterns=("type,out",))
    ontology = course.ontologies.get()
    ontology.wording = {"phrases": {question.version.source["conditions"][1]["property"]: {"out": "never zaps {}"}}}
    ontology.save()

    start_rewording(author, ontology)
    run_jobs()

    version = course.questions.get().version
    assert "negative_stem" in version.flaws and "zaps" in version.search_text
