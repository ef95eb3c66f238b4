"""What an author can do to the question in view, on its own page or in the queue."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in
from questions.bank import editing
from questions.bank.proofreading import flaws_of
from questions.bank.swapping import suggestions, swap
from questions.bank.views import find
from questions.generated import generator_of
from questions.models import Question
from questions.ratings import api as ratings
from questions.vetting import decisions, similar_drafts


def in_view(question: Question) -> dict[str, Any]:
    """What it takes to judge a question."""
    version = question.version
    origin = version.ontology_version
    return {
        "question": question,
        "version": version,
        "item": version.item,
        "flaws": flaws_of(version),
        "account": origin and generator_of(origin).account(version.source, version.source_answer, version.audience),
        "faults": version.item.remarks.filter(is_fault=True, is_settled=False).select_related("rater__user"),
        "reasons": Question.Reason.offered(),
    }


def act(request: HttpRequest, author: Membership, question: Question) -> bool:
    """Do what the posted form asks. Returns whether the question has been decided on."""
    posted, based_on = request.POST, id_in(request.POST, "based_on")
    try:
        if "status" in posted or "reject" in posted:
            status = posted.get("status", Question.Status.REJECTED)
            return bool(decisions.decide_on(author, question, status, posted.get("reject", ""), based_on=based_on))
        if "like" in posted:
            return bool(similar_drafts.reject_all_like(author, question, posted["like"], posted.get("reason", "")))
        if "swap" in posted:
            place, _, text = posted["swap"].partition(" ")
            position = int(place) if place.isdecimal() and len(place) == 1 else -1
            version = swap(author, question, position, text, based_on=based_on)
            decisions.record_edit(author, version, "Swapped a distractor of")
        elif "restore" in posted:
            past = get_object_or_404(question.versions, number=id_in(posted, "restore"))
            editing.restore(author, past, based_on=based_on)
        elif "dismiss" in posted:
            Question.objects.filter(pk=question.pk).update(objections="")
        elif "settle" in posted:
            ratings.settle_faults(question.version)
    except InputError as error:
        messages.error(request, f"{error} Nothing was changed.")
    return False


def undo(request: HttpRequest, author: Membership) -> int | None:
    """Returns the question that was in view at the time."""
    try:
        undone = decisions.undo(author, id_in(request.POST, "undo"))
    except InputError as error:
        messages.error(request, str(error))
        return None
    messages.success(request, f"Undone: {undone.summary[0].lower()}{undone.summary[1:]}.")
    return undone.question_id


@course_view(Role.AUTHOR)
def swaps(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    """A fragment for a dialog."""
    version = find(member, question_id).version
    return render(request, "questions/swaps.html", {"version": version, "suggestions": suggestions(version)})


@course_view(Role.AUTHOR)
def alike(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    """A fragment for a dialog."""
    groups = similar_drafts.groups(member.course, find(member, question_id))
    return render(request, "questions/alike.html", {"groups": groups, "reasons": Question.Reason.offered()})
