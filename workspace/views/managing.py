"""Copying, archiving and deleting a course, and exporting or erasing a person's data."""

import json

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.courses import audit
from accounts.models import Membership, Role
from accounts.permissions import course_view, signed_in
from config.errors import InputError
from config.pages import download
from workspace.courses import personal_data, retiring
from workspace.courses.copying import start_copying


class CopyForm(forms.Form):
    name = forms.CharField(label="Name of the copy", max_length=150)


@course_view(Role.AUTHOR, even_if_archived=True)
def manage(request: HttpRequest, member: Membership) -> HttpResponse:
    action = request.POST.get("action")
    form = CopyForm(request.POST if action == "copy" else None)
    try:
        if form.is_valid():
            if not signed_in(request).may_create_courses:
                raise PermissionDenied
            return redirect(start_copying(member, form.cleaned_data["name"]))
        if action in ("archive", "unarchive"):
            (retiring.archive if action == "archive" else retiring.unarchive)(member)
            return redirect("workspace:course", member.course_id)
        if action == "delete":
            if request.POST.get("confirmation", "").split() != member.course.name.split():
                raise InputError("Nothing was deleted: type the course’s name exactly as it is written.")
            retiring.delete(member)
            messages.success(request, f"{member.course} is deleted.")
            return redirect("workspace:courses")
    except InputError as error:
        messages.error(request, str(error))
    return render(request, "workspace/manage.html", {"form": form})


@course_view(*Role)
def own_data(request: HttpRequest, member: Membership) -> HttpResponseBase:
    return _download(member, as_author=member.is_author)


@course_view(Role.AUTHOR)
def persons_data(request: HttpRequest, member: Membership, member_id: int) -> HttpResponseBase:
    person = get_object_or_404(member.course.members, pk=member_id)
    audit(member, "Exported the personal data", person)
    return _download(person, as_author=True)


def _download(person: Membership, *, as_author: bool) -> HttpResponseBase:
    data = personal_data.export(person, as_author=as_author)
    return download(
        json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode(), f"{person} data", "json"
    )


@require_POST
@course_view(Role.AUTHOR, even_if_archived=True)
def erase(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    person = get_object_or_404(member.course.members, pk=member_id)
    try:
        personal_data.erase(member, person)
        messages.success(request, f"The personal data is erased. The answers stay, as {person.pseudonym}.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("workspace:courses") if person == member else redirect("accounts:people", member.course_id)
