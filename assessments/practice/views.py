"""A learner's practice, and the author's page for opening questions to it.

What needs NumPy is imported where it is used, so that the server starts without it.
"""

from django.contrib import messages
from django.db.models import Count, F, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.disclosure.guard import guard_for_practice, guarded_slots
from assessments.models import Turn
from assessments.practice import opening
from assessments.practice.embargo import released_difficulty, sitting
from assessments.practice.forms import AnswerForm, AskForm
from config.errors import InputError
from config.pages import posted
from questions.bank import api as bank
from questions.models import Item


@course_view(Role.LEARNER)
def home(request: HttpRequest, member: Membership) -> HttpResponse:
    from assessments.practice.choosing import Standing
    from assessments.practice.stock import offers

    if attempt := sitting(member):
        return render(request, "practice/paused.html", {"attempt": attempt})
    found = offers(member.course, Standing(member))
    context = {"offers": found, "new": sum(offer.new for offer in found), "due": sum(offer.due for offer in found)}
    return render(request, "practice/home.html", context)


@course_view(Role.LEARNER)
def next_question(request: HttpRequest, member: Membership) -> HttpResponse:
    from assessments.practice import turns

    form = AskForm(posted(request), member.course)
    try:
        if form.is_valid():
            return redirect("practice:turn", member.course_id, turns.serve(member, **form.cleaned_data).pk)
    except InputError as error:
        messages.info(request, str(error))
    return redirect("practice:home", member.course_id)


@course_view(Role.LEARNER)
def turn(request: HttpRequest, member: Membership, turn_id: int) -> HttpResponse:
    from assessments.practice import turns

    turn = get_object_or_404(member.turns.select_related("version__question__concept", "concept"), pk=turn_id)
    form = AnswerForm(posted(request), len(turn.order))
    try:
        if form.is_valid():
            turns.answer(turn, **form.cleaned_data)
            return redirect(request.path)
        turns.check_visible(turn)
    except InputError as error:
        messages.info(request, str(error))
        return redirect("practice:home", member.course_id)
    difficulty = Item.objects.values_list(released_difficulty(member.course), flat=True).get(pk=turn.version.item_id)
    version = guard_for_practice(member.course).shown(turn.version)
    context = {
        "turn": turn,
        "version": version,
        "options": version.options_in(turn.order),
        "level": Item(difficulty=difficulty).level if turn.version.item.is_known else "",
        "today": _today(member),
        "form": form,
    }
    return render(request, "practice/answered.html" if turn.answered_at else "practice/question.html", context)


def _today(learner: Membership) -> dict[str, int]:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    turns = Turn.objects.filter(learner=learner, answered_at__gte=midnight)
    return turns.aggregate(answered=Count("pk"), right=Count("pk", filter=Q(option=F("version__key"))))


@course_view(Role.AUTHOR)
def opened(request: HttpRequest, member: Membership) -> HttpResponse:
    from assessments.practice.stock import stocks

    course = member.course
    if request.method == "POST":
        ticked = [pk for pk in opening.concept_names(course) if str(pk) in request.POST.getlist("concept")]
        questions = course.questions.alias(group=Coalesce("concept", opening.NO_CONCEPT)).filter(group__in=ticked)
        action = request.POST.get("action")
        if not ticked:
            messages.warning(request, "Nothing changed: tick some concepts first.")
        elif action == "close":
            messages.success(request, f"Closed for practice: {bank.set_for_practice(member, questions, False):,}.")
        elif action in ("open", "half"):
            approved = bank.usable(course).filter(pk__in=questions)
            count = bank.set_for_practice(member, opening.half_of(approved) if action == "half" else approved, True)
            messages.success(request, f"Newly opened for practice: {count:,}.")
        return redirect(request.path)
    rows = stocks(course)
    holding = guarded_slots(course).filter(version__question__is_for_practice=True).values("test")
    context = {
        "stocks": rows,
        "totals": {
            name: sum(getattr(row, name) for row in rows) for name in ("opened", "held_back", "for_tests", "answers")
        },
        "holding": course.tests.filter(pk__in=holding).order_by("pk"),
        "is_simulated": Turn.objects.filter(learner__course=course, learner__is_simulated=True).exists(),
    }
    return render(request, "practice/opened.html", context)
