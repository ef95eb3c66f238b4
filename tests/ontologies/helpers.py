from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.core.files.base import ContentFile

from ontologies import api
from ontologies.knowledge.child import make_record
from tests.factories import run_jobs

FILMS = (Path(__file__).parent / "films.ttl").read_bytes()
AWKWARD = Path(__file__).parent / "tables"
FILM = "https://example.org/films#"
SAMPLE_TABLE = settings.ASSETS_DIR / "static" / "samples" / "countries.csv"

records = {}


def upload(author, data=FILMS, name="films.ttl", **options):
    """The finished job."""
    job = api.upload(author, [ContentFile(data, name)], **options)
    run_jobs()
    job.refresh_from_db()
    return job


def make_record_once(paths, options, progress, earlier):
    key = *((path.name, path.read_bytes()) for path in paths), repr(options), earlier
    if key not in records:
        records[key] = make_record(paths, options, progress, earlier=earlier)
    return records[key]


def make_ontology(author, data=FILMS, name="films.ttl"):
    """For setting up: the reader's process is started only for a file that it has not read yet."""
    with patch("ontologies.uploading.make_record", make_record_once):
        job = upload(author, data, name)
    assert job.status == "done", job.message
    return author.course.ontologies.latest("pk")
