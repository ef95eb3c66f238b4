from collections import Counter

import pytest
from django.urls import reverse

from accounts import invitations
from questions.bank import api as bank
from questions.bank import editing
from questions.bank.content import Content
from questions.models import Item, Rating, Remark
from questions.ratings import api as ratings
from questions.ratings import rounds
from tests.factories import client_of, make_author, make_member, make_question, make_user
from tests.questions.pages import Tab


@pytest.fixture
def expert(course):
    return make_member(course, "expert", "First expert")


def start(author, size=3, **options):
    return rounds.start(author, "Round", [make_question(author.course).pk for _ in range(size)], **options)


def open_page(expert, rating_round, query=""):
    return client_of(expert).get(reverse("questions:rate_round", args=[expert.course_id, rating_round.pk]) + query)


def respond(expert, rating_round, version=None, **fields):
    version = version or open_page(expert, rating_round).context["version"]
    url = reverse("questions:rate_round", args=[expert.course_id, rating_round.pk])
    return client_of(expert).post(url, {"version": version.pk, **fields}, follow=True)


def test_a_sample_gives_each_level_and_concept_its_share(course):
    strata = {(-1, "A"): 12, (-1, "B"): 4, (0, "A"): 8, (1, "B"): 16}
    for (difficulty, concept), size in strata.items():
        for _ in range(size):
            make_question(course, difficulty=difficulty, concept=concept)

    samples = [rounds.stratified_sample(course.questions.all(), 10, seed) for seed in range(5)]

    for sample in samples:
        drawn = course.questions.filter(pk__in=sample).values_list("current__item__difficulty", "concept__name")
        assert Counter(drawn) == {stratum: size // 4 for stratum, size in strata.items()}
    assert len(set(map(frozenset, samples))) == 5


def test_a_round_starts_over_what_was_ticked_or_a_sample_of_the_approved(author, course, expert):
    draft, *_ = [make_question(course, status=status) for status in ("draft", "approved", "approved", "rejected")]
    client, foreign = client_of(author), make_question(make_author("Other").course)

    ticked = {"onward": "experts", "question": [draft.pk, foreign.pk]}
    form_url = client.post(reverse("questions:bank", args=[course.pk]), ticked).url
    client.post(form_url, {"title": "Ticked", "size": 9, "experts": [expert.pk]})
    client.post(reverse("questions:new_round", args=[course.pk]), {"title": "Sample", "size": 1})

    by_hand, sampled = course.rounds.order_by("pk")
    assert (list(by_hand.questions.all()), list(by_hand.experts.all())) == ([draft], [expert])
    assert sampled.questions.get().status == "approved"
    assert list(rounds.open_to(make_member(course, "expert"))) == [sampled]


def test_a_round_shows_who_is_invited_and_takes_no_one_else(author, course, expert):
    started, client = rounds.start(author, "Round", [make_question(course).pk], [expert]), client_of(author)

    boxes = client.get(started.get_absolute_url()).context["form"]["experts"]
    refused = client.post(started.get_absolute_url(), {"title": "Round", "experts": "9" * 30})

    assert [box.data["selected"] for box in boxes] == [True]
    assert list(refused.context["form"].errors) == ["experts"]


def test_an_experts_page_is_the_same_whatever_anyone_else_thinks(author, course, expert):
    rating_round = start(author, 1)
    version = course.questions.get().version

    def seen():
        page = open_page(expert, rating_round)
        return page.text.replace(str(page.context["csrf_token"]), "")

    before = seen()
    respond(make_member(course, "expert"), rating_round, value=5, comment="Far too hard", is_fault="on")
    ratings.rate(author, version, 1, Rating.Kind.AUTHOR)
    Item.objects.update(difficulty=1.7, measured=1.7, answers=50, difficulty_source="measured")

    assert seen() == before and version.stem in before


def test_an_expert_stops_resumes_and_changes_their_mind_while_the_author_watches(author, course, expert):
    rating_round, idle = start(author), make_member(course, "expert", "Second expert")
    first = open_page(expert, rating_round).context["version"]
    respond(expert, rating_round, value=2, comment="Nice")
    respond(expert, rating_round, value="")

    assert [(row.expert, row.done) for row in rounds.progress(rating_round)] == [(expert, 2), (idle, 0)]
    assert open_page(expert, rating_round).context["number"] == 3
    assert "You have finished" in respond(expert, rating_round, value=4).text
    assert open_page(expert, rating_round, f"?at={first.question_id}").context["form"].initial["comment"] == "Nice"
    respond(expert, rating_round, first, value=5, comment="Tricky after all")

    assert sorted(expert.ratings.values_list("value", flat=True)) == [4, 5]
    assert "Tricky after all" in client_of(author).get(rating_round.get_absolute_url()).text


def test_a_reported_fault_reaches_the_author_until_it_is_dealt_with(author, course, expert):
    rating_round = start(author, 1)
    assert "Say in the comment" in respond(expert, rating_round, value=3, is_fault="on").text
    assert not Rating.objects.exists()

    respond(expert, rating_round, value="", is_fault="on", comment="Two are right")

    [question] = bank.reported(course.questions.all())
    assert "Two are right" in client_of(author).get(question.get_absolute_url()).text
    Tab(author, "question", question.pk).send(settle="")
    respond(expert, rating_round, question.version, value=3, is_fault="on", comment="Two are right")
    assert not bank.reported(course.questions.all()) and Remark.objects.get().is_settled


@pytest.mark.parametrize(("cosmetic", "left"), [(True, 0), (False, 1)])
def test_only_a_real_edit_sends_a_question_back_to_the_experts(author, course, expert, cosmetic, left):
    rating_round = start(author, 1)
    respond(expert, rating_round, value=3)
    question = course.questions.get()
    editing.edit(author, question, Content("New?", question.version.texts, 0), based_on=1, cosmetic=cosmetic)
    assert rounds.worklist(rating_round, expert).left == left


def test_nothing_is_rated_outside_an_open_invitation(author, course, expert):
    rating_round, outside = start(author, 1, experts=[expert]), make_question(course)
    version = rating_round.questions.get().version

    assert "not open to you" in respond(make_member(course, "expert"), rating_round, version, value=3).text
    assert respond(expert, rating_round, outside.version, value=3).status_code == 404
    assert "valid choice" in respond(expert, rating_round, version, value=6).text
    client_of(author).post(rating_round.get_absolute_url(), {"action": "close"})
    assert "was not saved" in respond(expert, rating_round, version, value=3).text
    assert not Rating.objects.exists()


def test_the_mean_rating_predicts_only_what_nothing_else_does_and_no_learner_has_met(author, course, expert):
    typed, served = (editing.write(author, Content(stem, ["A", "B"], 0)).version for stem in ("One?", "Two?"))
    predicted = make_question(course, difficulty=-1).version
    Item.objects.filter(pk=served.item_id).update(first_served_at=course.created_at)
    for version in (typed, served, predicted):
        ratings.rate(expert, version, 5)
        ratings.rate(author, version, 4, Rating.Kind.AUTHOR)

    assert list(Item.objects.order_by("pk").values_list("difficulty", flat=True)) == [1.5, 0, -1]


def test_a_report_is_kept_when_the_expert_stops_and_the_question_comes_round_again(author, course):
    question, expert = make_question(course), make_member(course, "expert")
    this = rounds.start(author, "Round", [question.pk])

    assert Tab(expert, "rate_round", this.pk).send(go="out", is_fault="on").errors
    Tab(expert, "rate_round", this.pk).send(go="out", is_fault="on", comment="Two keys")

    assert list(bank.reported(course.questions.all())) == [question]
    assert rounds.worklist(this, expert).left == 1
    Tab(expert, "rate_round", this.pk).send(value=4)
    Tab(expert, "rate_round", this.pk, query=f"?at={question.pk}").send(go="out", comment="Three keys")
    assert (rounds.worklist(this, expert).left, expert.ratings.get().value) == (0, 4)
    assert (expert.remarks.get().text, expert.remarks.get().is_fault) == ("Three keys", True)


def test_a_rating_of_text_since_edited_is_held_back_with_its_comment(author, course):
    question, expert = make_question(course), make_member(course, "expert")
    tab = Tab(expert, "rate_round", rounds.start(author, "Round", [question.pk]).pk)
    Tab(author, "edit", question.pk).send(stem="Something else?")

    assert tab.send(value=2, comment="Mine").errors and "Something else?" in tab.page.text
    assert not expert.ratings.exists()
    tab.send(value=3)
    assert expert.remarks.get().item == expert.ratings.get().item == course.questions.get().version.item


def test_a_new_round_offers_the_experts_and_admits_whoever_it_invites(author, course):
    make_question(course)
    chosen, passed_over = make_member(course, "expert", "Chosen one"), make_member(course, "expert")
    start = Tab(author, "new_round", field="title")
    assert "Chosen one" in start.page.text
    start.send(title="Few", experts=chosen.pk)
    this, other = course.rounds.get(), rounds.start(author, "Other", [course.questions.get().pk], [passed_over])
    left_open = Tab(author, "round", this.pk, field="title")

    link = client_of(author).post(this.get_absolute_url(), {"action": "invite"}).context["link"]
    invitations.accept(invitations.find(link.split("/")[-2]), user := make_user())
    left_open.send(title="A few")

    assert list(rounds.open_to(course.members.get(user=user))) == list(rounds.open_to(chosen)) == [this]
    assert list(rounds.open_to(passed_over)) == [other]


def test_a_rounds_note_is_not_replaced_unknowingly(author, course):
    this = rounds.start(author, "Round", [make_question(course).pk])
    first, second = (Tab(author, "round", this.pk, field="title") for _ in range(2))
    first.send(title="Their title", instructions="Their note")

    assert "Their note" in second.send(instructions="My note").errors
    second.send()
    assert list(course.rounds.values_list("title", "instructions")) == [("Their title", "My note")]
