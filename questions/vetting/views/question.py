"""One question: where it came from, how its score is made up, what people made of it, and its history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.courses import has_simulated_members
from accounts.models import Membership, Role
from accounts.permissions import course_view
from questions.bank.history import history
from questions.bank.views import find
from questions.vetting.views import deciding


@course_view(Role.AUTHOR)
def question(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = find(member, question_id)
    if request.method == "POST":
        deciding.act(request, member, question)
        return redirect(question)
    item = question.version.item
    context = {
        "is_simulated": has_simulated_members(member.course),
        "history": history(question),
        "ratings": item.ratings.select_related("rater__user").order_by("kind", "value"),
        "comments": item.remarks.exclude(text="")
        .exclude(is_fault=True, is_settled=False)
        .select_related("rater__user"),
    }
    return render(request, "questions/question.html", deciding.in_view(question) | context)
