"""Each item's current difficulty: its prediction, corrected by all of the course's responses."""

from typing import Any

import numpy as np
from django.utils import timezone

from analytics.difficulty.released import calibrate_released
from analytics.models import MEASURED_FROM, Analysis
from analytics.responses.collecting import SCORES
from analytics.responses.tabulating import for_fitting
from jobs.batching import batches, taking_turns
from jobs.running import Run
from psychometrics import Origin, Prior, Responses, fit
from questions.models import Item

# Few enough to write in under 50 ms.
BATCH = 50
DECIMALS = 4
WIDEST_ANCHOR_SD = 0.9


def recalibrate(run: Run, responses: np.ndarray) -> None:
    course = run.job.course
    scored = responses[~np.isnan(SCORES[responses["outcome"]])]
    table, item_ids, columns = for_fitting(scored)

    calibrate_released(run, scored)
    _freeze(run, item_ids.tolist())
    answered = Item.objects.in_bulk(item_ids.tolist())
    changes = _calibrated([answered[item_id] for item_id in item_ids.tolist()], table)
    # Voiding a question, or deleting an upload, can take away every answer that an item had.
    before = Item.objects.filter(question__course=course, answers__gt=0)
    changes |= {item: _uncalibrated(item) for item in before if item.pk not in answered}
    _save(run, changes)

    linked = np.unique(scored["test"][_in_main_set(table)[columns]])
    unlinked = np.setdiff1d(scored["test"], linked).tolist()
    analyses = Analysis.objects.filter(test__course=course)
    with run.owning():
        analyses.filter(is_linked=False).exclude(test__in=unlinked).update(is_linked=True)
        analyses.filter(test__in=unlinked).update(is_linked=False)


def _freeze(run: Run, item_ids: list[int]) -> None:
    """Questions that were answered elsewhere were never served here, but their predictions are now judged too."""
    for batch in batches(item_ids):
        unserved = Item.objects.filter(pk__in=batch, first_served_at=None)
        if unserved.exists():
            with taking_turns(), run.owning():
                unserved.update(first_served_at=timezone.now())


def _calibrated(items: list[Item], table: Responses) -> dict[Item, dict[str, Any]]:
    """Two fits: the blend has the prediction as its prior, and so must never be used to judge the prediction."""
    anchors = [column for column, item in enumerate(items) if _holds_the_origin(item)]
    predictions = Prior([item.predicted for item in items], [item.predicted_sd for item in items])
    blend = fit(table, prior=predictions, origin=Origin(anchors, [items[column].difficulty for column in anchors]))
    alone = fit(table, origin=Origin(anchors, np.array([items[column].measured for column in anchors])))
    estimates = np.column_stack([blend.b, blend.se_b, alone.b, alone.se_b]).round(DECIMALS).tolist()
    return {
        item: {
            **dict(zip(("difficulty", "difficulty_sd", "measured", "measured_sd"), estimate, strict=True)),
            "answers": answers,
            "difficulty_source": Item.Source.MEASURED if answers >= MEASURED_FROM else Item.Source.BLENDED,
        }
        for item, estimate, answers in zip(items, estimates, table.answer_counts.astype(int).tolist(), strict=True)
    }


def _holds_the_origin(item: Item) -> bool:
    """Not one that nearly all, or nearly none, got right: its estimate was mostly the prior's, and will move."""
    return item.answers >= MEASURED_FROM and item.measured_sd is not None and item.measured_sd < WIDEST_ANCHOR_SD


def _uncalibrated(item: Item) -> dict[str, Any]:
    return {
        "difficulty": item.predicted,
        "difficulty_sd": item.predicted_sd,
        "measured": None,
        "measured_sd": None,
        "answers": 0,
        "difficulty_source": Item.Source.PREDICTED,
    }


def _save(run: Run, changes: dict[Item, dict[str, Any]]) -> None:
    moved = [item for item, fields in changes.items() if any(getattr(item, name) != fields[name] for name in fields)]
    for batch in batches(moved, BATCH):
        with taking_turns(), run.owning():
            for item in batch:
                Item.objects.filter(pk=item.pk).update(**changes[item])


def _in_main_set(table: Responses) -> np.ndarray:
    """For each item, whether it is in the linked set that has the most answers."""
    sets = table.linked_sets()
    return sets == np.bincount(sets, table.answer_counts, minlength=1).argmax()
