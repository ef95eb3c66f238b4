"""A course's responses as arrays, for statistics."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import BigIntegerField, Case, F, QuerySet, Value, When
from numpy.typing import ArrayLike

from accounts.models import Course
from analytics.items import table
from analytics.models import Upload
from analytics.responses import uploaded
from assessments.marking.api import STATISTIC, Outcome, Rule, rules
from assessments.models import Attempt, Response, Slot, Turn
from assessments.practice.history import DID_NOT_KNOW, first_in_practice

OUTCOMES = list(Outcome)
# By an outcome's position above: 1, 0, or NaN for one that statistics leave out.
SCORES = np.array([STATISTIC.get(outcome, np.nan) for outcome in OUTCOMES])
# The outcomes that a table of responses can hold.
IN_TABLES = {
    Outcome.WRONG: table.WRONG,
    Outcome.CORRECT: table.RIGHT,
    Outcome.SKIPPED: table.SKIP,
    Outcome.INVALID: table.INVALID,
}

RESPONSE = np.dtype(
    [
        *((name, "i8") for name in ("learner", "item", "test", "attempt", "slot", "upload")),  # ids, or 0
        ("outcome", "i1"),  # a position in `OUTCOMES`
        ("option", "i2"),  # the option's id
        ("seconds", "f8"),
        ("proficiency", "f4"),  # an upload's own, on 1 to 5
        ("at", "f8"),  # Unix time
    ]
)

# A slot and what was chosen in it travel as one number, since every column fetched costs as much again.
CHOICES = 2**16
MOST_IN_A_QUERY = 900
WITHOUT_AN_OPTION = {CHOICES - 1: Response.Kind.SKIP, CHOICES - 2: Response.Kind.INVALID}


def make_responses(learner: ArrayLike, **known: ArrayLike) -> np.ndarray:
    """An array of `RESPONSE`. The fields that are not given read as unknown."""
    responses = np.zeros(np.size(learner), RESPONSE)
    unknown = {"option": table.NO_OPTION, "seconds": np.nan, "proficiency": np.nan}
    for field, values in {"learner": learner, **unknown, **known}.items():
        responses[field] = values
    return responses


def first_responses(course: Course, items: Collection[int] | None = None) -> np.ndarray:
    """Each learner's first response to each item, or to each of `items`, sorted by learner and item.

    A later response says more about the learner's memory than about the item.
    """
    wanted = list(items) if items is not None and len(items) <= MOST_IN_A_QUERY else None
    responses = _joined([source(course, wanted) for source in SOURCES])
    if items is not None:
        responses = responses.take(np.flatnonzero(np.isin(responses["item"], list(items))))
    pairs = responses["learner"] * (responses["item"].max(initial=0) + 1) + responses["item"]
    order = np.lexsort((responses["attempt"], responses["at"], pairs))
    return responses.take(order[np.diff(pairs[order], prepend=-1) != 0])


def upload_responses(upload: Upload, *, pooled: bool = False) -> np.ndarray:
    """`pooled` with others' responses, they are only to the bank's questions, and have options only as it has them."""
    columns = upload.columns()
    rows, times = uploaded.as_marked(upload, columns)
    widest = max(len(column.option_ids) for column in columns)
    # One column more than any question has options, which is where NO_OPTION points.
    option_ids = np.full((len(columns), widest + 1), table.NO_OPTION)
    for column in columns:
        if column.is_as_in_bank or not pooled:
            option_ids[column.position, : len(column.option_ids)] = column.option_ids
    if pooled and not all(in_bank := [bool(column.version) for column in columns]):
        rows, times = (part[np.array(in_bank)[rows["item"]]] for part in (rows, times))
    outcomes = np.array([OUTCOMES.index(outcome) for outcome in sorted(IN_TABLES, key=IN_TABLES.__getitem__)])
    is_void = np.array([column.is_void for column in columns])[rows["item"]]
    return make_responses(
        learner=np.array(upload.persons.values_list("learner", flat=True))[rows["person"]],
        item=np.array([column.item_id for column in columns])[rows["item"]],
        upload=upload.pk,
        outcome=np.where(is_void, OUTCOMES.index(Outcome.VOID), outcomes[rows["outcome"]]),
        option=option_ids[rows["item"], rows["option"]],
        seconds=rows["seconds"],
        proficiency=rows["proficiency"],
        at=np.where(np.isnan(times), upload.created_at.timestamp(), times),
    )


def fetch(rows: QuerySet[Any, Any], dtype: np.dtype | str) -> np.ndarray:
    """A `values_list` of numbers as records, without the objects that Django would make of each row."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        return np.fromiter(cursor.cursor, dtype)


def _joined(parts: list[np.ndarray]) -> np.ndarray:
    # As bytes, because NumPy copies records field by field, which is several times slower.
    return np.concatenate([part.view(np.uint8) for part in (make_responses([]), *parts)]).view(RESPONSE)


def _from_tests(course: Course, items: list[int] | None) -> np.ndarray:
    slots = Slot.objects.filter(test__course=course)
    slots = slots if items is None else slots.filter(version__item__in=items)
    finished = Attempt.objects.filter(test__in=slots.values("test"), closed_at__isnull=False)
    codes = (When(kind=kind, then=Value(code)) for code, kind in WITHOUT_AN_OPTION.items())
    choice = F("slot") * CHOICES + Case(*codes, default=F("option"), output_field=BigIntegerField())
    answers = Response.objects.filter(attempt__in=finished.values("pk")).exclude(kind="").annotate(choice=choice)
    answers = answers if items is None else answers.filter(slot__version__item__in=items)
    attempt, choices, seconds = _fields(fetch(answers.values_list("attempt", "choice", "seconds"), "i8,i8,f8"))
    if not len(attempt):
        return make_responses([])
    # Read second, so that an attempt that finishes meanwhile is known here too.
    known = finished.order_by("pk").values_list("pk", "learner", "started_at")
    attempts, learners, starts = _fields(np.fromiter(((*ids, at.timestamp()) for *ids, at in known), "i8,i8,f8"))
    row = np.searchsorted(attempts, attempt)
    marking = rules(slots)
    distinct, which = np.unique(choices, return_inverse=True)
    meanings = np.array([_meaning(choice // CHOICES, choice % CHOICES, marking) for choice in distinct.tolist()])
    return make_responses(
        learners[row],
        attempt=attempt,
        at=starts[row],
        seconds=np.where(seconds > 0, seconds, np.nan),
        **{field: values[which] for field, values in zip(_MEANING, meanings.T, strict=True)},
    )


_MEANING = ("slot", "test", "item", "outcome", "option")


def _meaning(slot: int, choice: int, marking: dict[int, Rule]) -> tuple[int, ...]:
    rule, kind = marking[slot], WITHOUT_AN_OPTION.get(choice, Response.Kind.OPTION)
    option = choice if kind == Response.Kind.OPTION else table.NO_OPTION
    return slot, rule.test_id, rule.item_id, OUTCOMES.index(rule.outcome(kind, option)), option


def _fields(records: np.ndarray) -> list[np.ndarray]:
    return [records[name] for name in records.dtype.names or ()]


def _from_uploads(course: Course, items: list[int] | None) -> np.ndarray:
    uploads = course.response_uploads.filter(is_ready=True, joins_calibration=True).order_by("pk")
    uploads = uploads if items is None else uploads.filter(questions__version__item__in=items).distinct()
    return _joined([upload_responses(upload, pooled=True) for upload in uploads])


def _from_practice(course: Course, items: list[int] | None) -> np.ndarray:
    turns = Turn.objects.filter(learner__course=course)
    answers = first_in_practice(course, turns if items is None else turns.filter(version__item__in=items))
    is_skip = answers["option"] == DID_NOT_KNOW
    right, skipped, wrong = map(OUTCOMES.index, (Outcome.CORRECT, Outcome.SKIPPED, Outcome.WRONG))
    return make_responses(
        **{field: answers[field] for field in ("learner", "item", "seconds", "at")},
        outcome=np.select([answers["correct"] == 1, is_skip], [right, skipped], wrong),
        option=np.where(is_skip, table.NO_OPTION, answers["option"]),
    )


# Each gives at least the responses to the items asked for.
SOURCES: list[Callable[[Course, list[int] | None], np.ndarray]] = [_from_tests, _from_uploads, _from_practice]
