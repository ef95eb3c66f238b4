import re
import unicodedata

import pytest
from django.urls import reverse
from lxml import html

from config.errors import ConflictError, InputError
from ontologies.knowledge.terms import local_name
from questions.authoring.rewording import start_rewording
from questions.bank import api as bank
from questions.bank import editing
from questions.bank.content import Content
from questions.bank.swapping import suggestions, swap
from questions.generated import generator_of
from questions.models import Item
from questions.ratings import api as ratings
from questions.vetting import decisions, similar_drafts
from tests.factories import client_of, make_member, make_question, run_jobs
from tests.ontologies.helpers import upload
from tests.questions.generated import ALGORITHMS, generate
from tests.questions.pages import Tab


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


def test_edits_are_undone_one_after_another_back_to_the_first_item(author, course):
    question = make_question(course, "First?", status="draft")
    item = question.version.item
    for stem in ("Second?", "Third?"):
        decisions.record_edit(author, reword(author, question, stem))

    for stem in ("Second?", "First?"):
        decisions.undo(decisions.last_decision(author))
        question.refresh_from_db()
        assert question.version.stem == stem
    assert question.version.item == item


def test_undo_never_takes_away_another_authors_edit(author, course):
    question = make_question(course, status="draft")
    decisions.record_edit(author, reword(author, question, "Mine?"))
    reword(make_member(course, "author"), question, "Theirs?")

    with pytest.raises(InputError, match="edited question"):
        decisions.undo(decisions.last_decision(author))
    assert course.questions.get().version.stem == "Theirs?"


def test_rejecting_all_like_it_takes_the_drafts_that_were_offered_and_can_be_undone(author, course):
    questions = generate(author, 40, patterns=("type,out",))

    def properties(question):
        return {condition.get("property") for condition in question.version.source["conditions"]} - {None}

    question = max(questions, key=lambda one: sum(properties(one) == properties(other) for other in questions))
    approved, *alike = [other for other in questions if other != question and properties(other) == properties(question)]
    bank.set_status(course.questions.filter(pk=approved.pk), "approved")
    before, group = statuses(course), next(g for g in similar_drafts.groups(course, question) if "iri=" in g.way)

    Tab(author, "question", question.pk).send(like=group.way, reason="off_topic")

    assert similar_drafts.ways(question).keys() >= {f"template={question.version.source['template']['id']}"}
    assert group.size == len(alike) > 0
    assert set(course.questions.filter(status="rejected", reject_reason="off_topic")) == {question, *alike}
    decisions.undo(decisions.last_decision(author))
    assert statuses(course) == before
    with pytest.raises(InputError):
        similar_drafts.with_all_like(course, question, "search=")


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

    assert course.questions.get(pk=question.pk).objections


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


@pytest.mark.parametrize("action", ["approve", "edit"])
def test_a_draft_follows_its_wording_again_once_undone_unless_it_has_been_used(author, course, action):
    for question, is_rated in zip(generate(author, 2), (False, True), strict=True):
        tab = Tab(author, "vet", query=f"?{'edit' if action == 'edit' else 'at'}={question.pk}")
        tab.send(**{"stem": "Mine?"} if action == "edit" else {"status": "approved"})
        if is_rated:
            ratings.rate(make_member(course, "expert"), course.questions.get(pk=question.pk).version, 3)
        tab.undo()
        question.refresh_from_db()
        assert (question.status, question.version.is_frozen) == ("draft", is_rated)


def test_a_not_that_a_template_asks_for_is_no_flaw(course):
    asked, slipped = (
        make_question(course, "Which is NOT a river?", ["Alps", "Nile"], source={"form": form})
        for form in ("except", "match")
    )
    assert (asked.version.flaws, slipped.version.flaws) == ("", "negative_stem")


def test_a_questions_page_clears_its_flag_and_leads_to_its_template(author, course):
    [question] = generate(author, 1)
    bank.set_objections({question.pk: "It is wrong."})
    tab = Tab(author, "question", question.pk).send(dismiss="")
    [link] = html.fromstring(tab.page.text).xpath("//dd/a[contains(@href, '/template/')]/@href")
    assert not course.questions.get().objections and tab.client.get(link).status_code == 200


def test_the_pages_of_a_question_use_no_words_of_the_semantic_web(author, course):
    [question] = generate(author, 1, valid_only=True)
    bank.set_objections({question.pk: "It is wrong."})
    for tab in (Tab(author, "bank"), Tab(author, "vet"), Tab(author, "question", question.pk)):
        words = html.fromstring(tab.page.text).get_element_by_id("content").text_content()
        assert not re.search("ontolog|triple|valid", words, re.IGNORECASE)
