"""“What to ask”. The page itself opens no source; its list, its examples and its columns follow as fragments."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import reswap, retarget, trigger_client_event

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import ConflictError, InputError
from config.pages import id_in, wants_fragment
from jobs.models import Job
from ontologies.models import Ontology
from ontologies.views.frame import Frame
from questions.authoring import selecting
from questions.authoring.forms.generating import GenerateForm
from questions.authoring.slot_names import SlotNames
from questions.authoring.topics import topic_choices
from questions.generated import from_template, generator_of, made_from, untouched_drafts
from questions.generation import Generator, Selection, Template
from questions.generation.template import EXCEPT, LEAST, MOST

EVERYTHING = ("templates-changed", "columns-changed")  # the events that make the parts of the page load again
TOPICS_SHOWN = 12
FORMS = {EXCEPT: "Odd one out", MOST: "Comparison", LEAST: "Comparison"}


@course_view(Role.AUTHOR)
def what_to_ask(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    if request.method == "POST":
        return _save(request, member, frame.ontology)
    form = GenerateForm(None, member.course, {})
    return render(request, "questions/asking/page.html", frame.context | {"form": form, "course_tab": "ontologies"})


@course_view(Role.AUTHOR)
def templates(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """A fragment: every template, without its examples."""
    ontology, generator = source_of(member, ontology_id)
    names = {about: SlotNames(generator, about) for about in {one.template.about for one in generator.templates}}
    rows = [
        {
            "origin": origin,
            "doubt": doubt,
            "revision": selecting.revision_of(template),
            **described(template, names[template.about]),
        }
        for template, origin, doubt in generator.templates
    ]
    return render(request, "questions/asking/templates.html", {"ontology": ontology, "rows": rows})


@course_view(Role.AUTHOR)
def examples(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """A fragment: what one template gives."""
    ontology, generator = source_of(member, ontology_id)
    template = next((one.template for one in generator.templates if one.template.id == request.GET.get("id")), None)
    if not template or request.GET.get("seen") not in (None, selecting.revision_of(template)):
        return trigger_client_event(HttpResponse(), "templates-changed")  # as another author has changed it
    drafts = from_template(untouched_drafts(ontology), template.id).count()
    context = {"ontology": ontology, "template": template, "yield": generator.yield_of(template), "drafts": drafts}
    return render(request, "questions/asking/examples.html", context)


@course_view(Role.AUTHOR)
def columns(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """A fragment: the topic, and what becomes of each column or property."""
    ontology, generator = source_of(member, ontology_id)
    facts, sizes = generator.facts(), generator.topic_sizes()
    context = {
        "ontology": ontology,
        "is_table": bool(generator.material.properties.sheets),
        "topic": generator.material.selection.topic,
        "topics": topic_choices(generator),
        "topic_problem": next((why for why in generator.problems() if why.startswith("The topic")), ""),
        "topic_sizes": sizes.most_common(TOPICS_SHOWN),
        "more_topics": max(0, len(sizes) - TOPICS_SHOWN),
        "lists": [fact for fact in facts if fact.is_a_list],
        "asked": [fact for fact in facts if not fact.reason],
        "not_asked": [fact for fact in facts if fact.reason],
    }
    return render(request, "questions/asking/columns.html", context)


@course_view(Role.AUTHOR)
def progress(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """A fragment: how the drafts are following the last change."""
    ontology = get_object_or_404(member.course.ontologies, pk=ontology_id)
    job = get_object_or_404(member.course.jobs, pk=id_in(request.GET, "job"))
    if not job.is_finished:
        return HttpResponse(status=204)
    response = render(request, "questions/asking/saved.html", {"ontology": ontology, "job": job})
    return trigger_client_event(response, "drafts-changed")


def source_of(member: Membership, ontology_id: int) -> tuple[Ontology, Generator]:
    ontology = get_object_or_404(member.course.ontologies, pk=ontology_id)
    return ontology, generator_of(ontology.latest_version())


def described(template: Template, names: SlotNames) -> dict[str, Any]:
    limits = [f"{names.of(path)} is {' or '.join(values)}" for path, values in template.where]
    return {
        "template": template,
        "key": element_id(template.id),
        "sentence": names.parts(template.stem),
        "answer": names.of(template.answer.path),
        "form_name": FORMS.get(template.form),
        "limits": " and ".join(limits),
    }


def element_id(template_id: str) -> str:
    """A template's id may be any text."""
    return "t" + sha256(template_id.encode()).hexdigest()[:10]


def saved(request: HttpRequest, ontology: Ontology, job: Job, events: Sequence[str] = EVERYTHING) -> HttpResponse:
    if not wants_fragment(request):
        return redirect(job)
    context = {"ontology": ontology, "job": job if made_from(ontology).exists() else None}
    return _notice(request, context, events)


def refused(request: HttpRequest, ontology: Ontology, problem: str) -> HttpResponse:
    """The page is out of date, so it loads its parts again."""
    if wants_fragment(request):
        return _notice(request, {"problem": problem}, EVERYTHING)
    messages.error(request, problem)
    return redirect("questions:what_to_ask", ontology.course_id, ontology.pk)


def _notice(request: HttpRequest, context: dict[str, Any], events: Sequence[str]) -> HttpResponse:
    response = reswap(retarget(render(request, "questions/asking/saved.html", context), "#saved"), "innerHTML")
    for event in events:
        trigger_client_event(response, event)
    return response


def _save(request: HttpRequest, author: Membership, ontology: Ontology) -> HttpResponse:
    """A tick, a word on a list, or the topic. Each says what it is to be, whatever it was."""
    posted, generator = request.POST, generator_of(ontology.latest_version())
    try:
        change, events = _change_in(posted, generator)
        return saved(request, ontology, selecting.change_selection(author, ontology, change), events)
    except InputError as error:
        return refused(request, ontology, f"{error} Nothing was changed.")


def _change_in(posted: Any, generator: Generator) -> tuple[selecting.Change, Sequence[str]]:
    if "template" in posted:
        if posted["template"] not in (one.template.id for one in generator.templates):
            raise ConflictError("Meanwhile, that template has gone from the list.")
        return lambda old: selecting.ticked(old, posted["template"], "on" in posted), ["columns-changed"]
    if "list" in posted:
        properties = generator.material.properties
        if (predicate := properties.property_named(posted["list"])) is None:
            raise ConflictError("The newest version of the source no longer has that.")
        return lambda old: selecting.with_list(old, properties.short_name(predicate), "complete" in posted), EVERYTHING
    if "topic" not in posted:
        raise Http404
    topics = topic_choices(generator)
    if posted["topic"] not in topics:
        raise ConflictError("The newest version of the source no longer has that.")

    def with_topic(old: Selection) -> Selection:
        if old.topic not in (posted.get("seen", old.topic), posted["topic"]):
            raise ConflictError(f"Meanwhile, the topic was changed to “{topics.get(old.topic, old.topic)}”.")
        return replace(old, topic=posted["topic"])

    return with_topic, ["columns-changed"]
