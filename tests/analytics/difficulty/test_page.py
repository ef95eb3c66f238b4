import pytest
from django.urls import reverse
from playwright.sync_api import expect

from analytics.difficulty.requests import start_learning
from analytics.models import Training
from jobs import api
from tests.analytics.difficulty.courses import learn, measured_questions, settle, typed
from tests.analytics.prediction.banks import simulated_bank
from tests.browsing import assert_accessible
from tests.factories import client_of, make_author, make_member

pytestmark = pytest.mark.usefixtures("without_catboost")


def address(course, name="prediction"):
    return reverse(f"analytics:{name}", args=[course.pk])


def test_before_a_model_the_page_says_what_is_needed(author):
    assert "no questions yet" in client_of(author).get(address(author.course)).text
    measured_questions(author, 3)
    text = client_of(author).get(address(author.course)).text
    assert "No model has been trained yet" in text and "So far 3 have" in text and "Train now" not in text


def test_the_page_gives_the_figures_and_says_that_the_encoder_is_missing(author, settings, tmp_path):
    settings.ENCODERS = [str(tmp_path / "gone")]
    measured_questions(author)
    typed(author, simulated_bank(10, seed=1))
    learn(author.course)
    response, report = client_of(author).get(address(author.course)), Training.objects.get().report
    for errors in (report["errors"], report["rivals"]["mean"]["rival"]):
        assert f">{errors['mae']:.2f}<" in response.text and f">{errors['rmse']:.2f}<" in response.text
    assert "works without the encoder" in response.text and "There is no such folder." in response.text
    coverage = [(row.source, row.questions, row.share) for row in response.context["coverage"]]
    assert coverage == [("measured", 40, 0.8), ("model", 10, 0.2)]


def test_the_page_says_when_an_update_did_not_finish(author):
    api.cancel(start_learning(author.course_id))
    assert "may be out of date" in client_of(author).get(address(author.course)).text


@pytest.mark.parametrize("role", ["researcher", "expert", "coach", "learner", "outsider"])
def test_only_researchers_also_read_it_and_only_authors_train(course, role):
    client = client_of(make_author() if role == "outsider" else make_member(course, role))
    for name in ("prediction", "prediction_activity"):
        assert (client.get(address(course, name)).status_code == 200) == (role == "researcher")
    assert client.post(address(course, "train")).status_code in (403, 404)
    assert not course.jobs.exists()


def test_an_author_trains_in_the_browser(live_server, new_page, author):
    measured_questions(author)
    page = new_page(author)
    page.goto(live_server.url + reverse("analytics:list", args=[author.course_id]))
    page.get_by_role("link", name="Learned difficulty").first.click()
    page.get_by_role("button", name="Train now").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    settle()
    expect(page.get_by_role("heading", name="less error than predicting the mean")).to_be_visible()
    expect(page.locator(".chart .point")).to_have_count(40)
    assert_accessible(page)
