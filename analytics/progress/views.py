"""The progress reports. What needs NumPy is imported where it is used, so that the server starts without it."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts import coaching
from accounts.courses import class_of, named
from accounts.models import Coaching, Membership, Role
from accounts.permissions import course_view
from analytics.access import with_charts
from assessments.practice import embargo
from assessments.practice.opening import concept_names
from config.pages import id_in, page_of

if TYPE_CHECKING:
    import numpy as np

MOST_COACHES_CHARTED = 12


@with_charts
@course_view(Role.LEARNER)
def mine(request: HttpRequest, member: Membership) -> HttpResponse:
    from analytics.progress.advice import advise
    from assessments.practice.choosing import Standing
    from assessments.practice.stock import offers

    if attempt := embargo.sitting(member):
        return render(request, "practice/paused.html", {"attempt": attempt})
    standing = Standing(member)
    left_out = member.attempts.exclude(pk__in=embargo.released_attempts(member)).select_related("test").defer("layout")
    context = {
        "advice": advise(standing, offers(member.course, standing)),
        "withheld": sorted({attempt.test.title for attempt in left_out}),
    }
    return render(request, "progress/mine.html", _report(request, member, standing.history) | context)


@with_charts
@course_view(Role.AUTHOR, Role.COACH)
def learner(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    from analytics.progress.roster import marks_of
    from assessments.practice import history

    in_reach = class_of(member.course)
    if not member.is_author:
        in_reach = in_reach.filter(pk__in=coaching.current().filter(coach=member).values("learner"))
    other = get_object_or_404(in_reach.select_related("user"), pk=member_id)
    context = {
        "learner": other,
        "marks": marks_of([other])[other.pk],
        "withheld": embargo.withheld_tests(member.course).filter(attempts__learner=other).distinct(),
    }
    answers = history.of_learners(member.course, in_reach.filter(pk=other.pk))
    return render(request, "progress/learner.html", _report(request, member, answers) | context)


def _report(request: HttpRequest, member: Membership, answers: "np.ndarray") -> dict[str, Any]:
    from analytics.progress import charts
    from analytics.progress.learner import by_level, trends

    if not (found := trends(answers, concept_names(member.course))):
        return {}
    overall, *each = found
    shown = next((trend for trend in each if str(trend.concept) == request.GET.get("concept")), overall)
    return {
        "overall": overall,
        "trends": each,
        "settled": [trend for trend in each if not trend.is_tentative],
        "shown": shown,
        "figure": charts.over_time(shown),
        "levels": by_level(answers),
    }


@course_view(Role.AUTHOR)
def concepts(request: HttpRequest, member: Membership) -> HttpResponse:
    from analytics.progress.heat_map import FEWEST_ANSWERS, FEWEST_LEARNERS, heat_map
    from assessments.practice import history

    course, is_predicted = member.course, request.GET.get("levels") == "predicted"
    group = class_of(course)
    if coach_id := id_in(request.GET, "coach"):
        group = group.filter(pk__in=coaching.current().filter(coach=coach_id).values("learner"))
    answers = history.of_learners(course, group, "predicted" if is_predicted else "difficulty")
    rows = heat_map(answers, concept_names(course))
    context = {
        "page": page_of(request, rows, size=100),
        "worrying": [row for row in rows if row.is_worrying],
        "can_tell": any(not row.easy.is_thin for row in rows),
        "answers": len(answers),
        "learners": len(set(answers["learner"].tolist())),
        "fewest": {"answers": FEWEST_ANSWERS, "learners": FEWEST_LEARNERS},
        "is_predicted": is_predicted,
        "coach_id": coach_id,
        "coaches": course.members.filter(role=Role.COACH, is_active=True).by_name(),
        "is_simulated": group.filter(is_simulated=True).exists(),
    }
    return render(request, "progress/concepts.html", context)


@course_view(Role.AUTHOR)
def learners(request: HttpRequest, member: Membership) -> HttpResponse:
    from analytics.progress.roster import summaries

    found = named(class_of(member.course), request.GET.get("search", ""))
    page = page_of(request, member.course.members.filter(pk__in=found).by_name())
    return render(request, "progress/learners.html", {"page": page, "rows": summaries(member.course, list(page))})


@course_view(Role.COACH)
def coached(request: HttpRequest, member: Membership) -> HttpResponse:
    return _coach_report(request, member, coaching.current())


@course_view(Role.AUTHOR)
def coach(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    spells = coaching.begun(member.course)
    coaches = member.course.members.filter(pk__in=spells.values("coach")).select_related("user", "course")
    return _coach_report(request, get_object_or_404(coaches, pk=member_id), spells)


def _coach_report(request: HttpRequest, coach: Membership, spells: QuerySet[Coaching]) -> HttpResponse:
    from analytics.progress.coaches import LIMITS, of_coach
    from analytics.progress.roster import summaries

    group = of_coach(coach, spells)
    page = page_of(request, group.learners)
    context = {
        "group": group,
        "page": page,
        "rows": list(zip(page, summaries(coach.course, [row.spell.learner for row in page]), strict=True)),
        "limits": LIMITS,
        "is_simulated": any(row.spell.learner.is_simulated for row in group.learners),
    }
    return render(request, "progress/coach.html", context)


@with_charts
@course_view(Role.AUTHOR)
def coaches(request: HttpRequest, member: Membership) -> HttpResponse:
    from analytics.progress import charts
    from analytics.progress.coaches import LIMITS, of_every_coach, verdict

    groups = of_every_coach(member.course)
    changes = [(group.name, group.change) for group in groups if group.change]
    context = {
        "groups": groups,
        "figure": charts.of_changes(changes) if 0 < len(changes) <= MOST_COACHES_CHARTED else None,
        "verdict": verdict(groups),
        "limits": LIMITS,
        "is_simulated": class_of(member.course).filter(is_simulated=True).exists(),
    }
    return render(request, "progress/coaches.html", context)
