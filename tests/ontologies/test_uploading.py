import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from accounts.tokens import issue
from jobs.api import cancel
from jobs.models import Job
from ontologies import api, indexes
from ontologies.knowledge import Literal
from ontologies.knowledge.vocabulary import TABLE_BASE, XSD
from ontologies.models import Source, Upload, Version
from ontologies.signals import version_ready
from tests.factories import client_of, run_jobs
from tests.ontologies.helpers import AWKWARD, FILM, FILMS, make_ontology, upload
from tests.services import program

EVENTS = b"Event,Held on,Host\nOpening,01/02/2024,Ann\nClosing,03/04/2024,Ann\nParty,05/06/2024,Bo\n"


@pytest.fixture(autouse=True)
def stored_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


def form_data(page):
    """The preview's form as a browser would send it."""
    fields = [field for sheet in page.context["sheets"] for field in sheet["form"]]
    return {field.html_name: field.value() for field in fields if field.value()}


def test_several_files_become_one_version(author, django_capture_on_commit_callbacks):
    heard = []

    def listen(version, **_):
        heard.append(version)

    version_ready.connect(listen)
    extra = ContentFile(f"<{FILM}Encore> a <{FILM}Comedy> .".encode(), "more.ttl")
    client = client_of(author)
    response = client.post(
        reverse("ontologies:upload", args=[author.course_id]), {"files": [ContentFile(FILMS, "my_films.ttl"), extra]}
    )
    assert not author.course.ontologies.exists()
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()

    version = author.course.ontologies.get(name="My films").latest_version()
    index = api.index_of(version)
    assert index.number(FILM + "Encore") in index.members(index.number(FILM + "Work"))
    assert heard == [version]
    assert client.get(response.url).url == reverse(
        "questions:what_to_ask", args=[author.course_id, version.ontology.pk]
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [(FILMS[:-20], "films.ttl, line 37"), (b"Dear all,\nhello", "films.ttl, line 1"), (b"", "empty")],
)
def test_a_bad_file_leaves_the_course_as_it_was(
    author, stored_files, django_capture_on_commit_callbacks, data, message
):
    ontology = make_ontology(author)
    before = stored_files()
    with django_capture_on_commit_callbacks(execute=True):
        jobs = [upload(author, data), upload(author, data, ontology=ontology)]

    assert all(job.status == "failed" and message in job.message for job in jobs), jobs[0].message
    assert (author.course.ontologies.count(), Version.objects.count(), Upload.objects.count()) == (1, 1, 1)
    assert stored_files() == before


def test_a_new_version_says_what_changed_and_leaves_the_old_one(author):
    ontology = make_ontology(author)
    upload(author, FILMS.replace(b":QuietStreet", b":LoudStreet"), ontology=ontology)

    first, second = ontology.versions.order_by("number")
    assert second.changes["individuals"]["added"]["first"] == [{"name": "Loud Street", "iri": FILM + "LoudStreet"}]
    assert second.changes["facts"]["removed"]["count"] == 3
    assert api.index_of(first).number(FILM + "QuietStreet") is not None
    page = client_of(author).get(reverse("ontologies:versions", args=[author.course_id, ontology.pk]))
    assert "Loud Street" in page.text


def test_an_index_opens_from_the_record_alone_and_only_once(author):
    version = make_ontology(author).latest_version()
    default_storage.delete(Source.objects.get().file.name)
    indexes._open.clear()
    assert len(api.index_of(version).individuals) == 16
    assert api.index_of(version) is api.index_of(Version.objects.get())


def test_a_table_waits_for_its_mapping_which_the_next_version_remembers(author):
    client = client_of(author)
    job = upload(author, EVENTS, "events.csv")
    assert not author.course.ontologies.exists()
    page = client.get(job.next_url)
    assert "“01/02/2024” in row 2 can be read in two ways" in page.text

    client.post(job.next_url, form_data(page) | {"sheet0-role1": "date-month-first", "confirm": ""})
    run_jobs()
    ontology = author.course.ontologies.get()
    index = api.index_of(ontology.latest_version())
    held_on = index.values(index.number(TABLE_BASE + "thing/opening"), TABLE_BASE + "property/held_on")
    assert [index.terms[value] for value in held_on] == [Literal("2024-01-02", XSD.date)]

    job = upload(author, EVENTS + b"Quiz,07/08/2024,Bo\n", "events (2).csv", ontology=ontology)
    assert form_data(client.get(job.next_url))["sheet0-role1"] == "date-month-first"


def test_a_mapping_must_be_valid_and_is_read_once(author):
    client = client_of(author)
    url = upload(author, EVENTS, "events.csv").next_url
    data = form_data(client.get(url)) | {"confirm": ""}
    assert client.post(url, data | {"sheet0-role1": "nonsense"}).context["sheets"][0]["form"].errors

    client.post(url, data)
    client.post(url, data)
    assert [job.status for job in run_jobs()] == ["done", "done"]
    assert Version.objects.count() == 1
    assert client.get(url).url == author.course.ontologies.get().get_absolute_url()


def test_a_table_inside_an_archive_is_previewed(author):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packing:
        packing.writestr("data/events.csv", EVENTS)
    assert upload(author, archive.getvalue(), "bundle").next_url.endswith("/tables/")


def test_the_author_can_choose_hermit(author):
    program("java")
    form = {"files": [ContentFile(FILMS, "films.ttl")], "hermit": "on"}
    client_of(author).post(reverse("ontologies:upload", args=[author.course_id]), form)
    run_jobs()
    assert Version.objects.get().report["reasoner"] == "hermit"


def test_cancelled_uploads_are_swept_away(author, stored_files, django_capture_on_commit_callbacks):
    make_ontology(author)
    before = stored_files()
    cancel(api.upload(author, [ContentFile(FILMS, "again.ttl")]))
    api.discard_abandoned_uploads()
    assert Upload.objects.count() == 2

    Upload.objects.update(created_at=timezone.now() - timedelta(days=3))
    with django_capture_on_commit_callbacks(execute=True):
        api.discard_abandoned_uploads()
        api.discard_abandoned_uploads()
    assert stored_files() == before
    assert Job.objects.filter(status="cancelled").count() == 1


def test_awkward_names_and_labels_are_stored(author):
    label = f'<{FILM}A> <http://www.w3.org/2000/01/rdf-schema#label> "nul\\u0000" ; <{FILM}likes> <{FILM}B> .'
    ontology = make_ontology(author, FILMS + label.encode(), "con." + "é" * 200 + ".ttl")
    assert "nul\ufffd" in str(ontology.latest_version().report)
    assert "\ufffd" in upload(author, b"<http://e/a> <http://e/p> \0 .").message


def test_labels_in_one_other_language_choose_that_language(author):
    label = f'<{FILM}Film> <http://www.w3.org/2000/01/rdf-schema#label> "película"@es .'
    assert make_ontology(author, FILMS + label.encode()).wording == {"language": "es"}


def confirmed(author, job, **changes):
    """The job that confirming the preview starts, once it has run."""
    client = client_of(author)
    changes = {f"sheet0-{name}": value for name, value in changes.items()}
    client.post(job.next_url, form_data(client.get(job.next_url)) | changes | {"confirm": ""})
    [job] = run_jobs()
    assert job.status == "done", job.message
    return job


def test_the_same_files_do_not_become_a_second_source(author):
    ontology = make_ontology(author)
    assert upload(author, FILMS, "copy.ttl").next_url == ontology.get_absolute_url()
    first, second = (upload(author, EVENTS, name) for name in ("events.csv", "events (1).csv"))
    confirmed(author, first)
    confirmed(author, second)
    assert author.course.ontologies.count() == Upload.objects.count() == 2


def test_another_spelling_or_naming_column_is_previewed_before_it_is_read(author):
    job = upload(author, (AWKWARD / "windows-1252.csv").read_bytes(), "elements.csv")
    assert "Ørsted" in client_of(author).get(job.next_url).context["sheets"][0]["spellings"]["cp1252"]
    job = confirmed(author, job, encoding="cp1252", role3="entity")
    job = confirmed(author, job, name="1", class_name="chemical symbol")
    assert not author.course.ontologies.exists()
    confirmed(author, job)

    version = author.course.ontologies.get().latest_version()
    assert version.report["rows"] == [{"noun": "chemical symbol", "named_by": ["Symbol"], "size": 40}]
    holds = {column["heading"]: column["holds"] for column in version.report["columns"]}
    assert (holds["Element"], holds["Group"]) == ("text", "things")
    assert Literal("Hans Ørsted", XSD.string) in api.index_of(version).terms


def test_how_a_table_is_read_can_be_changed_without_its_file(author):
    confirmed(author, upload(author, EVENTS, "events.csv"))
    ontology = author.course.ontologies.get()
    client_of(author).post(reverse("ontologies:new_version", args=[author.course_id, ontology.pk]), {"again": ""})
    confirmed(author, *run_jobs(), role1="date")
    assert [version.report["columns"][0]["holds"] for version in ontology.versions.order_by("pk")] == ["text", "dates"]


def test_a_namesake_keeps_its_identity_when_its_row_is_moved_and_corrected(author):
    header, *rows = (AWKWARD / "namesakes.csv").read_text().splitlines()
    upload(author, "\n".join([header, *rows]).encode(), "presidents.csv", previews=False)
    ontology = author.course.ontologies.get()
    again = "\n".join([header, *reversed(rows)]).replace("Connecticut", "Texas")
    upload(author, again.encode(), "presidents.csv", previews=False, ontology=ontology)

    changes = ontology.latest_version().changes
    assert [thing["name"] for thing in changes["individuals"]["removed"]["first"]] == ["Connecticut"]
    assert [[term["name"] for term in fact] for fact in changes["facts"]["added"]["first"]] == [
        ["George Bush", "Birthplace", "Texas"]
    ]


def test_the_api_takes_choices_for_tables_and_later_versions_keep_them(author):
    client, url = client_of(author), f"/api/courses/{author.course_id}/ontologies/"
    token = {"authorization": f"Bearer {issue(author.user, 'test')}"}

    def post(url, data, tables):
        return client.post(url, {"files": [ContentFile(data, "e.csv")], "tables": json.dumps(tables)}, headers=token)

    assert post(url, EVENTS, [{"columns": {"Host": {"role": "nonsense"}}}]).status_code == 400
    post(url, EVENTS, [{"row_is": "occasion", "columns": {"Held on": {"role": "date"}}}])
    run_jobs()
    ontology = author.course.ontologies.get()
    post(f"{url}{ontology.pk}/versions/", EVENTS + b"Quiz,07/08/2024,Bo\n", [])
    run_jobs()
    report = ontology.latest_version().report
    assert report["rows"] == [{"noun": "occasion", "named_by": ["Event"], "size": 4}]
    assert report["columns"][0]["holds"] == "dates"
