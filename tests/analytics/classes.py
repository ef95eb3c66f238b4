"""Tests with predictions, and classes that have taken them."""

import numpy as np
from django.utils import timezone

from accounts.models import Membership
from analytics.models import Analysis
from analytics.runs.refreshing import request_refresh
from assessments.models import Attempt, Response
from questions.difficulty import level_of_difficulty
from tests.factories import make_question, make_test, run_jobs
from tests.psychometrics.simulation import simulate


def generated(course, predicted, stem=None, similarity=0.5, **version):
    level, scores = level_of_difficulty(predicted), {"similarity": similarity}
    return make_question(course, stem, difficulty=predicted, rank=0.5, level=level, scores=scores, **version)


def predicted_test(course, predictions, **fields):
    similarities = np.random.default_rng(0).random(len(predictions))
    pairs = zip(map(float, predictions), similarities.tolist(), strict=True)
    return make_test(course, [generated(course, b, similarity=similarity) for b, similarity in pairs], **fields)


def sit(test, learners, difficulty, *, mean=0.0, seed=0, simulated=False):
    """Finished attempts by new learners, who rate themselves by their true ability. Written in bulk, for speed."""
    table, abilities = simulate(learners, difficulty, mean=mean, sd=1.3, seed=seed)
    now, slots = timezone.now(), list(test.slots.all())
    members = Membership.objects.bulk_create(
        Membership(course=test.course, role="learner", is_simulated=simulated) for _ in table
    )
    attempts = Attempt.objects.bulk_create(
        Attempt(test=test, learner=member, layout=[], deadline=now, closed_at=now, self_rating=level_of_difficulty(own))
        for member, own in zip(members, abilities.tolist(), strict=True)
    )
    Response.objects.bulk_create(
        Response(attempt=attempt, slot=slot, kind="option", option=1 if right else 2)
        for attempt, row in zip(attempts, table, strict=True)
        for slot, right in zip(slots, row, strict=True)
    )
    return attempts


def analyse(test):
    request_refresh(test.pk)
    jobs = run_jobs()
    assert [job.message for job in jobs if job.status != "done"] == []
    return Analysis.objects.unnarrowed().get(test=test).run
