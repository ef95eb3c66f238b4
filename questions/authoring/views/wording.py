"""Renaming, rephrasing and switching off, with a live preview."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import page_of, posted, wants_fragment
from ontologies.api import browser_of
from ontologies.knowledge.names import languages
from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.authoring.forms.wording import LanguageForm, TermForm
from questions.authoring.wording import Term, change_wording
from questions.bank.views import find
from questions.generated import generator_of, made_from, using
from questions.generation import Wording
from questions.generation.source.handles import as_stored, handles_in
from questions.models import Question, Version

DRAFTS_PREVIEWED = 4
LONGEST_WAY_BACK = 500


@course_view(Role.AUTHOR)
def wording(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    ontology = get_object_or_404(member.course.ontologies, pk=ontology_id)
    version, current = ontology.latest_version(), Wording.from_json(ontology.wording)
    browser, generator = browser_of(version), generator_of(version)
    form = LanguageForm(posted(request), current, generator.fixed_words())
    if form.is_valid():
        try:
            return redirect(change_wording(member, ontology, form.applied_to))
        except InputError as error:
            form.add_error(None, str(error))
    index, glossary = browser.index, generator.glossary
    if words := request.GET.get("search", "").strip():
        numbers = [*browser.search(words), *browser.sorted_by_name(glossary.values_with(words))]
    else:
        properties = index.object_properties | index.data_properties
        parts = (glossary.edited, glossary.puzzling, glossary.garbled, properties, index.classes)
        numbers = [number for part in parts for number in browser.sorted_by_name(part)]
    page = page_of(request, list(dict.fromkeys(numbers)), 30)
    rows = [
        {
            **(entry := glossary.entry(number))._asdict(),
            "is_edited": number in glossary.edited,
            "fault": glossary.garbled.get(number),
            "is_puzzling": number in glossary.puzzling,
            "is_off": entry.handle in current.off,
            "phrasing": generator.phrasing(entry.handle) if number in index.properties else {},
        }
        for number in page
    ]
    context = {"ontology": ontology, "form": form, "page": page, "rows": rows, "languages": languages(index)}
    return render(request, "questions/wording.html", context | {"version": version, "course_tab": "ontologies"})


@course_view(Role.AUTHOR)
def parts(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    """A fragment for a dialog: the terms in a generated question, each leading to its wording and back."""
    version = find(member, question_id).version
    if not version.ontology_version:
        raise Http404
    ontology = version.ontology_version.ontology
    glossary, drafts = generator_of(ontology.latest_version()).glossary, _untouched_drafts(ontology)
    entries = (
        glossary.entry(number) for number in map(glossary.find, handles_in(version.source)) if number is not None
    )
    rows = [entry._asdict() | {"drafts": using(drafts, as_stored(entry.handle)).count()} for entry in entries]
    back = HtmxDetails(request).current_url_abs_path or ""
    return render(
        request, "questions/parts.html", {"ontology": ontology, "version": version, "parts": rows, "back": back}
    )


@course_view(Role.AUTHOR)
def term(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """htmx posts the form as it is typed, for the preview alone."""
    ontology = get_object_or_404(member.course.ontologies, pk=ontology_id)
    version, current = ontology.latest_version(), Wording.from_json(ontology.wording)
    generator = generator_of(version)
    number = generator.glossary.find(request.GET.get("iri", ""))
    if number is None:
        raise Http404
    handle, name, kind, _ = generator.glossary.entry(number)
    unedited = (
        generator_of(version, Term(handle).applied_to(ontology.wording)) if handle in current.names else generator
    )
    form = TermForm(posted(request), handle, current, unedited.glossary.entry(number).name, generator.phrasing(handle))
    back = _way_back(request)
    context: dict[str, Any] = {"ontology": ontology, "form": form, "name": name, "kind": kind, "back": back}
    is_preview = wants_fragment(request)
    try:
        if form.is_valid() and not is_preview:
            return redirect(change_wording(member, ontology, form.term().applied_to, back))
        saved = Term(handle, current.names.get(handle, ""), phrases=dict(current.phrases.get(handle, {})))
        context |= _preview(version, replace(form.term() if form.is_valid() else saved, is_off=False))
    except InputError as error:
        context["problem"] = error
        if form.is_bound:
            form.add_error(None, str(error))
    context["course_tab"] = "ontologies"
    return render(request, "questions/term_preview.html" if is_preview else "questions/term.html", context)


def _way_back(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours and path.isprintable() and len(path) <= LONGEST_WAY_BACK else ""


def _untouched_drafts(ontology: Ontology) -> QuerySet[Version]:
    return made_from(ontology).filter(is_frozen=False, current_of__status=Question.Status.DRAFT)


def _preview(version: OntologyVersion, term: Term) -> dict[str, Any]:
    generator = generator_of(version, term.applied_to(version.ontology.wording))
    number = generator.glossary.find(term.handle)
    drafts = using(_untouched_drafts(version.ontology), as_stored(term.handle))
    texts = (generator.reword(draft.source, draft.source_answer) for draft in drafts[:DRAFTS_PREVIEWED])
    return {
        "phrasing": generator.phrasing(term.handle),
        "has_a_namesake": bool(term.name and number is not None and generator.glossary.has_a_namesake(number)),
        "drafts": list(filter(None, texts)),
        "draft_count": drafts.count(),
    }
