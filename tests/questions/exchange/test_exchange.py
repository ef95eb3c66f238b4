"""Importing into the bank and exporting from it, through the pages."""

import io
import json
from datetime import timedelta
from random import Random

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from assessments.delivery import attempts, shown_questions
from jobs.api import cancel
from questions.bank import editing, images
from questions.exchange import exporting, importing, previewing
from questions.formats import writing
from questions.formats.record import Record
from questions.formats.registry import FORMATS
from questions.models import Upload
from tests.browsing import assert_accessible
from tests.factories import api_of, client_of, make_author, make_member, make_question, make_test, run_jobs, take
from tests.questions.formats.helpers import PICTURES, RICH, TEAL, keys, picture, read
from tests.questions.generated import generate
from tests.questions.pages import Tab

pytestmark = pytest.mark.django_db

RICH_FILE = writing.write(RICH, "moodle-xml", PICTURES)
TABLE = b"Ref,question,A,B,C,answer,difficulty\nR1,1+1?,2,3,1,2,4\nR2,3-2?,3,1,2,1,2\nR3,No key?,a,b,c,,1\n"


def noisy_photograph():
    """Unlike a flat colour, it changes each time that it is encoded."""
    file = io.BytesIO()
    Image.frombytes("RGB", (60, 40), Random(1).randbytes(60 * 40 * 3)).save(file, "JPEG")
    return file.getvalue()


def send(author, data):
    file = SimpleUploadedFile("quiz.txt", data)
    return client_of(author).post(reverse("questions:import", args=[author.course_id]), {"file": file}).url


def import_file(author, data, **choices):
    client_of(author).post(send(author, data), {"import": "", **choices})
    return run_jobs()[-1]


def exported(author, name, query="", **form):
    url = reverse("questions:export", args=[author.course_id]) + query
    return client_of(author).post(url, {"format": name} | (form or {"everything": "on"})).getvalue()


def test_a_preview_shows_questions_and_what_is_left_out_and_saves_nothing(author, course):
    page = client_of(author).get(send(author, b"::One:: 1 < $$2^x$$? {=<b>yes</b> ~no}\n\n::Two:: Discuss. {}")).text
    assert "1 question to import, and 1 item left out" in page
    assert "line 3 (“Two”)" in page and "an essay question" in page and "<msup>" in page
    assert not course.questions.exists()


def test_an_import_keeps_ids_concepts_tags_feedback_and_pictures(author, course):
    job = import_file(author, RICH_FILE)
    assert job.message == "Imported 3 questions from quiz.txt."
    question = course.questions.get(external_id="H-1")
    assert (question.concept.name, question.status, question.creator) == ("Trees/Heaps", "draft", author)
    assert {tag.name for tag in question.tags.all()} == {"week 2", "a, b"}
    assert course.images.get().name == TEAL.name
    assert read(exported(author, "qti21")).records[:2] == [
        Record(**vars(RICH[0]) | {"tags": sorted(RICH[0].tags)}),
        RICH[1],
    ]


def test_ratings_and_given_difficulties_become_predictions(author, course):
    details = [{"rating": 5}, {"difficulty": -1.25, "difficulty_sd": 0.3, "rating": 2}, {}]
    lines = [{"stem": f"q{number}", "options": ["a", "b"], "answer": 1} | more for number, more in enumerate(details)]
    import_file(author, "\n".join(map(json.dumps, lines)).encode())
    items = [question.version.item for question in course.questions.order_by("pk")]
    assert [(item.difficulty, item.predicted_by) for item in items] == [
        (2, "ratings"),
        (-1.25, "imported"),
        (0, "default"),
    ]
    assert items[1].difficulty_sd == 0.3 and items[0].ratings.get(kind="author").value == 5
    again = read(exported(author, "xlsx")).records
    assert [(record.rating, record.difficulty) for record in again] == [(5, None), (2, -1.25), (None, None)]


def test_a_second_import_makes_no_duplicates_even_after_an_edit(author, course):
    import_file(author, RICH_FILE)
    content = editing.Content("Heaps are sorted.", ["True", "False"], 1, is_markdown=True)
    editing.edit(author, course.questions.get(external_id="H-2"), content, based_on=1, cosmetic=True)
    job = import_file(author, RICH_FILE)
    assert job.status == "failed" and "in the bank already" in job.message
    assert course.questions.count() == 3


@pytest.mark.parametrize("name", FORMATS)
def test_importing_our_own_export_adds_nothing(author, course, name):
    import_file(author, RICH_FILE)
    make_question(course, "Is 2*3*4 $5 or <b>$6</b>?", ["_a_", "$$b$$"])
    photograph = images.add(course, noisy_photograph()).markdown
    for text in (f"_What_ is \\(x\\) in {photograph}?", "* a\n* b", "3) x\n7) y", "a\u00a0b\u200bc", "$$\nx\n$$"):
        make_question(course, text, is_markdown=True)
        make_question(course, options=[text, photograph.replace("[]", "[a *b* [c]]")], is_markdown=True)

    job = import_file(author, exported(author, name))

    assert (job.status, course.questions.count()) == ("failed", 14) and "in the bank already" in job.message


def test_a_photograph_is_the_same_after_a_trip_through_another_course(author, course):
    make_question(course, images.add(course, noisy_photograph()).markdown, is_markdown=True)
    colleague = make_author()
    import_file(colleague, exported(author, "moodle-xml"))
    import_file(author, exported(colleague, "qti21"))
    assert course.questions.count() == colleague.course.questions.count() == 1


def test_only_a_jpeg_with_nothing_but_pixels_is_kept_as_it_is(course):
    ours = images.add(course, noisy_photograph()).file.read()
    comment = b"\xff\xfe\x00\x08secret"
    for hiding in (ours + b"secret", ours[:2] + comment + ours[2:], ours[:-2] + comment + ours[-2:]):
        assert b"secret" not in images.add(course, hiding).file.read()


def test_fields_that_the_bank_does_not_know_pass_through_until_the_options_change(author, course):
    source = {"form": "except", "conditions": [{"kind": "via", "conditions": []}], "new": ["\0"]}
    line = {"stem": "Which is NOT one?", "options": ["a", "b"], "answer": 1, "template": "{x}", "source": source}
    import_file(author, json.dumps(line).encode())
    question = course.questions.get()

    assert json.loads(exported(author, "jsonl")).items() >= line.items()
    assert not question.version.flaws and not Tab(author, "question", question.pk).errors
    Tab(author, "edit", question.pk).send(option_0="c")
    assert "source" not in json.loads(exported(author, "jsonl"))


def test_fixed_options_come_into_the_bank_and_go_out_again(author, course):
    import_file(author, writing.write([Record("Which?", ["a", "b", "c"], 0, fixed=[False, True, False])], "qti21", {}))
    assert (
        course.questions.get().version.fixed == read(exported(author, "csv")).records[0].fixed == [False, True, False]
    )


def test_a_large_export_is_a_job_with_a_file(author, course, monkeypatch):
    monkeypatch.setattr(exporting, "QUESTIONS_AT_ONCE", 2)
    import_file(author, RICH_FILE)
    api, base = api_of(author), f"/api/courses/{course.pk}"

    Tab(author, "export", field="format").send(format="gift")
    assert api.get(f"{base}/questions/export/?job=true&format=gift").status_code == 202

    files = [api.get(f"{base}/jobs/{job.pk}/file/").getvalue() for job in run_jobs()]
    assert [len(read(file).records) for file in files] == [3, 3]
    assert api.get(f"{base}/questions/export/?format=gift").getvalue() == files[1]


@pytest.mark.parametrize("limit", ["BYTES_AT_ONCE", "SECONDS_AT_ONCE"])
def test_a_slow_preview_is_a_job_and_so_is_each_change_to_its_layout(author, course, monkeypatch, limit):
    monkeypatch.setattr(previewing, limit, -1)
    client, url = client_of(author), send(author, TABLE.replace(b"1,2,4", b"1,A,4").replace(b"2,1,2", b"2,B,2"))

    job_page = client.get(url).url
    run_jobs()
    assert client.get(job_page, follow=True).context["count"] == 2
    job_page = client.post(url, {"key": "number"}, headers={"HX-Request": "true"})["HX-Redirect"]
    run_jobs()
    assert client.get(job_page, follow=True).context["count"] == 0


def test_questions_that_differ_only_in_their_key_or_picture_are_not_duplicates(author, course):
    one, other = (images.add(course, picture(colour)).markdown for colour in ("red", "blue"))
    records = [Record(one, ["a", "b"], 0), Record(other, ["a", "b"], 0), Record(one, ["a", "b"], 1)]
    job = import_file(author, writing.write([*records, Record(one, ["b", "a"], 1)], "jsonl", {}))
    assert job.message == "Imported 3 questions from quiz.txt, and left out 1."


def test_a_question_with_a_missing_picture_is_never_approved_unseen(author, course):
    import_file(author, b'Whole? {T}\n\n[html]This <img src\\="a.png">? {T}', approve="on")
    assert list(course.questions.order_by("pk").values_list("status", flat=True)) == ["approved", "draft"]


@pytest.mark.parametrize(
    ("data", "cause"), [(b"Discuss. {}", "essay"), (b"Dear all", "not a file of questions"), (b"<quiz>", "line 1")]
)
def test_importing_nothing_is_an_error(author, course, data, cause):
    page = client_of(author).get(send(author, data)).text
    assert "notice error" in page and cause in page and 'name="import"' not in page
    job = import_file(author, data)
    assert job.status == "failed" and cause in job.message


def test_a_cancelled_import_leaves_no_question(author, course):
    cancel(importing.start_import(author, importing.upload(author, "quiz", RICH_FILE)))
    run_jobs()
    assert not course.questions.exists()


def test_uploads_are_private_and_soon_deleted(author, course, django_capture_on_commit_callbacks):
    url = send(author, RICH_FILE)
    upload, stranger = Upload.objects.get(), make_author()
    assert client_of(make_member(course, "expert")).get(url).status_code == 403
    assert (
        client_of(stranger).get(reverse("questions:preview_import", args=[stranger.course_id, upload.pk])).status_code
        == 404
    )
    importing.discard_abandoned_uploads()
    assert default_storage.exists(upload.file.name)
    Upload.objects.update(created_at=timezone.now() - timedelta(days=2))
    with django_capture_on_commit_callbacks(execute=True):
        importing.discard_abandoned_uploads()
    assert not Upload.objects.exists() and not default_storage.exists(upload.file.name)


def test_export_follows_the_filter_the_ticks_or_the_test(author, course):
    first, second, _ = (
        make_question(course, options=[key, "x"], status=status)
        for key, status in [("a", "approved"), ("b", "approved"), ("c", "draft")]
    )
    foreign = make_question(make_author().course)
    assert keys(read(exported(author, "gift"))) == ["a", "b", "c"]
    assert keys(read(exported(author, "gift", "?status=draft"))) == ["c"]
    assert keys(read(exported(author, "gift", question=[second.pk, foreign.pk]))) == ["b"]
    assert not exported(author, "gift", question=[])
    url = reverse("assessments:export", args=[course.pk, make_test(course, [second, first]).pk]) + "?format=aiken"
    assert keys(read(client_of(author).get(url).getvalue())) == ["b", "a"]
    assert client_of(make_member(course)).get(url).status_code == 403


def test_the_export_page_says_what_each_format_loses(author, course):
    import_file(author, RICH_FILE)
    page = client_of(author).get(reverse("questions:export", args=[course.pk])).text
    assert "Export 3 questions" in page and "Cannot hold: pictures (1), formatting (1), explanations (1)" in page


def test_a_picture_is_stored_once_and_shown_only_to_members(author, course, client):
    image = images.add(course, picture())
    assert images.add(course, picture(kind="BMP")) == image
    url, learner = reverse("image", args=[image.name]), make_member(course)
    response = client_of(learner).get(url)
    assert (response.getvalue(), response["Content-Type"]) == (TEAL.data, "image/png")
    assert "private" in response["Cache-Control"]
    assert (client_of(make_author()).get(url).status_code, client.get(url).status_code) == (404, 302)
    course.members.filter(pk=learner.pk).update(is_active=False)
    assert client_of(learner).get(url).status_code == 404


def test_a_learner_sees_markdown_only_where_it_is_meant_and_feedback_only_afterwards(author, course):
    import_file(author, b"[markdown]*Which* $x$? {=a#Well done ~b#Think again}", approve="on")
    test = make_test(course, [course.questions.get(), make_question(course, "*Which* $x$ <b>?")])
    shown = str(shown_questions.questions(test, attempts.start(test, make_member(course)).layout))
    assert "<em>Which</em> <math>" in shown and "*Which* $x$ &lt;b&gt;?" in shown and "Well done" not in shown
    script = client_of(author).get(reverse("assessments:script", args=[course.pk, test.pk, take(test, [2, 1]).pk])).text
    assert "Think again" in script and "Well done" not in script


@pytest.mark.django_db(transaction=True)
def test_an_author_explains_a_table_and_imports_it_in_a_browser(author, course, live_server, new_page):
    page = new_page(author)
    page.goto(live_server.url + reverse("questions:import", args=[course.pk]))
    assert_accessible(page)
    page.get_by_label("File of questions").set_input_files(
        {"name": "sums.csv", "mimeType": "text/csv", "buffer": TABLE}
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("heading", name="Say how to read this table").wait_for()
    page.get_by_label("The right answer is written as").select_option("text")
    page.get_by_role("heading", name="2 questions to import, and 2 items left out").wait_for()
    page.get_by_label("Ref", exact=True).select_option("id")
    page.get_by_text("Id R1").wait_for()
    assert_accessible(page)
    page.get_by_label("The difficulty is").select_option("logit")
    page.get_by_text("4.00 logits").wait_for()
    page.get_by_role("button", name="Import 2 questions").click()
    page.wait_for_url("**/jobs/**")
    run_jobs()
    version = course.questions.get(external_id="R1").version
    assert (version.texts[version.answer], version.item.difficulty) == ("2", 4)
    page.goto(live_server.url + reverse("questions:export", args=[course.pk]))
    assert_accessible(page)
    page.get_by_label("GIFT").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert keys(read(download.value.path().read_bytes())) == ["2", "1"]


def test_a_generated_question_is_exported_with_its_template_and_whole_source(author, course):
    [question] = generate(author, 1)
    line, source = json.loads(exported(author, "jsonl")), question.version.source
    assert (line["source"], line["template"]) == (source, source["template"]["stem"])
