from ontologies.deleting import start_deleting
from questions.authoring.generating import start_generating
from questions.generation import Request
from tests.factories import client_of, make_test, run_jobs
from tests.ontologies.helpers import make_ontology


def test_deleting_a_source_keeps_the_questions_that_were_approved_or_used(author):
    source = make_ontology(author)
    start_generating(author, source, Request(count=4, seed=1))
    run_jobs()
    questions = author.course.questions
    approved, used, rejected, _ = questions.order_by("pk")
    make_test(author.course, [used])
    questions.filter(pk=approved.pk).update(status="approved")
    questions.filter(pk__in=[used.pk, rejected.pk]).update(status="rejected")

    start_deleting(author, source)
    assert [job.status for job in run_jobs()] == ["done"]
    assert not author.course.ontologies.exists()
    assert set(questions.all()) == {approved, used}
    assert client_of(author).get(approved.get_absolute_url()).status_code == 200
