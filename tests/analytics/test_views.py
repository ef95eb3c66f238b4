from dataclasses import asdict

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from analytics.models import Analysis
from analytics.refreshing import request_refresh
from jobs.api import cancel
from psychometrics.group_settings import GroupSettings
from tests.analytics.classes import analyse, predicted_test, sit
from tests.factories import client_of, make_author, make_member, make_test, run_jobs, take

DIFFICULTY = np.linspace(-2, 2, 12)
DEFAULTS = {name: value for name, value in asdict(GroupSettings()).items() if value is not False}


def url(name, test, *rest):
    return reverse(f"analytics:{name}", args=[test.course_id, test.pk, *rest])


def list_url(course):
    return reverse("analytics:list", args=[course.pk])


@pytest.fixture
def test(course):
    test = predicted_test(course, DIFFICULTY)
    sit(test, 54, DIFFICULTY)
    analyse(test)
    return test


@pytest.fixture
def researcher(course):
    return client_of(make_member(course, "researcher"))


def test_the_dashboard_leads_with_the_finding(test, author):
    page = client_of(author).get(url("test", test)).text
    parts = ["nearly the right order", "Similarity baseline", "Confusion matrix", "Weighted kappa", "by trait group"]
    assert [page.index(part) for part in parts] == sorted(page.index(part) for part in parts)
    assert "Simulated" not in page


@pytest.mark.parametrize(("learners", "words"), [(0, "No one has finished"), (3, "Too few learners")])
def test_too_little_data_is_said_and_not_drawn(course, researcher, learners, words):
    test = predicted_test(course, DIFFICULTY)
    sit(test, learners, DIFFICULTY)
    researcher.get(url("test", test))  # which asks for the missing analysis
    run_jobs()
    page = researcher.get(url("test", test)).text
    assert words in page and "data-figure" not in page


def test_simulated_learners_are_labelled(test, researcher):
    sit(test, 6, DIFFICULTY, simulated=True)
    analyse(test)
    assert "6 of these 60 learners are simulated" in " ".join(researcher.get(url("test", test)).text.split())
    assert "Simulated" in researcher.get(list_url(test.course)).text


def test_a_researcher_sees_no_names_and_no_links_into_the_bank(test, researcher):
    take(test, [1] * 12, make_member(test.course, name="Named Learner"))
    analyse(test)
    page = researcher.get(url("test", test)).text
    assert "Named Learner" not in page and "/questions/" not in page


def test_only_the_courses_own_authors_and_researchers_get_in(test, course):
    run, stranger = Analysis.objects.get().run, make_author()
    test.analysis_runs.update(is_kept=True)
    addresses = [url(name, test) for name in ("test", "news", "settings", "refresh")]
    addresses += [url(name, test, run.pk) for name in ("run", "keep")]
    for role in ("learner", "coach", "expert"):
        client = client_of(make_member(course, role))
        assert {client.post(address).status_code for address in [*addresses, list_url(course)]} == {403}
    through_own_course = [address.replace(f"/{course.pk}/", f"/{stranger.course_id}/", 1) for address in addresses]
    assert {client_of(stranger).post(address).status_code for address in addresses + through_own_course} == {404}


def test_a_draft_is_hidden_from_researchers(course, researcher):
    draft = make_test(course, opens_at=None, title="Next year")
    assert researcher.get(url("test", draft)).status_code == 404
    assert "Next year" not in researcher.get(list_url(course)).text


def test_changing_the_settings_analyses_again(test, researcher):
    researcher.post(url("settings", test), DEFAULTS | {"basis": "ability", "tolerance": 0.3})
    assert "Updating" in researcher.get(url("test", test)).text
    run_jobs()
    page = researcher.get(url("test", test)).text
    assert "thirds by ability" in page and "tolerance 0.30" in page

    researcher.post(url("settings", test), {"defaults": ""})
    run_jobs()
    assert Analysis.objects.get().run.settings == asdict(GroupSettings())


@pytest.mark.parametrize(("wrong", "words"), [({"theta_low": 2}, "θ must rise"), ({"tolerance": "nan"}, "a number")])
def test_impossible_settings_are_refused(course, researcher, wrong, words):
    assert words in researcher.post(url("settings", make_test(course)), DEFAULTS | wrong).text
    assert not Analysis.objects.exists()


def test_polling_sends_only_what_has_changed(test, researcher):
    shown = {"run": Analysis.objects.get().run_id, "state": "current"}
    assert researcher.get(url("news", test), shown).status_code == 204
    request_refresh(test.pk)
    reply = researcher.get(url("news", test), shown).text
    assert "Updating" in reply and "data-figure" not in reply
    run_jobs()
    assert "data-figure" in researcher.get(url("news", test), shown).text


def test_a_stopped_refresh_shows_and_can_be_started_again(test, researcher):
    request_refresh(test.pk)
    cancel(Analysis.objects.get().job)
    assert "out of date" in researcher.get(url("test", test)).text
    researcher.post(url("refresh", test))
    run_jobs()
    assert "out of date" not in researcher.get(url("test", test)).text


def test_a_kept_run_stays_at_its_address(test, researcher):
    run = Analysis.objects.get().run
    assert researcher.post(url("keep", test, run.pk)).url == run.get_absolute_url()
    sit(test, 6, DIFFICULTY)
    replaced = analyse(test)
    analyse(test)
    assert "<dd>54," in researcher.get(run.get_absolute_url()).text
    page = researcher.post(url("keep", test, replaced.pk), follow=True).text
    assert "Newer results replaced" in page and "<dd>60," in page and run.get_absolute_url() in page


def test_the_list_takes_no_more_queries_for_more_tests(test, researcher):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            researcher.get(list_url(test.course))
        return len(captured)

    before = queries()
    analyse(make_test(test.course))
    make_test(test.course)
    assert queries() == before
