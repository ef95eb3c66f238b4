"""From the database's responses to the tables that an item analysis and a calibration take."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from django.db.models import Avg

from analytics.items.table import NO_OPTION, Item, ResponseTable, make_rows
from analytics.models import UploadedPerson
from analytics.responses.collecting import IN_TABLES, OUTCOMES, SCORES
from jobs.batching import batches
from psychometrics import Responses
from questions.bank.proofreading import plain_text
from questions.models import Question, Rating, Version

LEFT_OUT = -1


def as_table(
    responses: np.ndarray, versions: Sequence[Version], accepted: Mapping[int, Collection[int]] | None = None
) -> tuple[ResponseTable, np.ndarray]:
    """With a column for each version, and each person's learner id. Responses to other items are dropped.

    `accepted` gives the ids of the right options of any item that has been re-marked.
    """
    columns = _positions(responses["item"], [version.item_id for version in versions])
    items, option_ids = bank_items(versions, accepted or {}), [version.option_ids for version in versions]
    return in_columns(responses, columns, items, option_ids, versions[0].question.course_id if versions else None)


def in_columns(
    responses: np.ndarray,
    columns: np.ndarray,
    items: Sequence[Item],
    option_ids: Sequence[Sequence[int]],
    course_id: int | None,
) -> tuple[ResponseTable, np.ndarray]:
    """`columns` has each response's position among the `items`."""
    outcomes = np.array([IN_TABLES.get(outcome, LEFT_OUT) for outcome in OUTCOMES])[responses["outcome"]]
    kept = np.flatnonzero((columns != LEFT_OUT) & (outcomes != LEFT_OUT))
    # Oldest first, as a proficiency rests on a learner's latest responses.
    kept = kept[np.argsort(responses["at"][kept], kind="stable")]
    learners, persons = np.unique(responses["learner"][kept], return_inverse=True)
    rows = make_rows(
        persons,
        columns[kept],
        outcomes[kept],
        option=_option_positions(option_ids, columns[kept], responses["option"][kept]),
        seconds=responses["seconds"][kept],
        proficiency=responses["proficiency"][kept],
    )
    groups = _groups(learners, course_id, responses["upload"][kept]) if len(kept) else []
    return ResponseTable(items, len(learners), rows, groups), learners


def for_fitting(scored: np.ndarray) -> tuple[Responses, np.ndarray, np.ndarray]:
    """The table, each column's item id, and each response's column."""
    item_ids, columns = np.unique(scored["item"], return_inverse=True)
    learner_ids, rows = np.unique(scored["learner"], return_inverse=True)
    table = Responses.from_long(rows, columns, SCORES[scored["outcome"]], (len(learner_ids), len(item_ids)))
    return table, item_ids, columns


def _positions(ids: np.ndarray, wanted: Sequence[int]) -> np.ndarray:
    position = np.full(max(ids.max(initial=0), *wanted, 0) + 1, LEFT_OUT, dtype=np.int32)
    position[list(wanted)] = np.arange(len(wanted))
    return position[ids]


def _option_positions(option_ids: Sequence[Sequence[int]], columns: np.ndarray, ids: np.ndarray) -> np.ndarray:
    highest = max([int(ids.max(initial=0)), *(max(own, default=0) for own in option_ids)])
    # One column more than any id needs, which is where NO_OPTION points.
    position = np.full((len(option_ids), highest + 2), NO_OPTION)
    for column, own in enumerate(option_ids):
        position[column, list(own)] = range(len(own))
    return position[columns, ids]


def bank_items(versions: Sequence[Version], accepted: Mapping[int, Collection[int]]) -> list[Item]:
    concepts: dict[int, str | None] = {}
    ratings: dict[int, float] = {}
    for batch in batches([version.item_id for version in versions]):
        concepts.update(Question.objects.filter(items__in=batch).values_list("items", "concept__name"))
        own = Rating.objects.filter(item__in=batch, kind=Rating.Kind.AUTHOR)
        ratings.update(own.values("item").annotate(mean=Avg("value")).values_list("item", "mean"))
    return [
        Item(
            name=str(number),
            concept=concepts[version.item_id] or "",
            options=plain_text(version)[1],
            keys=_keys(version, accepted.get(version.item_id, [version.key])),
            rating=ratings.get(version.item_id),
        )
        for number, version in enumerate(versions, 1)
    ]


def _keys(version: Version, right: Collection[int]) -> list[int]:
    return [position for position, option in enumerate(version.option_ids) if option in right]


def _groups(learners: np.ndarray, course_id: int | None, uploads: np.ndarray) -> list[str]:
    """As the responses' own upload has them. Otherwise, the newest table of persons that gives a learner a group."""
    persons = UploadedPerson.objects.filter(upload__course=course_id, upload__is_ready=True).exclude(group="")
    if uploads.min() == uploads.max() > 0:
        persons = persons.filter(upload=int(uploads[0]))
    group = dict(persons.order_by("upload").values_list("learner", "group"))
    return [group.get(learner, "") for learner in learners.tolist()] if group else []
