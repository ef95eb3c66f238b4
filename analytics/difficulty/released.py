"""A second calibration, for learners' eyes, that leaves out the tests whose results are withheld.

The first would let those results show through: whoever did badly in the test makes the practice questions that they
got right look easier, and their own proficiency in them lower.
"""

from collections.abc import Collection

import numpy as np

from accounts.models import Course
from analytics.models import MEASURED_FROM
from analytics.responses.tabulating import for_fitting
from assessments.models import ReleasedDifficulty
from assessments.practice.embargo import withheld_tests
from jobs.batching import batches, taking_turns
from jobs.running import Run
from psychometrics import Origin, Prior, fit
from questions.bank.api import BATCH
from questions.models import Item


def calibrate_released(run: Run, scored: np.ndarray) -> None:
    """It must finish before the withheld answers move any item, since it starts from the items as they are."""
    course = run.job.course
    kept = ReleasedDifficulty.objects.filter(item__question__course=course)
    is_withheld = np.isin(scored["test"], list(withheld_tests(course).values_list("pk", flat=True)))
    if not is_withheld.any():
        if kept.exists():
            with run.owning():
                kept.delete()
        return
    _save(run, [_as_it_stands(item) for item in Item.objects.filter(question__course=course, released=None)])
    if not is_withheld.all():
        _save(run, _refitted(kept.in_bulk(), scored[~is_withheld]))


def hold_for_learners(course: Course, item_ids: Collection[int]) -> None:
    """Before a model predicts these. It has learned from the withheld answers too, so learners keep what stands now."""
    if ReleasedDifficulty.objects.filter(item__question__course=course).exists():
        unheld = Item.objects.filter(pk__in=item_ids, released=None)
        ReleasedDifficulty.objects.bulk_create(map(_as_it_stands, unheld), ignore_conflicts=True)


def _as_it_stands(item: Item) -> ReleasedDifficulty:
    return ReleasedDifficulty(
        item=item,
        predicted=item.predicted,
        predicted_sd=item.predicted_sd,
        difficulty=item.difficulty,
        holds_origin=item.answers >= MEASURED_FROM,
    )


def _refitted(rows: dict[int, ReleasedDifficulty], scored: np.ndarray) -> list[ReleasedDifficulty]:
    """Those that have changed."""
    table, item_ids, _ = for_fitting(scored)
    answered = [rows[item] for item in item_ids.tolist()]
    anchors = [column for column, row in enumerate(answered) if row.holds_origin]
    predictions = Prior([row.predicted for row in answered], [row.predicted_sd for row in answered])
    blend = fit(table, prior=predictions, origin=Origin(anchors, [answered[column].difficulty for column in anchors]))
    estimates = zip(blend.b.round(4).tolist(), (table.answer_counts >= MEASURED_FROM).tolist(), strict=True)
    changed = []
    for row, estimate in zip(answered, estimates, strict=True):
        if (row.difficulty, row.holds_origin) != estimate:
            row.difficulty, row.holds_origin = estimate
            changed.append(row)
    return changed


def _save(run: Run, rows: list[ReleasedDifficulty]) -> None:
    for batch in batches(rows, BATCH):
        with taking_turns(), run.owning():
            ReleasedDifficulty.objects.bulk_create(
                batch,
                update_conflicts=True,
                unique_fields=["item"],
                update_fields=["difficulty", "holds_origin"],
            )
