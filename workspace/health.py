"""`/healthz`: whether this installation can do its work, and if not, why."""

from collections.abc import Iterator

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.models import Course
from config import disk
from jobs.api import is_unattended
from jobs.messages import broker_answers
from jobs.models import Queue


@login_not_required
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """An exam needs neither workers nor a broker, so whatever decides where to send learners asks `?only=pages`."""
    found = list(_faults(only_pages=request.GET.get("only") == "pages"))
    return HttpResponse("\n".join(found) or "ok", content_type="text/plain", status=503 if found else 200)


def _faults(*, only_pages: bool) -> Iterator[str]:
    try:
        Course.objects.exists()
    except Error:
        yield "database: it does not answer"
        return
    if only_pages:
        return
    if disk.free_bytes() < disk.LOW:
        yield f"disk: less than {disk.LOW // disk.MEGABYTE} MB is free"
    if not broker_answers():
        yield "broker: it does not answer"
    for queue in filter(is_unattended, Queue.values):
        yield f"{queue} queue: no worker takes its jobs"
