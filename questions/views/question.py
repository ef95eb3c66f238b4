"""One question: where it came from, how its score is made up, and its editor."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import posted
from questions import bank, editing
from questions.forms.editing import EditForm
from questions.generating import generator_of
from questions.generation.flaws import flaws
from questions.models import Question


def _find(member: Membership, question_id: int) -> Question:
    return get_object_or_404(member.course.questions.select_related("current__item", "concept"), pk=question_id)


@course_view(Role.AUTHOR)
def question(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = _find(member, question_id)
    if request.method == "POST":
        return _decide(request, question, member)
    version = question.version
    origin = version.ontology_version
    context = {
        "question": question,
        "version": version,
        "item": version.item,
        "flaws": flaws(version.stem, version.texts, version.answer),
        "account": origin and generator_of(origin).account(version.source, version.source_answer, version.audience),
        "is_simulated": member.course.members.filter(is_simulated=True).exists(),
        "history": question.versions.select_related("editor__user").order_by("-number"),
        "next_draft": member.course.questions.filter(status=Question.Status.DRAFT, pk__lt=question.pk)
        .order_by("-pk")
        .first(),
    }
    return render(request, "questions/question.html", context)


def _decide(request: HttpRequest, question: Question, member: Membership) -> HttpResponse:
    this = member.course.questions.filter(pk=question.pk)
    if request.POST.get("status") in Question.Status.values:
        bank.set_status(this, request.POST["status"])
    elif "dismiss" in request.POST:
        this.update(objections="")
    return redirect(question)


@course_view(Role.AUTHOR)
def edit(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = _find(member, question_id)
    form = EditForm(posted(request), question)
    conflict = None
    if form.is_valid():
        try:
            _save(member, question, form)
        except editing.EditConflictError as error:
            # Their text stays in the form. Saving again, now that they have seen the other edit, replaces it.
            conflict, question = error, _find(member, question_id)
            form.data = form.data.copy()  # type: ignore[attr-defined]
            form.data["based_on"] = question.version.number  # type: ignore[index]
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "The question is saved.")
            return redirect(question)
    content, item = form.content(), question.version.item
    context = {
        "question": question,
        "form": form,
        "conflict": conflict,
        "flaws": flaws(content.stem, content.options, content.answer),
        "has_record": item.first_served_at or item.answers or item.ratings.exists(),
    }
    return render(request, "questions/edit.html", context)


@transaction.atomic
def _save(editor: Membership, question: Question, form: EditForm) -> None:
    given = form.cleaned_data
    editing.edit(editor, question, form.content(), based_on=given["based_on"], cosmetic=given["cosmetic"])
    concept = bank.concepts_named(editor.course, [given["concept"]]).get(given["concept"])
    Question.objects.filter(pk=question.pk).update(concept=concept)


@require_POST
@course_view(Role.AUTHOR)
def live_flaws(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    content = EditForm(request.POST, _find(member, question_id)).content()
    return render(request, "questions/flaws.html", {"flaws": flaws(content.stem, content.options, content.answer)})
