"""One question: where it came from, how its score is made up, what people made of it, and its history."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.courses import has_simulated_members
from accounts.models import Membership, Role
from accounts.permissions import course_view
from jobs.models import Job
from questions.bank import changes, deleting
from questions.bank.guessing import grounds
from questions.bank.history import history
from questions.bank.views import find
from questions.models import Question
from questions.vetting.views import deciding


@course_view(Role.AUTHOR)
def question(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    as_of = changes.latest(member.course_id)
    question = find(member, question_id)
    if request.method == "POST":
        if isinstance(decided := deciding.act(request, member, question_id, request.path), Job):
            return redirect(decided)
        if member.course.questions.filter(pk=question_id).exists():
            return redirect(request.path)
        if decided:
            messages.success(request, decided)
        return redirect("questions:bank", member.course_id)
    item = question.version.item
    context = {
        "as_of": as_of,
        "is_unused": deleting.unused(Question.objects.filter(pk=question.pk), member).exists(),
        "is_simulated": has_simulated_members(member.course),
        "grounds": grounds(question.version),
        "history": history(question),
        "ratings": item.ratings.select_related("rater__user").order_by("kind", "value"),
        "comments": item.remarks.exclude(text="")
        .exclude(is_fault=True, is_settled=False)
        .select_related("rater__user"),
    }
    return render(request, "questions/question.html", deciding.in_view(question) | context)
