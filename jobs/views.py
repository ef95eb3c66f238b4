from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import wants_fragment
from jobs import api
from jobs.models import Job


@course_view(Role.AUTHOR, Role.RESEARCHER)
def job(request: HttpRequest, member: Membership, job_id: int) -> HttpResponse:
    job = get_object_or_404(api.visible_to(member), pk=job_id)
    if request.method == "POST":
        api.cancel(job)
        return redirect(job)
    if wants_fragment(request):
        return HttpResponseClientRefresh() if job.is_finished else render(request, "jobs/progress.html", {"job": job})
    if job.status == Job.Status.DONE and job.next_url:
        if job.message:
            messages.success(request, job.message)
        return redirect(job.next_url)
    return render(request, "jobs/job.html", {"job": job})
