"""What the pages about questions share."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import patch_cache_control
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Membership
from accounts.permissions import signed_in
from config.pages import wants_fragment
from jobs.models import Job
from questions.formats.text.images import media_type
from questions.models import Image, Question

DAY = 24 * 60 * 60


def find(member: Membership, question_id: int) -> Question:
    return get_object_or_404(member.course.questions.select_related("current__item", "concept"), pk=question_id)


def to_job(request: HttpRequest, job: Job) -> HttpResponse:
    """Its page reloads itself, so it cannot be swapped into another."""
    return HttpResponseClientRedirect(job.get_absolute_url()) if wants_fragment(request) else redirect(job)


def image(request: HttpRequest, name: str) -> FileResponse:
    """The address names no course, so that a question's HTML is the same, and cached once, wherever it shows."""
    courses = signed_in(request).memberships.filter(is_active=True).values("course")
    found = Image.objects.filter(name=name, course__in=courses).first()
    if not found:
        raise Http404
    response = FileResponse(found.file.open(), content_type=media_type(name), filename=name)
    patch_cache_control(response, private=True, max_age=DAY, immutable=True)
    return response
