"""Renaming, rephrasing and switching off, with a live preview."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.middleware import HtmxDetails

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import page_of, posted, wants_fragment
from ontologies.api import browser_of
from ontologies.knowledge.names import languages
from ontologies.models import Version as OntologyVersion
from ontologies.views.frame import WORDS, Frame
from questions.authoring.forms.wording import LanguageForm, TermForm
from questions.authoring.slot_names import SlotNames
from questions.authoring.views.returning import way_back
from questions.authoring.wording import Term, change_wording
from questions.bank.views import find
from questions.generated import from_template, generator_of, template_behind, untouched_drafts, using
from questions.generation import Wording
from questions.generation.source.handles import as_stored, handles_in

DRAFTS_PREVIEWED = 4


@course_view(Role.AUTHOR)
def wording(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    ontology, version = frame.ontology, frame.ontology.latest_version()
    current = Wording.from_json(ontology.wording)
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
            "kind": _kind(entry.kind, version),
            "is_a_property": entry.kind == "property",
            "is_edited": number in glossary.edited,
            "fault": glossary.garbled.get(number),
            "is_puzzling": number in glossary.puzzling,
            "is_off": entry.handle in current.off,
            "phrasing": generator.phrasing(entry.handle) if number in index.properties else {},
        }
        for number in page
    ]
    context = {"form": form, "page": page, "rows": rows, "languages": languages(index), "course_tab": "ontologies"}
    return render(request, "questions/wording.html", frame.context | context)


@course_view(Role.AUTHOR)
def parts(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    """A fragment for a dialog: a generated question's template and terms, each leading to its wording and back."""
    version = find(member, question_id).version
    if not version.ontology_version:
        raise Http404
    ontology = version.ontology_version.ontology
    generator = generator_of(ontology.latest_version())
    glossary, drafts = generator.glossary, untouched_drafts(ontology)
    entries = (
        glossary.entry(number) for number in map(glossary.find, handles_in(version.source)) if number is not None
    )
    rows = [
        entry._asdict()
        | {
            "kind": _kind(entry.kind, version.ontology_version),
            "drafts": using(drafts, as_stored(entry.handle)).count(),
        }
        for entry in entries
    ]
    back = HtmxDetails(request).current_url_abs_path or ""
    context = {"ontology": ontology, "version": version, "parts": rows, "back": back}
    if template := template_behind(version):
        context["sentence"] = SlotNames(generator, template.about).parts(template.stem)
        context["siblings"] = from_template(drafts, template.id).count()
    return render(request, "questions/parts.html", context)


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
    back = way_back(request)
    context: dict[str, Any] = {
        "ontology": ontology,
        "form": form,
        "name": name,
        "kind": _kind(kind, version),
        "back": back,
    }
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


def _kind(kind: str, version: OntologyVersion) -> str:
    """A table has columns, and no properties."""
    return WORDS[kind.capitalize()][version.is_table].lower() if kind.capitalize() in WORDS else kind


def _preview(version: OntologyVersion, term: Term) -> dict[str, Any]:
    generator = generator_of(version, term.applied_to(version.ontology.wording))
    number = generator.glossary.find(term.handle)
    drafts = using(untouched_drafts(version.ontology), as_stored(term.handle))
    texts = (generator.reword(draft.source, draft.source_answer) for draft in drafts[:DRAFTS_PREVIEWED])
    return {
        "phrasing": generator.phrasing(term.handle),
        "has_a_namesake": bool(term.name and number is not None and generator.glossary.has_a_namesake(number)),
        "drafts": list(filter(None, texts)),
        "draft_count": drafts.count(),
    }
