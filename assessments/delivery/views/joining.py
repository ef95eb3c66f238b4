"""How a learner gets from a link or a code to a test."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.courses import enrol_learner
from accounts.models import Membership, Role, User
from accounts.views.entry import admit
from assessments.delivery.forms import CodeForm
from assessments.delivery.joining import find_test, is_flooded, is_joinable
from assessments.models import Test
from config.pages import posted


@login_not_required
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        if test := find_test(form.cleaned_data["code"]):
            return redirect("assessments:join", test.join_code)
        form.add_error("code", "No test has this code. Check it and try again.")
    return render(request, "assessments/enter_code.html", {"form": form})


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    test = find_test(code)
    if test and request.user.is_authenticated:
        member = test.course.members.filter(user=request.user, is_active=True).first()
        if member:
            return _onward(request, member, test)
    if not test:
        return render(request, "accounts/spent_link.html", status=404)
    if not is_joinable(test):
        return render(
            request, "assessments/not_joinable.html", {"state": "closed" if test.course.archived_at else test.state}
        )
    if not test.course.admits_newcomers:
        if request.user.is_authenticated:
            return render(request, "assessments/not_on_the_list.html", status=403)
        messages.info(request, f"Sign in to take “{test}”, with the username that your teacher has listed for you.")
        return redirect_to_login(request.path)
    if request.method == "POST" and not request.user.is_authenticated and is_flooded(test.course):
        return render(request, "assessments/flooded.html", status=429)

    def welcome(user: User) -> HttpResponse:
        return _onward(request, enrol_learner(test.course, user), test)

    return admit(request, test.title, f"A test in {test.course}. The clock starts only when you are ready.", welcome)


def _onward(request: HttpRequest, member: Membership, test: Test) -> HttpResponse:
    if member.role != Role.LEARNER:
        messages.info(request, f"That link is for learners. You are in this course as {member.role}.")
    elif test.state == "draft":
        messages.info(request, "That test is not open yet.")
    else:
        return redirect("assessments:start", test.course_id, test.pk)
    return redirect("workspace:course", test.course_id)
