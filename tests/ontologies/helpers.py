from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.core.files.base import ContentFile

from ontologies import api, uploading
from ontologies.knowledge.child import make_record, preview_tables
from tests.factories import run_jobs

FILMS = (Path(__file__).parent / "films.ttl").read_bytes()
AWKWARD = Path(__file__).parent / "tables"
FILM = "https://example.org/films#"
SAMPLE_TABLE = settings.ASSETS_DIR / "static" / "samples" / "countries.csv"

readings = {}


def upload(author, data=FILMS, name="films.ttl", **options):
    """The finished job."""
    job = api.upload(author, [ContentFile(data, name)], **options)
    run_jobs()
    job.refresh_from_db()
    return job


def remembered(read):
    def read_once(paths, options, progress, **wishes):
        key = read, *((path.name, path.read_bytes()) for path in paths), repr((options, wishes))
        if key not in readings:
            readings[key] = read(paths, options, progress, **wishes)
        return deepcopy(readings[key])

    return read_once


def each_file_read_once():
    """For setting up: the reader's process is started only for a file that no test has had read yet."""
    return patch.multiple(uploading, make_record=remembered(make_record), preview_tables=remembered(preview_tables))


def make_ontology(author, data=FILMS, name="films.ttl"):
    with each_file_read_once():
        job = upload(author, data, name)
    assert job.status == "done", job.message
    return author.course.ontologies.latest("pk")
