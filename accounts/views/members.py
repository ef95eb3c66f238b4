"""An author's pages about the people in a course."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import coaching, courses, enrolling, invitations, slips
from accounts.forms import ClassListForm, CourseSettingsForm, InviteForm, MemberForm
from accounts.models import Membership, Role
from accounts.permissions import course_view, may_reset_password, signed_in
from accounts.views.links import show_invitation, show_reset_link
from config.errors import InputError
from config.pages import page_of, posted, public_link
from config.phrases import some_of


@course_view(Role.AUTHOR)
def people(request: HttpRequest, member: Membership) -> HttpResponse:
    form = InviteForm(posted(request))
    if form.is_valid():
        role = form.cleaned_data["role"]
        return show_invitation(request, invitations.invite_to_course(member, role), role)
    role = request.GET.get("role")
    members = courses.named(member.course.members.filter(is_active=role != "former"), request.GET.get("search", ""))
    if role in Role.values:
        members = members.filter(role=role)
    context = {
        "page": page_of(request, members.by_name()),
        "roles": [*Role.choices, ("former", "No longer in the course")],
        "form": form,
        "invitations": invitations.pending().filter(course=member.course),
    }
    return render(request, "accounts/people.html", context)


@course_view(Role.AUTHOR)
def person(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.course.members, pk=member_id)
    if not other.is_active:
        return render(request, "accounts/person.html", {"other": other})
    form = MemberForm(posted(request), other)
    try:
        if "remove" in request.POST:
            courses.remove(member, other)
        elif form.is_valid():
            with transaction.atomic():
                courses.change_role(member, other, form.cleaned_data["role"])
                if other.role == Role.LEARNER:
                    coaching.assign_coach(member, other, form.cleaned_data.get("coach"))
        else:
            may_reset = other.user and may_reset_password(signed_in(request), other.user)
            return render(request, "accounts/person.html", {"other": other, "form": form, "may_reset": may_reset})
        messages.success(request, f"{other} is {'saved' if other.is_active else 'no longer in the course'}.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("workspace:courses") if other == member else redirect("accounts:people", member.course_id)


@require_POST
@course_view(Role.AUTHOR)
def reset_learner(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.course.members, pk=member_id, is_active=True)
    if not (other.user and may_reset_password(signed_in(request), other.user)):
        raise PermissionDenied
    courses.audit(member, "Made a link to reset the password", other)
    return show_reset_link(request, other.user)


@require_POST
@course_view(Role.AUTHOR)
def withdraw_invitation(request: HttpRequest, member: Membership, invitation_id: int) -> HttpResponse:
    member.course.invitations.filter(pk=invitation_id).delete()
    return redirect("accounts:people", member.course_id)


@course_view(Role.AUTHOR)
def class_list(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ClassListForm(request.POST, request.FILES) if "import" in request.POST else ClassListForm()
    try:
        if "reissue" in request.POST:
            return _show_slips(request, enrolling.Enrolment(slips.reissue(member)))
        if form.is_valid():
            return _show_slips(request, enrolling.enrol(member, form.cleaned_data["file"]))
    except InputError as error:
        messages.error(request, str(error))
    context = {"form": form, "unused": slips.unused(member).count(), "elsewhere": slips.unused_from_elsewhere(member)}
    return render(request, "accounts/class_list.html", context)


def _show_slips(request: HttpRequest, enrolment: enrolling.Enrolment) -> HttpResponse:
    context = {"enrolment": enrolment, "unlisted": some_of(enrolment.unlisted), "address": public_link(request, "/")}
    return render(request, "accounts/slips.html", context)


@course_view(Role.AUTHOR)
def course_settings(request: HttpRequest, member: Membership) -> HttpResponse:
    form = CourseSettingsForm(posted(request), instance=member.course)
    if form.is_valid():
        form.save()
        messages.success(request, "The course is saved.")
        return redirect("workspace:course", member.course_id)
    log = member.course.audit_log.select_related("actor__user", "subject__user").order_by("-pk")
    context = {"form": form, "page": page_of(request, log), "course_tab": "workspace"}
    return render(request, "accounts/course_settings.html", context)
