"""The list of a course's questions, and what is done to many at once."""

from django.contrib import messages
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import ConflictError, InputError
from config.pages import id_in, ids_in, page_of
from config.phrases import counted
from jobs.models import Job
from questions.bank import changes
from questions.bank.api import count_by_status, flagged, reported
from questions.bank.filters import BankFilter
from questions.generated import made_from, using
from questions.models import Question
from questions.vetting import actions, decisions
from questions.vetting.views import deciding

SHOWN_FOR_AN_ENTITY = 20
# Behind "More filters", unless one of them is set.
RARER_FILTERS = ("source", "flaw", "valid", "ontology", "tag")


@course_view(Role.AUTHOR)
def bank(request: HttpRequest, member: Membership) -> HttpResponse:
    filters = BankFilter(request.GET, member.course)
    ticked, overtaken = set(ids_in(request.POST, "question")), set()
    if request.method == "POST":
        try:
            return _act(request, member, filters)
        except InputError as error:
            # Shown in place, so that the ticks are not lost.
            messages.error(request, f"{error} Nothing was changed.")
            overtaken = error.question_ids if isinstance(error, changes.StaleError) else set()
    as_of = changes.latest(member.course_id)
    everything, counts = member.course.questions.all(), count_by_status(member.course)
    # Sorting ids alone spares the database from carrying every question's text through the sort.
    page = page_of(request, filters.questions().values_list("pk", flat=True))
    listed = everything.select_related("current__item", "concept").prefetch_related("tags").in_bulk(list(page))
    context = {
        "as_of": as_of,
        "newest": everything.aggregate(newest=Max("pk"))["newest"],
        "ticked": ticked - overtaken,
        "overtaken": overtaken,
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
    here = request.get_full_path()
    if "undo" in posted:
        undone = deciding.undo(request, author, here)
        return redirect(undone if isinstance(undone, Job) else here)
    if not questions.exists():
        raise InputError(
            "None of those questions is here any more." if "question" in posted else "Tick some questions first."
        )
    if posted.get("onward") == "experts":
        ids = urlencode({"question": posted.getlist("question")}, doseq=True)
        chosen = f"{request.GET.urlencode()}&everything" if takes_all else ids
        return redirect(f"{reverse('questions:new_round', args=[author.course_id])}?{chosen}")
    if not (action := deciding.action_in(posted)):
        raise InputError("Choose what to do with them.")
    if takes_all:
        _check_none_has_arrived(questions, posted)
    outcome = actions.perform_or_start(author, action, questions, id_in(posted, "as_of"), here)
    if isinstance(outcome, Job):
        return redirect(outcome)
    messages.success(request, outcome)
    return redirect(here)


def _check_none_has_arrived(questions: QuerySet[Question], posted: QueryDict) -> None:
    """“All that match” means those that matched when the list was shown."""
    arrived = max(questions.count() - id_in(posted, "listed"), questions.filter(pk__gt=id_in(posted, "newest")).count())
    if arrived > 0:
        raise ConflictError(f"Meanwhile, {counted(arrived, 'more question has', 'more questions have')} come to match.")


@course_view(Role.AUTHOR)
def about_entity(request: HttpRequest, member: Membership) -> HttpResponse:
    """A fragment for the ontology browser: the questions that have the IRI in their stem or among their options."""
    ontology = get_object_or_404(member.course.ontologies, pk=id_in(request.GET, "ontology"))
    versions = using(made_from(ontology).exclude(question__status=Question.Status.REJECTED), request.GET.get("iri", ""))
    shown = versions.select_related("question", "item").order_by("-pk")[:SHOWN_FOR_AN_ENTITY]
    return render(request, "questions/about_entity.html", {"versions": shown, "count": versions.count()})
