"""The list of a course's questions, and what is done to many at once."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import id_in, page_of
from questions.bank import set_status
from questions.filters import BankFilter
from questions.generating import made_from, using
from questions.models import Question

SHOWN_FOR_AN_ENTITY = 20


@course_view(Role.AUTHOR)
def bank(request: HttpRequest, member: Membership) -> HttpResponse:
    filters = BankFilter(request.GET, member.course)
    questions = filters.questions()
    if request.method == "POST":
        if request.POST.get("status") in Question.Status.values:
            if "everything" not in request.POST:
                questions = questions.filter(pk__in=[pk for pk in request.POST.getlist("question") if pk.isdecimal()])
            count = set_status(questions, request.POST["status"])
            done = f"{count:,} {'question is' if count == 1 else 'questions are'} now marked {request.POST['status']}."
            messages.success(request, done if count else "Nothing changed: tick some questions first.")
        return redirect(request.get_full_path())
    counts = member.course.questions.aggregate(
        total=Count("pk"),
        flagged=Count("pk", filter=~Q(objections="") & ~Q(status=Question.Status.REJECTED)),
        **{status: Count("pk", filter=Q(status=status)) for status in Question.Status.values},
    )
    page = page_of(request, questions.select_related("current__item", "concept"))
    return render(request, "questions/bank.html", {"filters": filters, "page": page, "counts": counts})


@course_view(Role.AUTHOR)
def about_entity(request: HttpRequest, member: Membership) -> HttpResponse:
    """A fragment for the ontology browser: the questions that have the IRI in their stem or among their options."""
    ontology = get_object_or_404(member.course.ontologies, pk=id_in(request.GET, "ontology"))
    versions = using(made_from(ontology).exclude(question__status=Question.Status.REJECTED), request.GET.get("iri", ""))
    shown = versions.select_related("question", "item").order_by("-pk")[:SHOWN_FOR_AN_ENTITY]
    return render(request, "questions/about_entity.html", {"versions": shown, "count": versions.count()})
