"""The list of a course's questions, and what is done to many at once."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in, ids_in, page_of
from config.phrases import counted
from questions.bank import labelling
from questions.bank.api import count_by_status, flagged, reported, set_for_practice
from questions.bank.filters import BankFilter
from questions.editor.forms import LabelForm
from questions.generated import made_from, using
from questions.models import Question
from questions.vetting import decisions
from questions.vetting.views import deciding

SHOWN_FOR_AN_ENTITY = 20
# Behind "More filters", unless one of them is set.
RARER_FILTERS = ("source", "flaw", "valid", "ontology", "tag")


@course_view(Role.AUTHOR)
def bank(request: HttpRequest, member: Membership) -> HttpResponse:
    filters = BankFilter(request.GET, member.course)
    if request.method == "POST":
        return _act(request, member, filters)
    everything, counts = member.course.questions.all(), count_by_status(member.course)
    # Sorting ids alone spares the database from carrying every question's text through the sort.
    page = page_of(request, filters.questions().values_list("pk", flat=True))
    listed = everything.select_related("current__item", "concept").prefetch_related("tags").in_bulk(list(page))
    context = {
        "filters": filters,
        "rarer_filters": [filters[name] for name in RARER_FILTERS],
        "page": page,
        "questions": [listed[pk] for pk in page],
        "counts": counts,
        "total": sum(counts.values()),
        "flagged": flagged(everything).count(),
        "reported": reported(everything).count(),
        "last": decisions.last_decision(member),
        "reasons": Question.Reason.offered(),
    }
    return render(request, "questions/bank.html", context)


def _act(request: HttpRequest, author: Membership, filters: BankFilter) -> HttpResponse:
    posted, takes_all = request.POST, "everything" in request.POST
    questions = filters.questions() if takes_all else author.course.questions.filter(pk__in=ids_in(posted, "question"))
    if "undo" in posted:
        deciding.undo(request, author)
    elif not questions.exists():
        messages.warning(request, "Nothing changed: tick some questions first.")
    elif posted.get("onward") == "experts":
        ids = urlencode({"question": posted.getlist("question")}, doseq=True)
        chosen = f"{request.GET.urlencode()}&everything" if takes_all else ids
        return redirect(f"{reverse('questions:new_round', args=[author.course_id])}?{chosen}")
    else:
        try:
            messages.success(request, f"{_change(author, questions, posted)}.")
        except InputError as error:
            messages.error(request, str(error))
    return redirect(request.get_full_path())


def _change(author: Membership, questions: QuerySet[Question], posted: QueryDict) -> str:
    if "practice" in posted:
        is_open = posted["practice"] == "open"
        count = set_for_practice(author, questions, is_open)
        return f"{'Opened' if is_open else 'Closed'} {counted(count, 'question')} for practice"
    if "label" not in posted:
        status = Question.Status.REJECTED if "reject" in posted else posted.get("status", "")
        return decisions.decide(author, questions, status, posted.get("reject", ""))
    form = LabelForm(posted)
    if not form.is_valid():
        raise InputError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    action, course = form.cleaned_data["label"], author.course
    if action == "concept":
        verb, count = "Set the concept of", labelling.set_concept(course, questions, form.cleaned_data["concept"])
    elif not (names := labelling.tag_names(form.cleaned_data["tags"])):
        raise InputError("Nothing changed: type a tag first.")
    elif action == "tag":
        verb, count = "Tagged", labelling.add_tags(course, questions, names)
    else:
        verb, count = "Untagged", labelling.remove_tags(course, questions, names)
    return f"{verb} {counted(count, 'question')}"


@course_view(Role.AUTHOR)
def about_entity(request: HttpRequest, member: Membership) -> HttpResponse:
    """A fragment for the ontology browser: the questions that have the IRI in their stem or among their options."""
    ontology = get_object_or_404(member.course.ontologies, pk=id_in(request.GET, "ontology"))
    versions = using(made_from(ontology).exclude(question__status=Question.Status.REJECTED), request.GET.get("iri", ""))
    shown = versions.select_related("question", "item").order_by("-pk")[:SHOWN_FOR_AN_ENTITY]
    return render(request, "questions/about_entity.html", {"versions": shown, "count": versions.count()})
