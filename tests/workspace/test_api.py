import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db.models import F
from django.urls import reverse

from accounts import tokens
from accounts.models import Token
from assessments.models import Test
from jobs.api import RESEND_AFTER
from jobs.models import Job
from tests.factories import (
    api_of,
    client_of,
    make_author,
    make_member,
    make_question,
    make_test,
    make_user,
    run_jobs,
    take,
)
from tests.ontologies.helpers import SAMPLE_TABLE

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_manuals_script_goes_from_an_ontology_to_an_analysis(unstarted_server, tmp_path):
    script = tmp_path / "loop.py"
    script.write_text(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    token = tokens.issue(make_user(may_create_courses=True), "Script")
    with unstarted_server as server:
        command = [sys.executable, script, server.url, token, files("workspace.demo") / "dsa.ttl"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as running:
            code = re.search(r"/join/(\w+)/", running.stdout.readline())[1]
            for right in (2, 6, 10):
                take(Test.objects.get(join_code=code), [1] * right + [2] * (12 - right))
            # This process has a broker of its own, so its job reaches the server only when that sends it again.
            Job.objects.filter(status="waiting").update(seen_at=F("seen_at") - RESEND_AFTER)
            output, _ = running.communicate("\n", timeout=120)

    assert running.returncode == 0
    assert len(re.findall(r"-?\d\.\d+(?:e-\d+)? \w.*\?", output)) == 12


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/courses/{course_id}/attempts/{id}/answers/" in (tmp_path / "schema.yaml").read_text()


def test_a_token_is_stored_hashed_and_can_be_revoked(author, client):
    page = client_of(author)
    secret = page.post(reverse("accounts:tokens"), {"name": "Script"}).context["secret"]

    def status():
        return client.get("/api/courses/", headers={"Authorization": f"Bearer {secret}"}).status_code

    assert secret[3:] not in str(list(Token.objects.values()))
    assert (status(), page.get("/api/courses/").status_code) == (200, 401)
    client_of(make_user()).post(reverse("accounts:tokens"), {"revoke": Token.objects.get().pk})
    assert status() == 200
    page.post(reverse("accounts:tokens"), {"revoke": Token.objects.get().pk})
    assert status() == 401


def test_a_learner_joins_answers_and_sees_results_only_when_the_pages_would(author, course):
    test, user = make_test(course, 2, shuffles_options=False), make_user()
    assert api_of(user).post("/api/courses/join/", {"code": test.join_code}).json()["role"] == "learner"
    learner, base = api_of(user), f"/api/courses/{course.pk}"
    attempt = f"{base}/attempts/{learner.post(f'{base}/attempts/', {'test': test.pk}).json()['id']}"
    changes = [{"position": 0, "choice": 0, "sequence": 1}, {"position": 1, "choice": "skip", "sequence": 2}]

    assert [set(question) for question in learner.get(f"{attempt}/paper/").json()["questions"]] == [
        {"stem", "options", "is_lettered"}
    ] * 2
    assert learner.post(f"{attempt}/answers/", {"changes": changes, "submit": True}).json()["closed"]
    api_of(author).post(f"{base}/tests/{test.pk}/close/")
    assert learner.get(f"{attempt}/result/").status_code == 403
    learner.post(f"{attempt}/closing/", {"self_rating": "low"})

    result = learner.get(f"{attempt}/result/").json()
    assert (result["marks"], [question["outcome"] for question in result["questions"]]) == (1, ["correct", "skipped"])
    assert api_of(make_member(course)).get(f"{attempt}/").status_code == 404
    api_of(author).post(f"{base}/tests/{test.pk}/remark/", {"position": 1, "accepted": [0], "is_void": True})
    assert learner.get(f"{attempt}/result/").json()["out_of"] == 1


def test_questions_are_written_edited_filtered_and_paged(author, course):
    api, url = api_of(author), f"/api/courses/{course.pk}/questions/"
    content = {"stem": "Which is prime?", "options": ["4", "7"], "answer": 1, "concept": "Numbers", "tags": ["easy"]}
    made = api.post(url, content).json()
    for _ in range(3):
        make_question(course)
    edit = content | {"stem": "Which one is prime?", "based_on": 1, "cosmetic": True}

    assert api.put(f"{url}{made['id']}/", edit).json()["version"] == 2
    assert api.put(f"{url}{made['id']}/", edit | {"stem": "Mine"}).status_code == 409
    assert [(each["stem"], each["tags"]) for each in api.get(url + "?search=prime").json()["results"]] == [
        (edit["stem"], ["easy"])
    ]
    page = api.get(url + "?status=approved&page_size=2").json()
    assert (page["count"], len(page["results"]), bool(page["next"])) == (3, 2, True)
    assert api.get(url + "?level=impossible").status_code == 400
    assert "Which one is prime?" in api.get(url + "export/?format=gift&status=draft").getvalue().decode()
    assert course.audit_log.latest("pk").action.startswith("Exported 1 question as")


def test_ids_from_another_course_are_refused_in_a_body_too(author, course):
    theirs, base = make_question(make_author("Other").course), f"/api/courses/{course.pk}"
    for path, body in [
        ("questions/decide/", {"status": "rejected"}),
        ("rounds/", {"title": "Round"}),
        ("tests/", {"title": "Test", "minutes": 5}),
    ]:
        assert api_of(author).post(f"{base}/{path}", body | {"questions": [theirs.pk]}).status_code == 400
    theirs.refresh_from_db()
    assert theirs.status == "approved"


def test_an_expert_rates_blind(author, course):
    question, expert, base = make_question(course), make_member(course, "expert"), f"/api/courses/{course.pk}"
    started = api_of(author).post(f"{base}/rounds/", {"title": "Round", "questions": [question.pk]}).json()
    (shown,) = api_of(expert).get(f"{base}/rounds/{started['id']}/questions/").json()["results"]

    api_of(expert).post(f"{base}/rounds/{started['id']}/rate/", {"question": shown["id"], "version": 1, "value": 4})

    assert set(shown) == {"id", "version", "stem", "options", "answer", "is_markdown"}
    assert [
        rating["value"] for rating in api_of(author).get(f"{base}/ratings/?question={question.pk}").json()["results"]
    ] == [4]


def test_a_tests_rules_are_checked_as_on_its_page(author, course):
    url = f"/api/courses/{course.pk}/tests/{make_test(course, opens_at=None).pk}/"
    changed = api_of(author).patch(url, {"opens_at": "2030-01-01T09:00:00Z", "shuffles_options": False}).json()
    assert (changed["state"], changed["shuffles_options"], changed["offers_skip"]) == ("scheduled", False, True)
    assert "closes_at" in api_of(author).patch(url, {"closes_at": "2029-01-01T09:00:00Z"}).json()


def test_files_are_imported_and_a_table_needs_no_preview(author, course):
    api, base = api_of(author), f"/api/courses/{course.pk}"
    api.post(
        f"{base}/ontologies/", {"files": SimpleUploadedFile("countries.csv", SAMPLE_TABLE.read_bytes())}, "multipart"
    )
    api.post(f"{base}/questions/import/", {"file": SimpleUploadedFile("q.gift", b"Two and two? {=4 ~5}")}, "multipart")
    run_jobs()
    assert api.get(f"{base}/ontologies/").json()["results"][0]["versions"][0]["report"]["individuals"] > 10
    assert api.get(f"{base}/questions/").json()["results"][0]["options"] == ["4", "5"]


@pytest.mark.parametrize(
    "body", [b"[" * 100_000, b'{"name": "a\\u0000"}', b'{"name": "\\ud800"}', b'{"name": NaN}', b"\xff"], ids=range(5)
)
def test_json_that_cannot_be_stored_is_refused(author, body):
    assert api_of(author).post("/api/courses/", body, content_type="application/json").status_code == 400


@pytest.mark.parametrize("query", ["attempts/?learner=", "attempts/?test=-", "ratings/?rater="])
def test_a_filter_refuses_an_id_that_is_too_long_for_the_database(author, course, query):
    assert api_of(author).get(f"/api/courses/{course.pk}/{query}{10**30}").status_code == 400
