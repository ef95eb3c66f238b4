import csv
import io
import re
from html import unescape

import numpy as np
import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from analytics.models import Analysis
from analytics.reporting.pages import PAGES
from analytics.reporting.settings import Settings
from analytics.runs import downloads
from analytics.runs.refreshing import request_refresh
from assessments.delivery import attempts
from assessments.models import Marking, Response
from jobs.api import cancel
from questions.bank import api as bank
from questions.models import Item, Question, Rating
from tests.analytics.classes import analyse, predicted_test, sit
from tests.factories import (
    answer,
    api_of,
    client_of,
    make_author,
    make_member,
    make_question,
    make_test,
    run_jobs,
    take,
)
from tests.psychometrics.simulation import simulate

DIFFICULTY = np.linspace(-2, 2, 12)
DEFAULTS = {name: value for name, value in Settings.from_json({}).as_json().items() if value is not False}
NAMES = re.compile("Named (Learner|Expert|Creator)")


def url(test, page="overview", **arguments):
    route = {"course_id": test.course_id, "test_id": test.pk, **arguments}
    return (
        reverse("analytics:page", kwargs=route | {"page": page})
        if page in PAGES
        else reverse(f"analytics:{page}", kwargs=route)
    )


def course_url(course, page):
    return reverse("analytics:page", kwargs={"course_id": course.pk, "page": page})


def list_url(course):
    return reverse("analytics:list", args=[course.pk])


def opened(client, address, **query):
    """Once a worker has done what opening it asked for."""
    client.get(address, query)
    assert [job.message for job in run_jobs() if job.status != "done"] == []
    return client.get(address, query).text


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def table(client, address, key, **query):
    opened(client, address, **query)
    return rows_of(client.get(address, {"table": key, "format": "csv", **query}))


def links_in(page):
    body = page[page.index("<main") :]
    return {unescape(address) for address in re.findall(r'href="(/[^"]*)"', body)}


def rate(member, test, values, kind="expert"):
    items = test.slots.values_list("version__item", flat=True)
    Rating.objects.bulk_create(
        Rating(item_id=item, rater=member, value=value, kind=kind) for item, value in zip(items, values, strict=False)
    )


@pytest.fixture
def test(course):
    test = predicted_test(course, DIFFICULTY)
    sit(test, 54, DIFFICULTY)
    analyse(test)
    return test


@pytest.fixture
def researcher(course):
    return client_of(make_member(course, "researcher"))


@pytest.fixture
def rich_test(course):
    """With a wrong key, times, experts, and people who have names."""
    test, creator = predicted_test(course, DIFFICULTY), make_member(course, "author", "Named Creator")
    sit(test, 200, DIFFICULTY)
    take(test, [1] * 12, make_member(course, name="Named Learner"))
    Response.objects.update(seconds=20)
    course.questions.update(creator=creator)
    Marking.objects.create(slot=test.slots.get(position=5), accepted=[2], by=creator)
    truth = np.clip(DIFFICULTY + 3, 1, 5).round().astype(int).tolist()
    rate(make_member(course, "expert", "Named Expert"), test, truth)
    rate(make_member(course, "expert"), test, [min(value + 1, 5) for value in truth])
    rate(creator, test, [1] * 12, kind="author")
    analyse(test)
    return test


def test_the_overview_leads_with_a_wrong_key_and_its_remedy(rich_test, author):
    page, slot = client_of(author).get(url(rich_test)).text, rich_test.slots.get(position=5)
    remedy = reverse("assessments:remark", args=[author.course_id, rich_test.pk, slot.pk])
    parts = ["1 question may have the wrong key", remedy, "mean mark", "Wright map", "Test information"]
    assert [page.index(part) for part in parts] == sorted(page.index(part) for part in parts)
    assert "Simulated" not in page


@pytest.mark.parametrize("role", ["author", "researcher"])
def test_every_link_opens_and_only_an_author_sees_the_names_of_staff(rich_test, role):
    client = client_of(make_member(rich_test.course, role))
    pages = [
        *(url(rich_test, page) for page in PAGES),
        url(rich_test, "question", name="5"),
        list_url(rich_test.course),
    ]
    texts = [client.get(address).text for address in pages]
    files = []
    for address in sorted(set().union(*map(links_in, texts))):
        # These questions have scores but no ontology, which their page in the bank needs.
        is_in_bank = role == "author" and re.fullmatch(r"/courses/\d+/questions/\d+/", address)
        if not (is_in_bank or re.search(r"results/\d+/questions/(?!5/)\d+/|xlsx", address)):
            response = client.get(address)
            assert response.status_code == 200, address
            files.append(response.getvalue().decode())
    assert len(files) > 30
    seen = {found[0] for text in texts + files for found in NAMES.finditer(text)}
    assert seen == ({"Named Expert", "Named Creator"} if role == "author" else set())
    assert not NAMES.search(client.get(url(rich_test, "report")).getvalue().decode())


def test_a_table_downloads_with_unrounded_numbers_and_text_as_text(course, researcher):
    test = make_test(course, [make_question(course, "=1+1"), make_question(course)])
    for answers in ([1, 1], [1, 2], [2, "skip"]):
        take(test, answers)
    first, second = table(researcher, url(test, "questions"), "classical")
    assert (first["Question stem"], float(first["Correct"]), second["SKIP"]) == ("'=1+1", 2 / 3, "1")
    book = researcher.get(url(test, "questions"), {"table": "classical", "format": "xlsx"}).getvalue()
    header, row, _ = openpyxl.load_workbook(io.BytesIO(book)).active.values
    assert (list(header), row[2]) == (list(first), "=1+1")
    wrong = [{"table": "classical", "format": "pdf"}, {"table": "nothing", "format": "csv"}, {"concept": "x"}]
    assert {researcher.get(url(test, "questions"), query).status_code for query in wrong} == {404}


def test_the_experts_and_the_creator_are_held_against_measured_difficulty(rich_test, author):
    Marking.objects.all().delete()
    analyse(rich_test)
    client, address = client_of(author), url(rich_test, "experts")
    bias = {row["Expert"]: row for row in table(client, address, "experts")}
    fair, severe = bias.pop("Named Expert"), bias.popitem()[1]
    assert float(fair["Bias"]) == pytest.approx(0, abs=0.25) and float(severe["Bias low"]) > 0.3
    assert float(severe["Against the others"]) == pytest.approx(10 / 12)
    (creator,) = table(client, address, "creators")
    assert float(creator["Their own ratings’ bias"]) == pytest.approx(-2, abs=0.25)
    verdicts = {row["Predictor"]: row["Verdict"] for row in table(client, url(rich_test, "predictions"), "predictors")}
    assert verdicts["The experts’ mean rating"] == "Beats chance"
    assert verdicts["Similarity baseline"] == "Cannot tell yet"


def test_ratings_are_analysed_across_the_course_before_anyone_has_answered(course, researcher):
    address, draft = course_url(course, "experts"), make_test(course, 6, opens_at=None)
    assert "No expert has rated" in opened(researcher, address)
    for _ in range(2):
        rate(make_member(course, "expert"), draft, [1, 2, 3, 4, 5, 3])
    page = opened(researcher, address)
    assert "2 experts rated 6 questions" in page and "ICC 1.00" in page
    question = next(link for link in links_in(page) if re.search(r"questions/\d", link))
    assert "The mean of 2 ratings" in researcher.get(question).text


def test_the_whole_course_pools_its_tests_and_follows_them(test, course, researcher):
    address, questions = course_url(course, "questions"), list(course.questions.order_by("pk"))
    assert {row["Answers"] for row in table(researcher, address, "classical")} == {"54"}
    later = make_test(course, [questions[0], make_question(course)])
    sit(later, 10, [0, 0])
    answer(attempts.start(later, make_member(course), declines_research=True), [1, 1], submit=True)
    analyse(later)
    assert [row["Answers"] for row in table(researcher, address, "classical")] == ["64", *["54"] * 11, "10"]


@pytest.mark.parametrize("by", ["concept", "tag", "creator"])
def test_a_view_is_narrowed_to_some_questions(test, author, researcher, by):
    course = author.course
    chosen = {"concept": bank.concepts_named(course, ["Deltas"])["Deltas"], "tag": course.tags.create(name="old")}
    target = chosen.get(by, author)

    def add(position):
        question = Question.objects.get(versions__slots__position=position)
        question.tags.add(target) if by == "tag" else course.questions.filter(pk=question.pk).update(**{by: target})

    add(2)
    form = {"source": f"test-{test.pk}", "page": "questions", by: target.pk}
    address = researcher.get(reverse("analytics:narrow", args=[course.pk]), form).url
    assert address == f"{url(test, 'questions')}?{by}={target.pk}"
    assert [row["Question"] for row in table(researcher, url(test, "questions"), "model", **{by: target.pk})] == ["2"]
    add(7)
    assert len(table(researcher, url(test, "questions"), "model", **{by: target.pk})) == 2
    assert len(table(researcher, course_url(course, "questions"), "model", **{by: target.pk})) == 2
    assert len(table(researcher, url(test, "questions"), "model")) == 12
    assert str(author) not in opened(researcher, url(test, "methods"), **{by: target.pk})


def test_narrowing_keeps_a_questions_findings_and_its_measured_difficulty(rich_test, course, researcher):
    tag = course.tags.create(name="one")
    tag.questions.add(rich_test.slots.get(position=5).version.question)
    assert "1 question may have the wrong key" in opened(researcher, url(rich_test), tag=tag.pk)
    address = url(rich_test, "predictions")
    assert table(researcher, address, "groups", tag=tag.pk) == table(researcher, address, "groups")[4:5]
    assert list(rows_of(researcher.get(url(rich_test, "data", name="wide"), {"tag": tag.pk}))[0]) == ["person", "q5"]


def test_a_narrowing_that_matches_nothing_says_so(test, course, researcher):
    tag = course.tags.create(name="unused")
    pages = [opened(researcher, url(test, page), tag=tag.pk) for page in PAGES]
    assert "No answered question matches" in pages[0]
    assert researcher.get(url(test), {"tag": make_author().course.tags.create(name="theirs").pk}).status_code == 404


def test_uploaded_responses_get_every_page_with_their_groups_and_without_their_ids(author, researcher):
    course = author.course
    for name in "abcdef":
        course.questions.filter(pk=make_question(course).pk).update(external_id=name)
    answers = simulate(60, np.linspace(-1, 1, 6))[0].astype(int)
    texts = {
        "responses": ["person,a,b,c,d,e,f", *(f"ada{at}," + ",".join(map(str, row)) for at, row in enumerate(answers))],
        "persons": ["person,group,self_rating,grade", *(f"ada{at},{'xy'[at % 2]},high,9" for at in range(60))],
    }
    files = {name: SimpleUploadedFile(f"{name}.csv", "\n".join(lines).encode()) for name, lines in texts.items()}
    client_of(author).post(reverse("analytics:uploads", args=[course.pk]), files)
    upload = course.response_uploads.get()
    address = reverse("analytics:upload_results", args=[course.pk, upload.pk])
    assert researcher.get(address).status_code == 404
    client_of(author).post(upload.get_absolute_url(), {"import": ""})
    run_jobs()

    assert address in researcher.get(list_url(course)).text
    assert [row["Question id"] + row["Group"] for row in table(researcher, address + "questions/", "dif")][:2] == [
        "ay",
        "by",
    ]
    assert (
        "Chosen by" not in researcher.get(address + "questions/").text + researcher.get(address + "questions/1/").text
    )
    assert "60 (high)" in researcher.get(address + "predictions/").text
    persons = rows_of(researcher.get(address + "data/persons/"))
    assert {(row["group"], row["grade"]) for row in persons} == {("x", "9.0"), ("y", "9.0")}
    everything = [*PAGES, "questions/1", "data/wide", "data/long", "data/persons"]
    assert not any(re.search(rb"\bada\d", researcher.get(f"{address}{part}/").getvalue()) for part in everything)


def test_response_data_is_plain_for_r_and_respects_a_later_refusal(course, researcher):
    test, (first, second, third) = make_test(course, attempts_allowed=2), (make_member(course) for _ in range(3))
    attempts.record_closing_answers(take(test, [1, "skip", "invalid"], first), "high", 9)
    take(test, [2, 1, 1], second)
    answer(attempts.start(test, third, declines_research=True), [1, 1, 1], submit=True)
    analyse(test)
    attempts.start(test, second, declines_research=True)

    def data(name):
        return researcher.get(url(test, "data", name=name)).getvalue().decode().splitlines()

    assert data("wide") == ["person,q1,q2,q3", f"{first.pseudonym},1,0,NA"]
    endings = ["q1,1,correct,1,NA", "q2,0,SKIP,NA,NA", "q3,NA,INVALID,NA,NA"]
    assert [",".join(line.split(",")[:6]) for line in data("long")[1:]] == [
        f"{first.pseudonym},{ending}" for ending in endings
    ]
    header, only = data("persons")
    assert header.startswith("person,self_rating,grade,group,simulated,")
    assert only.startswith(f"{first.pseudonym},high,9.0,NA,FALSE,")
    assert [row["item"] + row["key"] for row in csv.DictReader(data("questions"))] == ["q11", "q21", "q31"]


@pytest.mark.parametrize(("learners", "words"), [(0, "No one has finished"), (3, "Too few learners")])
def test_too_little_data_is_said_and_not_drawn(course, researcher, learners, words):
    test = predicted_test(course, DIFFICULTY)
    sit(test, learners, DIFFICULTY)
    for page in ("overview", "predictions"):
        text = opened(researcher, url(test, page))
        assert words in text and "data-figure" not in text


def test_simulated_learners_are_labelled(test, researcher):
    sit(test, 6, DIFFICULTY, simulated=True)
    analyse(test)
    assert "simulated 6 of these 60 learners" in researcher.get(url(test)).text
    assert "Simulated" in researcher.get(list_url(test.course)).text
    assert "simulated" in researcher.get(url(test, "data", name="wide"))["Content-Disposition"]


def test_a_questions_page_shows_the_banks_difficulty_as_it_is_now(test, researcher):
    Item.objects.update(difficulty=1.25)
    estimates = {row["Estimate"]: row for row in table(researcher, url(test, "question", name="1"), "estimates")}
    assert {"Prediction", "Measured", "Quick estimate"} < estimates.keys()
    assert (estimates["Prediction"]["3 + logit"], estimates["In the bank now"]["3 + logit"]) == ("1.0", "4.25")
    assert researcher.get(url(test, "question", name="13")).status_code == 404


def test_only_the_courses_own_authors_and_researchers_get_in(test, course):
    run, stranger = Analysis.objects.get().run, make_author()
    run.analysis.runs.update(is_kept=True)
    addresses = [url(test, name) for name in ("overview", "settings", "refresh", "keep", "report")]
    addresses += [url(test, "data", name="wide"), url(test, "question", name="1"), run.get_absolute_url()]
    for role in ("learner", "coach", "expert"):
        client = client_of(make_member(course, role))
        wider = [list_url(course), course_url(course, "experts")]
        assert {client.post(address).status_code for address in addresses + wider} == {403}
    through_own_course = [address.replace(f"/{course.pk}/", f"/{stranger.course_id}/", 1) for address in addresses]
    assert {client_of(stranger).post(address).status_code for address in addresses + through_own_course} == {404}


def test_a_draft_is_hidden_from_researchers(course, researcher):
    draft = make_test(course, opens_at=None, title="Next year")
    assert researcher.get(url(draft)).status_code == 404
    assert "Next year" not in researcher.get(list_url(course)).text + opened(researcher, course_url(course, "overview"))


def test_changing_the_settings_analyses_again_narrowed_views_too(test, course, researcher):
    tag = course.tags.create(name="all")
    tag.questions.set(course.questions.all())
    opened(researcher, url(test), tag=tag.pk)
    researcher.post(url(test, "settings"), DEFAULTS | {"basis": "ability", "model": "2pl", "bands": 3})
    assert "Updating" in researcher.get(url(test)).text
    for query in ({}, {"tag": tag.pk}):
        page = opened(researcher, url(test, "methods"), **query)
        assert "thirds by ability" in page and "2PL, by marginal" in page and "3 bands" in page

    researcher.post(url(test, "settings"), {"defaults": ""})
    run_jobs()
    assert Analysis.objects.unnarrowed().get().run.record["settings"] == Settings.from_json({}).as_json()


@pytest.mark.parametrize(
    ("wrong", "words"),
    [({"theta_low": 2}, "θ must rise"), ({"tolerance": "nan"}, "a number"), ({"reference_group": "x"}, "No learner")],
)
def test_impossible_settings_are_refused(course, researcher, wrong, words):
    assert words in researcher.post(url(make_test(course), "settings"), DEFAULTS | wrong).text
    assert Analysis.objects.get().settings == {}


def test_polling_sends_only_what_has_changed(test, researcher):
    shown = {"shown": f"{Analysis.objects.get().run_id}-current"}
    assert researcher.get(url(test), shown).status_code == 204
    request_refresh(test.pk)
    reply = researcher.get(url(test), shown).text
    assert "Updating" in reply and "data-figure" not in reply
    run_jobs()
    assert "data-figure" in researcher.get(url(test), shown).text


def test_a_stopped_refresh_shows_and_can_be_started_again(test, researcher):
    request_refresh(test.pk)
    cancel(Analysis.objects.get().job)
    assert "out of date" in opened(researcher, url(test))
    researcher.post(url(test, "refresh"))
    assert "out of date" not in opened(researcher, url(test))


def test_a_kept_run_stays_at_its_address_even_without_its_tag(test, course, researcher):
    tag = course.tags.create(name="all")
    tag.questions.set(course.questions.all())
    opened(researcher, url(test), tag=tag.pk)
    run = Analysis.objects.get(tag=tag).run
    assert researcher.post(url(test, "keep"), {"run": run.pk}).url == run.get_absolute_url()
    tag.delete()
    sit(test, 6, DIFFICULTY)
    replaced = analyse(test)
    analyse(test)
    kept = researcher.get(run.get_absolute_url() + "methods/").text
    assert "<dd>54." in kept and "tagged “all”" in kept
    page = researcher.post(url(test, "keep"), {"run": replaced.pk}, follow=True).text
    assert "Newer results replaced" in page and "<dd>60." in page and run.get_absolute_url() in page


def test_the_list_takes_no_more_queries_for_more_tests(test, researcher):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            researcher.get(list_url(test.course))
        return len(captured)

    before = queries()
    analyse(make_test(test.course))
    make_test(test.course)
    assert queries() == before


@pytest.mark.parametrize("file", ["report", "data/wide", "data/long"])
def test_a_large_file_is_made_by_one_job_and_is_the_same(course, file, monkeypatch):
    test, member = make_test(course), make_member(course, "researcher")
    take(test, [1, "skip", 2])
    analyse(test)
    client, address = client_of(member), f"/courses/{course.pk}/results/{test.pk}/{file}/"
    at_once = client.get(address)
    monkeypatch.setattr(downloads, "QUICK_RESPONSES", 2)
    monkeypatch.setattr(downloads, "QUICK_QUESTIONS", 2)
    monkeypatch.setattr(downloads, "QUICK_LONG_ROWS", 2)

    job_page = client.get(address).url
    assert client.get(address).url == job_page
    assert [job.status for job in run_jobs()] == ["done"]

    later = client.get(f"{job_page}file/")
    assert (later.filename, later.getvalue()) == (at_once.filename, at_once.getvalue())


def test_the_api_gives_a_file_itself_unless_asked_for_a_job(author, course, monkeypatch):
    test, script = make_test(course), api_of(author)
    take(test, [1, "skip", 2])
    analyse(test)
    monkeypatch.setattr(downloads, "QUICK_RESPONSES", 2)
    address = f"/api/courses/{course.pk}/analysis/data/?test={test.pk}"

    started = script.get(f"{address}&job=true")
    run_jobs()

    made = script.get(f"/api/courses/{course.pk}/jobs/{started.json()['id']}/file/").getvalue()
    assert (started.status_code, made.count(b"\n")) == (202, 4)
    assert script.get(address).getvalue() == made
