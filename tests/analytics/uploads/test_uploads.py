import re
from datetime import timedelta

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from analytics.items.table import NO_OPTION
from analytics.models import Analysis, Upload, UploadedFile
from analytics.responses.collecting import first_responses, upload_responses
from analytics.responses.tabulating import as_table
from analytics.runs.upload_table import tabulate_upload
from analytics.uploads import importing, marking
from jobs import api
from questions.models import Item, Question
from tests.factories import api_of, client_of, make_author, make_member, make_question, make_test, run_jobs, take
from tests.shared import shared

pytestmark = pytest.mark.django_db

SCORED = "person,a,b,c\nann,1,0,1\nbo,0,SKIP,\ncy,1,1,INVALID\n"


@pytest.fixture
def bank(course):
    questions = [make_question(course, options=("Nile", "Po", "Rhine"), concept="Rivers") for _ in "abc"]
    for question, name in zip(questions, "abc", strict=True):
        Question.objects.filter(pk=question.pk).update(external_id=name)
    return questions


@pytest.fixture
def client(author):
    return client_of(author)


@pytest.fixture
def send(client, course):
    def send(responses, **others):
        texts = {"responses": responses, **others}
        files = {name: SimpleUploadedFile(f"{name}.csv", text.encode()) for name, text in texts.items()}
        client.post(reverse("analytics:uploads", args=[course.pk]), files)
        return course.response_uploads.latest("pk")

    return send


@pytest.fixture
def bring(send, client):
    def bring(responses, files=None, **choices):
        upload = send(responses, **files or {})
        client.post(upload.get_absolute_url(), {"import": "", **choices})
        assert {job.status for job in run_jobs()} == {"done"}
        upload.refresh_from_db()
        return upload

    return bring


def page(client, upload, **posted):
    address = upload.get_absolute_url()
    return (client.post(address, posted) if posted else client.get(address)).content.decode()


def table_of(upload):
    return tabulate_upload(Analysis.objects.get(upload=upload), upload, upload_responses(upload))[0]


def answers_in_bank():
    return list(Item.objects.order_by("pk").values_list("answers", flat=True))


def test_the_preview_lists_what_does_not_match_and_saves_nothing(bank, send, client, course):
    upload = send("person,a,zz\nann,1,1\nbo,0,0\n", persons="person,group\nann,x\ndee,y\n")
    html = page(client, upload)
    assert html.count("In the bank</span>") == 1
    assert "dee (row 3)" in html
    assert "Import 4 responses" in html
    assert (course.members.count(), len(first_responses(course))) == (1, 0)


def test_an_upload_is_analysed_like_a_test_and_its_files_are_not_kept(bank, bring, client, course):
    upload = bring(SCORED, {"persons": "person,group,self_rating,grade\nann,x,high,9\nbo,y,low,\n"})
    assert table_of(upload).rows["outcome"].tolist() == [1, 0, 1, 0, 2, 1, 1, 3]
    assert table_of(upload).groups == ["x", "y", ""]
    assert list(upload.persons.values_list("self_rating", "grade")) == [("high", 9), ("low", None), ("", None)]
    assert Analysis.objects.get(upload=upload).run is not None
    assert client.get(reverse("analytics:upload_results", args=[course.pk, upload.pk])).status_code == 200
    assert not UploadedFile.objects.exists()
    assert not Item.objects.filter(first_served_at=None).exists()


def test_it_joins_the_calibration_only_while_the_author_says_so(bank, bring, client, course):
    upload = bring(SCORED)
    switch = reverse("analytics:upload_calibration", args=[course.pk, upload.pk])
    assert answers_in_bank() == [0, 0, 0]
    for posted, expected in (({"join": ""}, [3, 3, 1]), ({}, [0, 0, 0])):
        client.post(switch, posted)
        run_jobs()
        assert answers_in_bank() == expected


@pytest.mark.parametrize("cells", ["A,b\nbo,C,a", "1,2\nbo,3,1", "0,1\nbo,2,0", "nile,Po\nbo,Rhine,Nile"])
def test_choices_are_marked_by_the_banks_keys_however_they_are_written(bank, bring, cells):
    rows = table_of(bring(f"person,a,b\nann,{cells}\n", cells="options")).rows
    assert (rows["outcome"].tolist(), rows["option"].tolist()) == ([1, 0, 0, 1], [0, 1, 2, 0])


def test_a_file_of_keys_decides_and_its_choices_stay_out_of_the_banks_statistics_where_it_differs(bank, bring, course):
    upload = bring("person,a,b\nann,A,B\nbo,C,A\n", {"key": "item,key\na,A\nb,B\n"}, joins_calibration="on")
    table = table_of(upload)
    assert (table.rows["outcome"].tolist(), table.rows["option"].tolist()) == ([1, 1, 0, 0], [0, 1, 2, 0])
    assert [item[2:4] for item in table.items] == [(["Nile", "Po", "Rhine"], [0]), (["A", "B"], [1])]
    assert first_responses(course)["option"].tolist() == [1, NO_OPTION, 3, NO_OPTION]


def test_a_question_with_a_choice_that_is_no_option_is_left_out(bank, bring):
    upload = bring("person,a,b\nann,Nile,Thames\nbo,Po,Nile\n")
    assert [column.version for column in upload.columns()] == [bank[0].version]
    assert upload.left_out == [["b", "Its choices are not all among its options: “Nile”, “Thames”.", 2]]


def test_true_may_be_an_answer_or_a_score_so_the_author_is_asked(course, send, client):
    question = make_question(course, options=("False", "True"))
    upload = send(f"person,Q{question.pk}\nann,TRUE\n")
    assert "Say below which it is" in page(client, upload, questions="exported")
    assert ">0%<" in page(client, upload, questions="exported", cells="options")
    assert ">100%<" in page(client, upload, questions="exported", cells="scores")


def test_the_same_responses_are_refused_in_any_layout(bank, bring, send, client):
    bring("person,a,b\nann,1,0\nbo,0,1\n")
    again = send("item;person;correct\nb;bo;TRUE\nb;ann;FALSE\na;ann;TRUE\na;bo;FALSE\n")
    assert "here already" in page(client, again, **{"import": "", "same_people": "no"})
    assert not run_jobs()


@pytest.mark.parametrize(("same_people", "answers"), [("yes", [3, 3, 2]), ("no", [4, 3, 2])])
def test_the_author_says_whether_known_ids_are_the_same_people(bank, bring, send, client, same_people, answers):
    bring(SCORED, joins_calibration="on")
    later = "person,a,c\nbo,1,1\n"
    assert "Choose one" in page(client, send(later), **{"import": ""})
    bring(later, joins_calibration="on", same_people=same_people)
    assert answers_in_bank() == answers


def test_a_learners_earliest_response_counts_wherever_it_was_given(bank, bring, course):
    learner = make_member(course)
    take(make_test(course, bank), [1, 1, 1], learner)
    name = learner.user.username
    log = f"person,item,correct,time\n{name},a,0,2001-01-01\n{name},b,0,2101-01-01\n"
    upload = bring(log, joins_calibration="on", same_people="yes")
    assert first_responses(course)["upload"].tolist() == [upload.pk, 0, 0]
    wanted = bank[1].version.item_id
    assert first_responses(course, [wanted])["item"].tolist() == [wanted]


def test_a_tests_responses_keep_their_options_skips_and_reports(bank, course):
    test = make_test(course, bank)
    take(test, [3, "skip", "invalid"])
    table, _ = as_table(first_responses(course), [question.version for question in reversed(bank)])
    assert np.sort(table.rows, order="item")[["outcome", "option"]].tolist() == [(3, -1), (2, -1), (0, 2)]
    assert table.items[0] == ("1", "Rivers", ["Nile", "Po", "Rhine"], [0], None)


def test_a_double_click_starts_one_job_and_a_cancelled_one_leaves_nothing(bank, send, client, course):
    upload = send(SCORED)
    for _ in range(2):
        client.post(upload.get_absolute_url(), {"import": "", "joins_calibration": "on"})
    api.cancel(course.jobs.get())
    run_jobs()
    assert not len(first_responses(course))
    assert "Ready to import" in page(client, upload)


@pytest.mark.parametrize("afterwards", ["tried again", "left", "deleted"])
def test_an_import_that_dies_half_way_leaves_no_memberships(bank, bring, send, client, course, monkeypatch, afterwards):
    bring("person,a\nann,0\n")
    upload = send(SCORED)
    with monkeypatch.context() as dying:
        dying.setattr("analytics.responses.uploaded.write", None)
        page(client, upload, same_people="yes", **{"import": ""})
        assert [job.status for job in run_jobs()] == ["failed"]

    if afterwards == "tried again":
        page(client, upload, same_people="yes", **{"import": ""})
        run_jobs()
    if afterwards == "deleted":
        importing.remove(upload)
    importing.discard_abandoned_uploads()

    labels = course.members.filter(user=None).order_by("label").values_list("label", flat=True)
    assert list(labels) == (["ann", "bo", "cy"] if afterwards == "tried again" else ["ann"])


def test_deleting_takes_away_the_responses_and_the_ids(bank, bring, client, course):
    upload = bring(SCORED, joins_calibration="on")
    client.post(reverse("analytics:delete_upload", args=[course.pk, upload.pk]))
    run_jobs()
    assert answers_in_bank() == [0, 0, 0]
    assert not course.members.exclude(label="").exists()


def test_files_that_are_never_imported_go_after_a_day(bank, bring, send):
    kept, _, fresh = bring(SCORED), send("x"), send("y")
    Upload.objects.exclude(pk=fresh.pk).update(created_at=timezone.now() - timedelta(hours=25))
    importing.discard_abandoned_uploads()
    assert set(Upload.objects.all()) == {kept, fresh}


def test_only_the_courses_authors_reach_an_authors_upload(bank, send, course):
    upload, stranger = send(SCORED), make_author()
    assert client_of(make_member(course, "researcher")).get(upload.get_absolute_url()).status_code in (403, 404)
    assert client_of(stranger).get(reverse("analytics:upload", args=[stranger.course_id, upload.pk])).status_code == 404


def example(name):
    return shared(f"examples/awkward/responses/{name}").read_text("utf-8")


def results(upload):
    run_jobs()
    return Analysis.objects.get(upload=upload).run.record


def test_a_researcher_needs_no_bank_finds_the_wrong_key_and_mends_it(course):
    client = client_of(make_member(course, "researcher"))
    files = {name: shared(f"data/responses/sat12.{part}.csv") for name, part in (("responses", "raw"), ("key", "key"))}
    sent = {name: SimpleUploadedFile(path.name, path.read_bytes()) for name, path in files.items()}
    client.post(client.post(reverse("analytics:uploads", args=[course.pk]), sent).url, {"import": ""})
    upload = course.response_uploads.get()

    def suspects():
        return [one["item"] for one in results(upload)["items"]["findings"] if one["code"] == "suspect_key"]

    assert suspects() == ["i32"]
    address = reverse("analytics:upload_marking", args=[course.pk, upload.pk]) + "?question=i32"
    assert address in client.get(reverse("analytics:upload_results", args=[course.pk, upload.pk])).text
    client.post(address, {"accepted": 2})
    assert suspects() == []


def test_a_researchers_upload_learns_nothing_of_the_courses_people_or_bank(bank, course):
    learner, client = make_member(course), client_of(make_member(course, "researcher"))
    sent = {"responses": SimpleUploadedFile("r.csv", f"person,a,b\n{learner.user.username},1,0\n".encode())}
    address = client.post(reverse("analytics:uploads", args=[course.pk]), sent).url
    client.post(address, {"import": "", "same_people": "yes", "joins_calibration": "on", "questions": "ids"})
    run_jobs()
    upload = course.response_uploads.get(is_ready=True, joins_calibration=False)
    assert not upload.persons.filter(learner=learner).exists()
    assert not upload.questions.exclude(version=None).exists()


def test_any_id_has_its_own_page_and_every_column_that_groups_people_is_kept(bring, client, course):
    rows = (f"p{n},{n % 2},{n % 3 % 2},1,{'xy'[n % 2]},Name {n},B" for n in range(6))
    upload = bring("\n".join(["person,a/1,..,é 1,school,Who,Grade", *rows]), ignored="Who")
    address = reverse("analytics:upload_results", args=[course.pk, upload.pk])
    links = set(re.findall(f'href="({address}questions/[^"/]+/)"', client.get(f"{address}questions/").text))
    assert {client.get(link).status_code for link in links} == {200}
    assert len(links) == 3
    assert upload.persons.first().background == {"school": "x"}


def test_marks_follow_a_re_marking_and_its_undoing(bring, client, course):
    upload = bring(example("kahoot.csv"))
    address = reverse("analytics:upload_marking", args=[course.pk, upload.pk]) + "?question=Q4"
    for posted, expected in (({"accepted": [0, 1]}, (4, 4)), ({"is_void": "on"}, (3, 3)), ({"undo": ""}, (3, 4))):
        client.post(address, posted)
        assert marking.marks(upload)[1][:3] == ("p1", *expected)
    assert client.post(address, {}).status_code == 200
    table = client.get(reverse("analytics:upload_marks", args=[course.pk, upload.pk]), {"format": "csv"})
    assert b"p1,3,4,75" in table.getvalue()


def test_an_exports_questions_join_the_bank_and_the_next_export_finds_them_by_their_text(bring, client, course):
    make_question(course, "Which metal is liquid?", options=("Gallium", "Lead"))
    first = bring(example("kahoot.csv"))
    before = results(first)["items"]["items"]
    for _ in range(2):
        client.post(reverse("analytics:upload_to_bank", args=[course.pk, first.pk]))
    assert (course.questions.count(), results(first)["items"]["items"]) == (5, before)

    second = bring(example("canvas.csv"), joins_calibration="on")
    assert [column.version for column in second.columns()] == [column.version for column in first.columns()]
    assert answers_in_bank() == [0, 12, 12, 12, 12]


def test_numbers_match_nothing_until_a_test_is_chosen_but_our_own_export_finds_its_test(bank, bring, client, course):
    test = make_test(course, bank[::-1])
    for chosen in ([1, 2, 1], [2, 1, 1]):
        take(test, chosen)
    expected = [question.version for question in bank[::-1]]
    assert not bring("person,Q1,Q2,Q3\nann,1,0,1\n").questions.exclude(version=None).exists()
    on_paper = bring("person,Q1,Q2,Q3\nbo,A,B,A\n", questions=f"test-{test.pk}")
    assert [column.version for column in on_paper.columns()] == expected

    address = reverse("analytics:test", args=[course.pk, test.pk])
    client.get(address)
    run_jobs()
    ours = bring(client.get(f"{address}data/long/").getvalue().decode(), same_people="yes")
    assert [column.version for column in ours.columns()] == expected


def test_the_api_previews_imports_and_re_marks(author, course):
    client, address = api_of(author), f"/api/courses/{course.pk}/uploads/"
    made = client.post(address, {"responses": SimpleUploadedFile("r.csv", example("kahoot.csv").encode())}, "multipart")
    address += f"{made.json()['id']}/"

    def post(action, **given):
        return client.post(f"{address}{action}/", given)

    preview = post("preview", ignored=["Q1"]).json()
    assert (preview["tool"], preview["persons"], len(preview["questions"])) == ("Kahoot", 12, 3)
    assert post("preview", person="Nobody").status_code == post("import", key_rows="x").status_code == 400
    assert post("import").status_code == 202
    run_jobs()
    assert post("remark", question="Q4", accepted=[9]).status_code == 400
    assert post("remark", question="Q4", accepted=[1]).status_code == 204
    assert client.get(f"{address}marks/").json()["results"][1] == {
        "person": "p1",
        "right": 4,
        "out_of": 4,
        "percent": 100,
    }
    assert client.delete(address).status_code == 204


def test_an_upload_stored_with_only_its_versions_gives_the_banks_table(bank, bring):
    upload = bring("person,c,a\nann,A,B\nbo,C,SKIP\n")
    upload.questions.update(own_id="", stem="", options=[], keys=None)
    found, expected = table_of(upload), as_table(upload_responses(upload), [bank[2].version, bank[0].version])[0]
    assert (found.items, found.rows.tobytes()) == (expected.items, expected.rows.tobytes())
