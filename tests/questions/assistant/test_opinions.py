"""A second opinion flags, and never changes."""

import json
import re

from django.urls import reverse

from questions.assistant.models import Opinion
from questions.assistant.tasks import opinions
from questions.bank import editing
from questions.bank.filters import disputed
from questions.models import Rating
from tests.factories import client_of, make_question, run_jobs
from tests.questions.assistant.helpers import ask_the_model, begin, paste, reply
from tests.questions.pages import Tab


def drafts(author, count):
    contents = (editing.Content(f"Stem {n}?", ["Yes", "No", "Maybe"], 0, "Because.", True) for n in range(count))
    questions = [editing.write(author, content) for content in contents]
    author.course.questions.filter(pk__in=[question.pk for question in questions]).update(status="draft")
    return questions


def asked_in(request):
    return [json.loads(line) for line in re.findall(r'^\{"number".*', request, re.MULTILINE)]


def opinion(asked, *texts, difficulty=5):
    right = [letter for letter, text in asked["options"].items() if text in texts]
    return {"number": asked["number"], "right": right, "difficulty": difficulty, "reason": "<i>So</i> I think."}


def test_disagreement_flags_a_question_and_changes_nothing(author, course):
    agreed, both, neither, unknown, edited, deleted = questions = drafts(author, 6)
    make_question(course)
    before, tab = agreed.version.item.predicted, Tab(author, "question", both.pk)
    page = begin(author, "begin_opinion")
    asked = asked_in(request := page.context["part"].request)
    assert [one["number"] for one in asked] == [question.pk for question in questions]
    assert "Because" not in request and {one["options"]["A"] for one in asked} != {"Yes"}
    editing.edit(author, edited, editing.Content("Other?", ["Yes", "No"], 1, "", True), based_on=1, cosmetic=False)
    course.questions.filter(pk=deleted.pk).delete()

    given = [opinion(asked[0], "Yes"), opinion(asked[1], "Yes", "Maybe"), opinion(asked[2], difficulty=9)]
    page = paste(author, page, reply(opinions=[*given, opinion(asked[3]) | {"right": None}, {"number": 0}]))
    assert list(disputed(course.questions.all())) == [both] and len(page.context["part"].faults) == 3
    assert tab.send(status="approved").errors and "<i>" not in tab.page.text and "“Maybe”" in tab.page.text
    clear = reverse("questions:assistant:clear_flag", args=[course.pk, both.version.item.opinion.pk])
    client_of(author).post(clear)

    page = paste(author, page, reply(opinions=[opinion(one) for one in (asked[2], *asked[4:])]))
    listed = client_of(author).get(reverse("questions:bank", args=[course.pk]) + "?status=disputed")
    assert listed.context["questions"] == [neither] and not page.context["part"].faults
    assert Opinion.objects.count() == 4 and not Rating.objects.exists()
    now = course.questions.in_bulk()
    assert {(now[q.pk].status, now[q.pk].current_id) == ("draft", q.current_id) for q in questions[:4]} == {True}
    assert now[agreed.pk].version.item.predicted > before == now[unknown.pk].version.item.predicted
    assert [one["number"] for one in asked_in(begin(author, "begin_opinion").context["part"].request)] == [edited.pk]


def test_a_large_batch_goes_in_parts_and_a_second_try_sends_only_the_rest(author, model, monkeypatch):
    def agree(body):
        return reply(opinions=[opinion(one, "Yes") for one in asked_in(body["messages"][0]["content"])])

    monkeypatch.setattr(opinions, "MOST_IN_A_REQUEST", 2)
    drafts(author, 5)
    model.script = [agree, (401, {}, ""), agree, agree]
    _, page = ask_the_model(author, begin(author, "begin_opinion"))
    assert Opinion.objects.count() == 2 and page.context["part"].number == 2
    _, page = ask_the_model(author, page)
    assert page.context["judged"] == 5 and not page.context["consultation"].problem and not model.script


def test_no_request_is_over_the_limit():
    questions = [opinions.Asked(number, "Long " * 1000, ["a", "b"]) for number in range(9)]
    made = list(opinions.requests(questions))
    assert max(len(text) for text, _ in made) <= 20_000 and [one for _, batch in made for one in batch] == questions


def test_nothing_goes_to_another_host_than_the_author_was_told(author, model, settings):
    drafts(author, 1)
    client_of(author).post(begin(author, "begin_opinion").context["consultation"].get_absolute_url(), {"ask": ""})
    settings.ASSISTANT_URL = settings.ASSISTANT_URL.replace("127.0.0.1", "localhost")
    assert run_jobs()[-1].status == "failed" and not model.received
