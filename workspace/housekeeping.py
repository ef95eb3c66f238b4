"""What must happen with time even if no one opens a page and no worker runs."""

from analytics.difficulty import requests as learning
from analytics.runs import refreshing
from analytics.uploads import importing as responses
from assessments.models import Attempt
from assessments.overdue import close_overdue
from jobs.api import discard_old_files, recover
from ontologies import api as ontologies
from questions.assistant.parts import discard_old_consultations
from questions.bank import api as bank
from questions.exchange import importing as questions
from workspace.backups import automatic as backups
from workspace.courses.retiring import purge_deleted

# While so many attempts are under way, training can wait.
LARGE_EXAM = 200


def tidy() -> None:
    """Faults are raised together at the end, so that one chore cannot keep the others from being done."""
    faults = []
    for chore in (
        _close_attempts,
        recover,
        refreshing.start_due,
        _start_learning,
        purge_deleted,
        backups.delete_expired,
        discard_old_files,
        bank.discard_unpublished,
        questions.discard_abandoned_uploads,
        responses.discard_abandoned_uploads,
        ontologies.discard_abandoned_uploads,
        discard_old_consultations,
    ):
        try:
            chore()
        except Exception as fault:
            faults.append(fault)
    if faults:
        raise ExceptionGroup("Some chores failed", faults)


def _close_attempts() -> None:
    close_overdue(Attempt.objects.all())


def _start_learning() -> None:
    if Attempt.objects.taking_answers().count() < LARGE_EXAM:
        learning.start_due()
