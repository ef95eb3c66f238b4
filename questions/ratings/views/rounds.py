"""An author starts rating rounds, follows them, and imports ratings that were collected elsewhere."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.courses import has_simulated_members
from accounts.models import Membership, Role
from accounts.permissions import course_view
from accounts.views.links import show_invitation
from config.errors import ConflictError, InputError
from config.pages import download, ids_in, page_of, posted, public_link
from jobs.models import Job
from questions.bank import api as bank
from questions.bank.filters import BankFilter
from questions.models import Question
from questions.ratings import rounds as rating_rounds
from questions.ratings.forms import AmendmentForm, NewRoundForm, RatingsFileForm
from questions.ratings.importing import blank_sheet, import_or_start
from questions.ratings.reading import MOST_MEGABYTES
from tables.writing import FORMATS


@course_view(Role.AUTHOR)
def rounds(request: HttpRequest, member: Membership) -> HttpResponse:
    size = Count("questions", filter=~Q(questions__status=Question.Status.REJECTED))
    found = member.course.rounds.annotate(size=size).order_by("-pk")
    return render(request, "questions/rounds/list.html", {"page": page_of(request, found)})


@course_view(Role.AUTHOR)
def new_round(request: HttpRequest, member: Membership) -> HttpResponse:
    """Over the questions that were ticked in the bank, or that matched its filters; else over the approved ones."""
    course = member.course
    if "question" in request.GET:
        questions = course.questions.filter(pk__in=ids_in(request.GET, "question"))
    else:
        questions = BankFilter(request.GET, course).questions() if request.GET else bank.usable(course)
    questions = questions.exclude(status=Question.Status.REJECTED)
    available = questions.count()
    form = NewRoundForm(posted(request), course, available)
    if form.is_valid():
        given = form.cleaned_data
        sample = rating_rounds.stratified_sample(questions, given["size"])
        try:
            return redirect(
                rating_rounds.start(member, given["title"], sample, given["experts"], given["instructions"])
            )
        except InputError as error:
            form.add_error("size", str(error))
    return render(request, "questions/rounds/new.html", {"form": form, "available": available})


@course_view(Role.AUTHOR)
def one_round(request: HttpRequest, member: Membership, round_id: int) -> HttpResponseBase:
    this = get_object_or_404(member.course.rounds, pk=round_id)
    if (file_format := request.GET.get("sheet", "")) in FORMATS:
        return download(blank_sheet(this, file_format), this.title, file_format)
    action = request.POST.get("action")
    if action == "delete":
        this.delete()
        messages.success(request, "The round is deleted. Its ratings stay with their questions.")
        return redirect("questions:rounds", member.course_id)
    if action in ("open", "close"):
        member.course.rounds.filter(pk=this.pk).update(is_open=action == "open")
        return redirect(this)
    if action == "invite":
        return show_invitation(request, rating_rounds.invite(member, this), Role.EXPERT)
    form = AmendmentForm(posted(request), this)
    if form.is_valid():
        try:
            rating_rounds.amend(this, form.shown(), form.wanted())
        except ConflictError as error:
            form.acknowledge()
            form.add_error(None, f"{error} Nothing of yours is saved yet. Save again to replace that with yours.")
        else:
            messages.success(request, "The round is saved.")
            return redirect(this)
    questions = rating_rounds.to_be_rated(this).select_related("current__item").order_by("pk")
    page = page_of(request, questions)
    context = {
        "round": this,
        "form": form,
        "page": page,
        "verdicts": rating_rounds.verdicts(list(page)),
        "progress": rating_rounds.progress(this),
        "is_simulated": has_simulated_members(member.course),
        "reported": bank.reported(questions).count(),
        "link": public_link(request, reverse("questions:rate_round", args=[member.course_id, this.pk])),
    }
    return render(request, "questions/rounds/round.html", context)


@course_view(Role.AUTHOR)
def import_table(request: HttpRequest, member: Membership) -> HttpResponse:
    form = RatingsFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, rater, named_by = (form.cleaned_data[name] for name in ("file", "rater", "named_by"))
        try:
            data = file.read(MOST_MEGABYTES * 1_000_000 + 1)
            imported = import_or_start(member, file.name, data, rater, by_own_id=named_by == "own_id")
        except InputError as error:
            form.add_error(None, str(error))
        else:
            if isinstance(imported, Job):
                return redirect(imported)
            return render(request, "questions/rounds/imported.html", {"imported": imported})
    return render(request, "questions/rounds/import.html", {"form": form})
