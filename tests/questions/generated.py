"""Real generated questions, for the tests of what is done with them."""

from importlib.resources import files

from questions.authoring.generating import start_generating
from questions.generation import Request
from tests.factories import run_jobs
from tests.ontologies.helpers import make_ontology

ALGORITHMS = (files("workspace.demo") / "dsa.ttl").read_bytes()


def generate(author, count, **wishes):
    """Drafts from the demo's ontology, oldest first."""
    ontology = author.course.ontologies.first() or make_ontology(author, ALGORITHMS, "dsa.ttl")
    job = start_generating(author, ontology, Request(count=count, **{"seed": 1, **wishes}))
    run_jobs()
    return list(job.questions.order_by("pk"))
