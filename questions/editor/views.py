"""Typing a question and editing one, with a live preview."""

import secrets
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import ConflictError, InputError
from config.pages import id_in, posted
from questions.bank import api as bank
from questions.bank import changes, history, images
from questions.bank.proofreading import flaws_of
from questions.bank.views import find
from questions.editor.forms import EditForm
from questions.formats.quiz import MOST_CHARACTERS
from questions.formats.text.images import MOST_MEGABYTES
from questions.formats.text.placing import place_picture
from questions.models import Question, Version

# These usually hold for a run of new questions.
CARRIED_OVER = ("kind", "concept", "tags")
# In the session: the question that each recent form was saved as, so that going Back to the form makes no twin.
SAVED_FORMS = "saved_forms"
FORMS_REMEMBERED = 50


def open_editor(request: HttpRequest, member: Membership, question_id: int) -> tuple[Version | None, dict[str, Any]]:
    """The version that was saved, if one was; and what it takes to show the editor."""
    as_of = changes.latest(member.course_id)
    if request.method == "POST" and not member.course.questions.filter(pk=question_id).exists():
        messages.error(request, f"Question {question_id} has been deleted. You can save your text as a new question.")
        return None, _new_question(EditForm(request.POST, member, None), secrets.token_hex(8))
    question = find(member, question_id)
    form = EditForm(posted(request), member, question, as_of=as_of)
    context: dict[str, Any] = {"form": form, "question": question, "action": request.get_full_path()}
    if form.is_valid():
        try:
            version = form.update()
        except ConflictError as error:
            seen = question.versions.filter(number=form.cleaned_data["based_on"]).first()
            newest = form.acknowledge()
            context |= {"conflict": error, "their_changes": list(history.changes(seen, newest)) if seen else []}
        except InputError as error:
            form.add_error(None, str(error))
        else:
            if version.pk != question.current_id and _loses_feedback(form, version):
                lost = "Feedback that was written for the earlier key or options is taken away. The history has it."
                messages.warning(request, lost)
            return version, context
    return None, context | _previewed(form)


@course_view(Role.AUTHOR)
def edit(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    version, context = open_editor(request, member, question_id)
    if version:
        messages.success(request, "The question is saved.")
        return redirect(version.question)
    back = reverse("questions:question", args=[member.course_id, question_id])
    return render(
        request, "questions/edit.html", context | {"cancel_url": back}, status=200 if "question" in context else 404
    )


@course_view(Role.AUTHOR)
def write(request: HttpRequest, member: Membership) -> HttpResponse:
    token, saved = request.GET.get("form", "")[:16] or secrets.token_hex(8), request.session.get(SAVED_FORMS, {})
    if earlier := member.course.questions.filter(pk=saved.get(token, 0)).first():
        return _written_already(request, member, earlier)
    initial = {name: request.GET[name] for name in CARRIED_OVER if name in request.GET}
    form = EditForm(posted(request), member, None, **initial)
    if form.is_valid():
        try:
            question = _create(request, form)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            request.session[SAVED_FORMS] = dict([*saved.items(), (token, question.pk)][-FORMS_REMEMBERED:])
            carried = urlencode({name: request.POST.get(name, "") for name in CARRIED_OVER})
            return redirect(f"{request.path}?{carried}" if "another" in request.POST else question)
    return render(request, "questions/edit.html", _new_question(form, token))


@transaction.atomic
def _create(request: HttpRequest, form: EditForm) -> Question:
    (question, is_new), is_draft = form.create(), "draft" in request.POST
    if not is_draft:
        bank.set_status(Question.objects.filter(pk=question.pk), Question.Status.APPROVED, by=form.editor)
    if is_new:
        messages.success(request, f"{question} is saved{' as a draft' * is_draft}.")
    else:
        messages.success(request, f"You have saved this already, as {str(question).lower()}.")
    return question


def _new_question(form: EditForm, token: str) -> dict[str, Any]:
    action = f"{reverse('questions:write', args=[form.editor.course_id])}?form={token}"
    return {"form": form, "action": action} | _previewed(form)


def _written_already(request: HttpRequest, author: Membership, question: Question) -> HttpResponse:
    """Only the author knows whether what they typed after going Back is a correction or another question."""
    editor = reverse("questions:edit", args=[author.course_id, question.pk])
    if request.method != "POST":
        return redirect(editor)
    form = EditForm(request.POST, author, question)
    form.acknowledge()
    context = {"form": form, "question": question, "action": editor, "cancel_url": question.get_absolute_url()}
    return render(request, "questions/edit.html", context | _previewed(form) | {"is_written_already": True})


@require_POST
@course_view(Role.AUTHOR)
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    question = member.course.questions.filter(pk=id_in(request.POST, "question")).first()
    return render(request, "questions/preview.html", _previewed(EditForm(request.POST, member, question)))


@require_POST
@course_view(Role.AUTHOR)
def upload_picture(request: HttpRequest, member: Membership) -> HttpResponse:
    """Takes the text on each side of the cursor, and gives it back as it is on each side of the picture."""
    file = request.FILES.get("picture")
    before, after = (request.POST.get(side, "").replace("\r\n", "\n") for side in ("before", "after"))
    try:
        if len(before + after) > MOST_CHARACTERS:
            raise InputError(f"The text is longer than {MOST_CHARACTERS:,} characters, which is the limit.")
        # One byte over the limit is enough for it to be refused.
        image = images.add(member.course, file.read(MOST_MEGABYTES * 1_000_000 + 1) if file else b"")
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=400)
    before, after = place_picture(before, image.markdown, after)
    return JsonResponse({"before": before, "markdown": image.markdown, "after": after})


def _loses_feedback(form: EditForm, version: Version) -> bool:
    return sum(map(bool, version.feedback)) < sum(map(bool, form.content().feedback or ()))


def _previewed(form: EditForm) -> dict[str, Any]:
    typed = form.previewed()
    return {"typed": typed, "flaws": flaws_of(typed), "loses_feedback": _loses_feedback(form, typed)}
