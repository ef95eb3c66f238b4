"""Wording one template: in its place on “What to ask”, or on a page of its own on the way from a question."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import trigger_client_event

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import ConflictError, InputError
from config.pages import id_in, wants_fragment
from ontologies.models import Ontology
from questions.authoring import selecting
from questions.authoring.forms.picking import PickingForm
from questions.authoring.forms.sentences import SentenceForm, template_from
from questions.authoring.views.returning import way_back
from questions.authoring.views.what_to_ask import described, element_id, refused, saved, source_of
from questions.generated import from_template, made_from, template_behind, untouched_drafts
from questions.generation import Generator, Selection, Template
from questions.generation.template_list import EDITED, OWN, Listed


@course_view(Role.AUTHOR)
def template(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """htmx also posts the form as it is typed, for the preview alone."""
    ontology, generator = source_of(member, ontology_id)
    if request.method != "POST":
        if not (base := _asked_for(request, ontology, generator)):
            return refused(request, ontology, "That template is no longer on the list.")
        return _editor(request, ontology, _form(None, generator, base))
    try:
        form = _form(request.POST, generator, template_from(request.POST.get("base", "")))
    except InputError as error:
        raise Http404 from error
    if "save" not in request.POST and "discard" not in request.POST:
        return render(request, "questions/asking/preview.html", _context(ontology, form))
    if form.is_valid() or "discard" in request.POST:
        try:
            job = selecting.change_selection(member, ontology, _change(form), way_back(request))
        except InputError as error:
            form.add_error(None, str(error))
        else:
            closed = {"key": element_id(form.original.id)}
            return trigger_client_event(saved(request, ontology, job), "template-saved", closed, after="swap")
    return _editor(request, ontology, form)


@course_view(Role.AUTHOR)
def new_template(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """A fragment: the picks, and the editor with a sentence for them."""
    ontology, generator = source_of(member, ontology_id)
    try:
        picking = PickingForm(request.GET, generator)
    except InputError as error:
        return render(request, "questions/asking/new.html", {"problem": error})
    form, typed = _form(None, generator, picking.template()), request.GET.get("typed", "")
    if typed and "keeps" in request.GET:
        form, typed = _form({**form.initial, "stem": typed}, generator, form.original), ""
    twin = next((one.template for one in generator.templates if one.template.plan == form.original.plan), None)
    context = {"picking": picking, "typed": typed, "twin": twin and form.names.parts(twin.stem)}
    return render(request, "questions/asking/new.html", _context(ontology, form) | context)


def _asked_for(request: HttpRequest, ontology: Ontology, generator: Generator) -> Template | None:
    """One that is listed, or else the one behind a question, which may have been composed for a size or a pattern."""
    stored = None
    if "question" in request.GET:
        stored = template_behind(get_object_or_404(made_from(ontology), question=id_in(request.GET, "question")))
    if listed := _listed(generator, stored.id if stored else request.GET.get("id", "")):
        return listed.template
    return stored


def _listed(generator: Generator, template_id: str) -> Listed | None:
    return next((one for one in generator.templates if one.template.id == template_id), None)


def _form(data: Any, generator: Generator, base: Template) -> SentenceForm:
    seen = selecting.revision_of(selecting.written_in(generator.material.selection, base.id))
    return SentenceForm(data, generator, base, seen, element_id(base.id))


def _change(form: SentenceForm) -> selecting.Change:
    """A refusal leaves the form knowing the newest wording, so that the author can send it again on purpose."""
    template_id, discards = form.original.id, "discard" in form.data
    listed = _listed(form.generator, template_id)

    def change(old: Selection) -> Selection:
        current = selecting.written_in(old, template_id)
        wanted = None if discards else form.template
        if (revision := selecting.revision_of(current)) not in (form.data.get("seen"), selecting.revision_of(wanted)):
            form.data = dict(form.data.items()) | {"seen": revision}
            raise ConflictError(
                f"Meanwhile, {_told(form, current, listed)} Nothing was saved. To overrule that, try again."
            )
        if discards:
            return selecting.without_template(old, template_id)
        if listed and listed.template.as_json() == form.template.as_json():
            return selecting.ticked(old, template_id, True)
        return selecting.ticked(selecting.with_template(old, replace(form.template, is_on=True)), template_id, True)

    return change


def _told(form: SentenceForm, current: Template | None, listed: Listed | None) -> str:
    if not current:
        return "someone went back to the proposed wording." if listed else "someone deleted this template."
    explained = f", explained as “{form.names.typed(current.fact)}”" if current.fact != form.original.fact else ""
    return f"someone changed this template to “{form.names.typed(current.stem)}”{explained * bool(current.fact)}."


def _context(ontology: Ontology, form: SentenceForm) -> dict[str, Any]:
    generator, listed = form.generator, _listed(form.generator, form.original.id)
    form.is_valid()
    return described(form.template, form.names) | {
        "ontology": ontology,
        "form": form,
        "yield": None if form.errors else generator.yield_of(form.template),
        "is_listed": bool(listed),
        "is_edited": listed and listed.origin == EDITED,
        "is_own": listed and listed.origin == OWN,
        "drafts": from_template(untouched_drafts(ontology), form.original.id).count(),
        "asks_anew": form.template.plan.id != form.original.plan.id,
    }


def _editor(request: HttpRequest, ontology: Ontology, form: SentenceForm) -> HttpResponse:
    if wants_fragment(request):
        return render(request, "questions/asking/editor.html", _context(ontology, form))
    context = {"back": way_back(request), "is_alone": True, "course_tab": "ontologies"}
    return render(request, "questions/asking/template.html", _context(ontology, form) | context)
