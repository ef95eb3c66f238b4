"""Which questions and which people an analysis is about."""

import hashlib
from collections import defaultdict
from itertools import chain
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from accounts.models import Membership
from analytics.models import Analysis, UploadedPerson
from analytics.reporting.records import FORMAT
from assessments.models import Attempt
from questions.models import Item, Rating

NARROWINGS = {"concept": "question__concept", "tag": "question__tags", "creator": "question__creator"}


def items_of(analysis: Analysis) -> QuerySet[Item]:
    """For the whole course, this includes items that no one has answered or rated."""
    # Given the course as a further condition, SQLite would walk the whole bank for a test's few items.
    if analysis.test:
        items = Item.objects.filter(pk__in=analysis.test.slots.values("version__item"))
    elif analysis.upload:
        items = Item.objects.filter(pk__in=analysis.upload.questions.values("version__item"))
    else:
        items = Item.objects.filter(question__course=analysis.course_id)
    chosen = {lookup: getattr(analysis, f"{name}_id") for name, lookup in NARROWINGS.items()}
    return items.filter(**{lookup: pk for lookup, pk in chosen.items() if pk})


def attempts_of(analysis: Analysis) -> QuerySet[Attempt]:
    if analysis.upload_id:
        return Attempt.objects.none()
    return Attempt.objects.filter(Q(test=analysis.test_id) if analysis.test_id else Q(test__course=analysis.course_id))


def declined(analysis: Analysis) -> set[int]:
    """A refusal covers the test at which it was given, and everything that is wider than one test."""
    refusals = Attempt.objects.filter(test__course=analysis.course_id, declines_research=True)
    return set(
        (refusals.filter(test=analysis.test_id) if analysis.test_id else refusals).values_list("learner", flat=True)
    )


def uploaded_persons(analysis: Analysis) -> QuerySet[UploadedPerson]:
    """Oldest first."""
    persons = UploadedPerson.objects.filter(upload__course=analysis.course_id, upload__is_ready=True)
    return (persons.filter(upload=analysis.upload_id) if analysis.upload_id else persons).order_by("upload")


def backgrounds(analysis: Analysis) -> dict[str, dict[int, str]]:
    """By question or column, and then by learner. An upload's own table overrules a learner's answer, and no other."""
    answered = (
        Membership.objects.filter(course=analysis.course_id).exclude(background={}).values_list("pk", "background")
    )
    uploaded = uploaded_persons(analysis).exclude(background={}).values_list("learner", "background")
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for learner, background in chain(answered, uploaded) if analysis.upload_id else chain(uploaded, answered):
        for name, value in background.items():
            found[name][learner] = value
    return {name: {pk: value for pk, value in found[name].items() if value} for name in sorted(found)}


def groups(analysis: Analysis, group_by: str) -> dict[int, str]:
    """By learner."""
    if group_by:
        return backgrounds(analysis).get(group_by, {})
    return dict(uploaded_persons(analysis).exclude(group="").values_list("learner", "group"))


def closing_answers(analysis: Analysis) -> dict[int, tuple[str, float | None]]:
    """Each learner's self-rating and grade, from their first attempt: after it they may have seen their marks."""
    fields = ("learner", "self_rating", "grade")
    attempts = attempts_of(analysis).filter(closed_at__isnull=False, number=1).order_by("-pk").values_list(*fields)
    uploaded = [] if analysis.test_id else uploaded_persons(analysis).values_list(*fields)
    return {pk: (rating, grade) for pk, rating, grade in (*uploaded, *attempts) if rating or grade is not None}


def fingerprint(analysis: Analysis) -> str:
    """It changes with what no signal announces: ratings, concepts, tags, practice, groups, marks and the format."""
    items = items_of(analysis)
    ratings = Rating.objects.filter(item__in=items).aggregate(Count("pk"), Sum("value"), Max("rated_at"))
    totals: list[Any] = [Count("pk"), Sum("pk"), Sum("question__concept"), Sum("question__creator")]
    if analysis.is_of_course:
        items = items.filter(Q(answers__gt=0) | Q(pk__in=Rating.objects.values("item")))
        totals.append(Sum("answers"))
    group_by, test = analysis.whole.settings.get("group_by"), analysis.test
    grouped = sorted(groups(analysis, group_by).items()) if group_by else None
    marks = test and (test.mark_right, test.mark_wrong, test.mark_skip)
    return hashlib.sha256(repr([FORMAT, ratings, items.aggregate(*totals), grouped, marks]).encode()).hexdigest()
