from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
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
    context = {"job": job, "is_unattended": job.status == Job.Status.WAITING and api.is_unattended(job.queue)}
    if wants_fragment(request):
        return HttpResponseClientRefresh() if job.is_finished else render(request, "jobs/progress.html", context)
    if job.status == Job.Status.DONE and job.next_url and not job.file_name:
        if job.message:
            messages.success(request, job.message)
        return redirect(job.next_url)
    return render(request, "jobs/job.html", context | {"offers_file": job.has_file_for(member)})


@course_view(Role.AUTHOR, Role.RESEARCHER)
def file(request: HttpRequest, member: Membership, job_id: int) -> FileResponse:
    return file_of(member, get_object_or_404(member.course.jobs, pk=job_id))


def file_of(member: Membership, job: Job) -> FileResponse:
    if not job.has_file_for(member):
        raise Http404
    return FileResponse(job.file.open("rb"), as_attachment=True, filename=job.file_name)
