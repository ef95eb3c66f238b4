from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile

from ontologies import api
from tests.factories import run_jobs

FILMS = (Path(__file__).parent / "films.ttl").read_bytes()
AWKWARD = Path(__file__).parent / "tables"
FILM = "https://example.org/films#"
SAMPLE_TABLE = settings.ASSETS_DIR / "static" / "samples" / "countries.csv"


def upload(author, data=FILMS, name="films.ttl", **options):
    """The finished job."""
    job = api.upload(author, [ContentFile(data, name)], **options)
    run_jobs()
    job.refresh_from_db()
    return job


def make_ontology(author, data=FILMS, name="films.ttl"):
    job = upload(author, data, name)
    assert job.status == "done", job.message
    return author.course.ontologies.latest("pk")
