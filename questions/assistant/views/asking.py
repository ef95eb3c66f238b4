"""A consultation's page: what will be sent and where, the two ways to send it, and what came back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in, page_of
from questions.assistant import consulting, parts
from questions.assistant.models import Consultation, Part
from questions.assistant.tasks.replies import repair_request
from questions.assistant.views import notes, opinions, templates

OUTCOMES = {
    Consultation.Kind.TEMPLATES.value: templates.outcome,
    Consultation.Kind.OPINION.value: opinions.outcome,
    Consultation.Kind.NOTES.value: notes.outcome,
}


@course_view(Role.AUTHOR)
def consultations(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        member.course.consultations.filter(pk=id_in(request.POST, "delete")).delete()
        return redirect(request.path)
    page = page_of(request, member.course.consultations.order_by("-pk"))
    context = {"page": page, "endpoint": consulting.connected(), "days": parts.KEPT_FOR.days, "course_tab": "questions"}
    return render(request, "assistant/list.html", context)


@course_view(Role.AUTHOR)
def consultation(request: HttpRequest, member: Membership, consultation_id: int) -> HttpResponse:
    consultation = get_object_or_404(member.course.consultations, pk=consultation_id)
    if not (every := list(consultation.parts.all())):  # Its notes are being read, or could not be.
        return (
            redirect(consultation.job) if consultation.job else redirect("questions:assistant:list", member.course_id)
        )
    waiting = [part for part in every if not part.is_answered]
    wanted = id_in(request.POST, "part") or id_in(request.GET, "part")
    part = next((part for part in every if part.number == wanted), waiting[0] if waiting else every[-1])
    if request.method == "POST":
        try:
            return _act(request, member, part)
        except InputError as error:
            messages.error(request, str(error))
    context = {
        "consultation": consultation,
        "parts": every,
        "part": part,
        "waiting": waiting,
        "repair": part.faults and repair_request(part.faults),
        "endpoint": consulting.connected(),
        "course_tab": "questions" if consultation.kind == Consultation.Kind.OPINION else "ontologies",
        "reply": request.POST.get("reply", ""),
    }
    return render(
        request, f"assistant/{consultation.kind}.html", context | OUTCOMES[consultation.kind](request, every, part)
    )


def _act(request: HttpRequest, author: Membership, part: Part) -> HttpResponse:
    if "ask" in request.POST:
        return redirect(consulting.start_asking(author, part.consultation))
    if "grid" in request.POST and part.consultation.kind == Consultation.Kind.NOTES:
        return notes.confirm(request, author, part)
    if not (reply := request.POST.get("reply", "").strip()):
        raise InputError("Paste the assistant’s reply first.")
    consulting.take_reply(part, reply)
    if part.faults or part.consultation.kind == Consultation.Kind.NOTES:  # There is something to look through.
        return redirect(part)
    messages.success(request, "The reply was read, and has no faults.")
    return redirect(parts.unanswered(part.consultation) or part)
