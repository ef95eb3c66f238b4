"""What an author can do to the question in view, on its own page or in the queue."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in
from jobs.models import Job
from questions.authoring import checking
from questions.bank import changes, editing
from questions.bank.changes import Part
from questions.bank.proofreading import flaws_of
from questions.bank.swapping import suggestions, swap
from questions.bank.views import find
from questions.generated import generator_of
from questions.models import Question
from questions.ratings import api as ratings
from questions.vetting import actions, decisions, similar_drafts
from questions.vetting.actions import Action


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


def action_in(posted: QueryDict) -> Action | None:
    """The one that a button names, with what was typed beside it."""
    if "reject" in posted:
        return Action.typed(Question.Status.REJECTED, posted.get("reject", ""))
    if "label" in posted:
        name = posted.get("label", "")
        return Action.typed(name, posted.get("concept" if name == "concept" else "tags", ""))
    if "delete" in posted:
        return Action("delete")
    return next((Action.typed(posted.get(name, "")) for name in ("status", "practice") if name in posted), None)


def act(request: HttpRequest, author: Membership, question_id: int, next_url: str) -> str | Job:
    """Do what the posted form asks. Returns the decision on the question, or the job that makes it; else ""."""
    posted, as_of = request.POST, id_in(request.POST, "as_of")
    this = author.course.questions.filter(pk=question_id)
    try:
        if not (question := this.first()):
            raise InputError(f"Question {question_id} has been deleted.")
        if action := action_in(posted):
            return actions.perform(author, action, this, as_of, question.pk)
        if "like" in posted:
            alike = similar_drafts.with_all_like(author.course, question, posted["like"])
            rejection = Action.typed(Question.Status.REJECTED, posted.get("reason", ""))
            return actions.perform_or_start(author, rejection, alike, as_of, next_url, question.pk)
        if "dismiss" in posted or "settle" in posted:
            _clear_doubts(author, question, as_of, is_flag="dismiss" in posted)
        else:
            changes.check(author, as_of, this, [Part.TEXT])
            _revise(author, question, posted)
    except InputError as error:
        messages.error(request, f"{error} Nothing was changed.")
    return ""


@transaction.atomic
def _clear_doubts(author: Membership, question: Question, as_of: int, *, is_flag: bool) -> None:
    changes.lock(author.course_id)
    changes.check(author, as_of, [question.pk], [Part.TEXT, Part.DOUBTS])
    if is_flag:
        checking.clear_flag(author, question)
    else:
        ratings.settle_faults(question.version)


def _revise(author: Membership, question: Question, posted: QueryDict) -> None:
    based_on = id_in(posted, "based_on")
    if "swap" in posted:
        place, _, text = posted.get("swap", "").partition(" ")
        position = int(place) if place.isdecimal() and len(place) == 1 else -1
        version = swap(author, question, position, text, based_on=based_on)
        decisions.record_edit(author, version, "Swapped a distractor of")
    elif "restore" in posted:
        past = get_object_or_404(question.versions, number=id_in(posted, "restore"))
        editing.restore(author, past, based_on=based_on)


def undo(request: HttpRequest, author: Membership, next_url: str) -> Job | int | None:
    """Returns the job that does it, or the question that was in view at the time."""
    question_id = None
    try:
        decision = decisions.find(author, id_in(request.POST, "undo"))
        question_id, outcome = decision.question_id, decisions.undo_or_start(decision, next_url)
        if isinstance(outcome, Job):
            return outcome
        messages.success(request, outcome)
    except InputError as error:
        messages.error(request, str(error))
    return question_id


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
