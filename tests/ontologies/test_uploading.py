import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from jobs.api import cancel
from jobs.models import Job
from ontologies import api, indexes
from ontologies.knowledge import Literal
from ontologies.knowledge.vocabulary import TABLE_BASE, XSD
from ontologies.models import Source, Upload, Version
from ontologies.signals import version_ready
from tests.factories import client_of, run_jobs
from tests.ontologies.helpers import FILM, FILMS, make_ontology, upload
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
    assert client.get(response.url).url == version.ontology.get_absolute_url()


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
