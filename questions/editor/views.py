"""Typing a question and editing one, with a live preview."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import ConflictError, InputError
from config.pages import id_in, posted
from questions.bank import api as bank
from questions.bank import images
from questions.bank.history import changes
from questions.bank.proofreading import flaws_of
from questions.bank.views import find
from questions.editor.forms import EditForm
from questions.formats.text.images import MOST_MEGABYTES
from questions.models import Question, Version

# These usually hold for a run of new questions.
CARRIED_OVER = ("kind", "concept", "tags")


def submit(form: EditForm) -> tuple[Version | None, dict[str, Any]]:
    """The version that was saved; else what it takes to show the editor."""
    context: dict[str, Any] = {"form": form, "question": form.question}
    if form.is_valid():
        try:
            return form.save(), {}
        except ConflictError as error:
            assert form.question
            newest = find(form.editor, form.question.pk).version
            seen = form.question.versions.filter(number=form.cleaned_data["based_on"]).first()
            context |= {"conflict": error, "their_changes": list(changes(seen, newest)) if seen else []}
            form.acknowledge(newest)
        except InputError as error:
            form.add_error(None, str(error))
    return None, context | _previewed(form)


@course_view(Role.AUTHOR)
def edit(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = find(member, question_id)
    version, context = submit(EditForm(posted(request), member, question))
    if version:
        messages.success(request, "The question is saved.")
        return redirect(question)
    return render(request, "questions/edit.html", context | {"cancel_url": question.get_absolute_url()})


@course_view(Role.AUTHOR)
def write(request: HttpRequest, member: Membership) -> HttpResponse:
    initial = {name: request.GET[name] for name in CARRIED_OVER if name in request.GET}
    version, context = submit(EditForm(posted(request), member, None, **initial))
    if not version:
        return render(request, "questions/edit.html", context)
    if "draft" not in request.POST:
        bank.set_status(Question.objects.filter(pk=version.question_id), Question.Status.APPROVED)
    messages.success(request, f"Question {version.question_id} is saved{' as a draft' * ('draft' in request.POST)}.")
    if "another" in request.POST:
        return redirect(f"{request.path}?{urlencode({name: request.POST.get(name, '') for name in CARRIED_OVER})}")
    return redirect(version.question)


@require_POST
@course_view(Role.AUTHOR)
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    question_id = id_in(request.POST, "question")
    form = EditForm(request.POST, member, find(member, question_id) if question_id else None)
    return render(request, "questions/preview.html", _previewed(form))


@require_POST
@course_view(Role.AUTHOR)
def upload_picture(request: HttpRequest, member: Membership) -> HttpResponse:
    file = request.FILES.get("picture")
    try:
        # One byte over the limit is enough for it to be refused.
        image = images.add(member.course, file.read(MOST_MEGABYTES * 1_000_000 + 1) if file else b"")
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=400)
    return JsonResponse({"markdown": image.markdown})


def _previewed(form: EditForm) -> dict[str, Any]:
    typed = form.content().as_version()
    return {"typed": typed, "flaws": flaws_of(typed)}
