"""What must happen with time even if no one opens a page and no worker runs."""

from analytics import refreshing
from analytics.learning.requests import start_due
from analytics.uploads.importing import discard_unimported
from assessments.attempts import close_overdue
from assessments.models import Attempt
from jobs.api import recover
from ontologies.api import discard_abandoned_uploads
from questions.bank import discard_abandoned
from questions.importing import discard_old_uploads
from workspace.courses.retiring import purge_deleted


def tidy() -> None:
    close_overdue(Attempt.objects.all())
    recover()
    refreshing.start_due()
    start_due()
    purge_deleted()
    discard_abandoned()
    discard_old_uploads()
    discard_unimported()
    discard_abandoned_uploads()
