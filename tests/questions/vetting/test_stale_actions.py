"""Two people, or two tabs: an action on what has since changed is refused, and says what changed."""

import pytest

from questions.bank import api as bank
from questions.bank import changes
from questions.models import Question
from questions.ratings import api as ratings
from questions.vetting import actions
from tests.factories import api_of, make_member, make_question, run_jobs
from tests.questions.pages import Tab


@pytest.fixture
def colleague(course):
    return make_member(course, "author", "Early bird")


@pytest.fixture
def drafts(course):
    return [make_question(course, status="draft") for _ in range(3)]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(actions.Action, "batch_size", 1)
    monkeypatch.setattr(actions.decisions, "BATCHES_AT_ONCE", 0)


def statuses(course):
    return list(course.questions.order_by("pk").values_list("status", flat=True))


MEANWHILE = {
    "rejected": lambda other, one: Tab(other, "question", one.pk).send(reject="wrong"),
    "edited": lambda other, one: Tab(other, "edit", one.pk).send(stem="Something else?"),
    "reported": lambda other, one: ratings.remark(other, one.version, "Two keys", is_fault=True),
    "flagged": lambda other, one: bank.set_objections({one.pk: "It is wrong now."}),
}


@pytest.mark.parametrize("deed", MEANWHILE)
def test_nothing_is_approved_that_has_changed_since_it_was_shown(author, course, colleague, drafts, deed):
    first, ids = drafts[0], [draft.pk for draft in drafts]
    queue, page, ticked, whole = (
        Tab(author, *route) for route in (["vet"], ["question", first.pk], ["bank"], ["bank"])
    )
    api, url = api_of(author), f"/api/courses/{course.pk}/questions/"
    as_of = api.get(url).json()["results"][0]["as_of"]
    MEANWHILE[deed](colleague, first)

    refusals = [
        queue.send(status="approved").errors,
        page.send(status="approved").errors,
        ticked.send(status="approved", question=ids).errors,
        whole.send(status="approved", everything="on").errors,
        api.post(f"{url}decide/", {"questions": ids, "status": "approved", "as_of": as_of}).json()["detail"],
    ]

    assert "approved" not in statuses(course)
    assert all(deed in refusal and f"question {first.pk}" in refusal for refusal in refusals)
    ticked.send(status="approved")
    assert statuses(course)[1:] == ["approved"] * 2 != statuses(course)[:2]
    queue.send(status="approved")
    assert statuses(course) == ["approved"] * 3


def test_a_change_that_has_no_bearing_stops_nothing(author, course, colleague, drafts):
    queue = Tab(author, "vet")
    Tab(colleague, "bank").send(label="tag", tags="week 1", everything="on")
    Tab(colleague, "question", drafts[1].pk).send(reject="wrong")
    queue.send(status="approved")
    assert statuses(course) == ["approved", "rejected", "draft"]


def test_all_that_match_leaves_out_nothing_and_takes_in_nothing_unseen(author, course, drafts):
    tab = Tab(author, "bank", query="?status=draft")
    make_question(course, status="draft")
    assert tab.send(status="approved", everything="on").errors
    assert statuses(course) == ["draft"] * 4


def test_a_concept_set_in_bulk_does_not_replace_a_newer_one(author, course, colleague, drafts):
    tab = Tab(author, "bank")
    Tab(colleague, "edit", drafts[0].pk).send(concept="Theirs")
    assert "Theirs" in tab.send(label="concept", concept="Mine", everything="on").errors
    assert list(map(str, course.concepts.all())) == ["Theirs"]


def test_a_report_that_arrived_meanwhile_is_not_marked_as_dealt_with(author, course, drafts):
    ratings.remark(make_member(course, "expert"), drafts[0].version, "A typo", is_fault=True)
    tab = Tab(author, "question", drafts[0].pk)
    ratings.remark(make_member(course, "expert"), drafts[0].version, "Two keys", is_fault=True)
    assert tab.send(settle="").errors and bank.reported(course.questions.all())
    assert not tab.send(settle="").errors and not bank.reported(course.questions.all())


def test_a_program_that_says_nothing_of_what_it_saw_cannot_overturn_a_colleague(author, course, colleague, drafts):
    api, url = api_of(author), f"/api/courses/{course.pk}/questions/"
    theirs, own = ({"questions": [draft.pk]} for draft in drafts[:2])
    edit = api.get(f"{url}{drafts[0].pk}/").json() | {"based_on": 1, "cosmetic": True}
    del edit["as_of"]
    api_of(colleague).post(f"{url}decide/", theirs | {"status": "rejected"})
    api.post(f"{url}decide/", own | {"status": "rejected"})
    Tab(colleague, "edit", drafts[0].pk).send(concept="Theirs")

    assert api.post(f"{url}decide/", theirs | {"status": "approved"}).status_code == 409
    assert api.put(f"{url}{drafts[0].pk}/", edit).status_code == 409
    assert api.post(f"{url}decide/", own | {"status": "approved"}).status_code == 204
    assert api.put(f"{url}{drafts[0].pk}/", edit | {"as_of": changes.latest(course.pk)}).status_code == 200
    assert statuses(course) == ["rejected", "approved", "draft"]


def test_undo_is_refused_after_a_later_decision_even_one_that_came_to_the_same(author, course, colleague, drafts):
    queue = Tab(author, "vet").send(status="approved")
    Tab(colleague, "question", drafts[0].pk).send(reject="wrong").send(status="approved")
    assert "Early bird" in queue.undo().errors and "Undone" not in queue.page.text
    assert statuses(course)[0] == "approved"


def test_an_edit_that_a_colleague_has_approved_is_not_undone(author, course, colleague, drafts):
    queue = Tab(author, "vet", query=f"?edit={drafts[0].pk}").send(stem="Mended?")
    Tab(colleague, "question", drafts[0].pk).send(status="approved")
    assert "Early bird" in queue.undo().errors
    assert course.questions.earliest("pk").version.stem == "Mended?"


def test_undo_goes_back_step_by_step_and_names_what_it_leaves(author, course, colleague, drafts):
    tab = Tab(author, "bank").send(reject="repeat", question=drafts[1].pk).send(status="approved", everything="on")
    Tab(colleague, "question", drafts[2].pk).send(reject="wrong")

    assert "Early bird" in tab.undo().page.text
    assert list(course.questions.order_by("pk").values_list("reject_reason", flat=True)) == ["", "repeat", "wrong"]
    tab.undo()
    assert statuses(course) == ["draft", "draft", "rejected"]


def test_many_are_changed_by_a_job_that_leaves_later_decisions_alone(author, course, colleague, drafts, small_batches):
    Tab(author, "bank").send(status="approved", everything="on")
    assert statuses(course) == ["draft"] * 3
    bank.set_status(Question.objects.filter(pk=drafts[1].pk), "rejected", by=colleague)

    assert "Early bird" in run_jobs()[0].message
    assert statuses(course) == ["approved", "rejected", "approved"]
    Tab(author, "bank").undo()
    assert (run_jobs()[0].status, statuses(course)) == ("done", ["draft", "rejected", "draft"])
