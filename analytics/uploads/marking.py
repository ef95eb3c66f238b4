"""Each person's mark in an upload, and re-marking one of its questions."""

from typing import NamedTuple

import numpy as np
from django.db import transaction

from accounts.courses import audit
from accounts.models import Membership
from analytics.items.table import NO_OPTION, RIGHT
from analytics.models import Upload, UploadedQuestion
from analytics.responses import uploaded
from analytics.runs import refreshing
from questions.bank.proofreading import plain_text


class Mark(NamedTuple):
    person: str
    right: int
    out_of: int
    percent: float | None


def marks(upload: Upload) -> list[Mark]:
    """In the order of the file. Each question that a person saw counts as one."""
    names = [_name(person.learner) for person in upload.persons.select_related("learner__user")]
    counts = zip(*_counts(upload).tolist(), strict=True)
    return [
        Mark(name, right, seen, round(100 * right / seen, 1) if seen else None)
        for name, (right, seen) in zip(names, counts, strict=True)
    ]


def _name(learner: Membership) -> str:
    return str(learner) if learner.user else learner.label or learner.pseudonym


def _counts(upload: Upload) -> np.ndarray:
    """How many each person got right, and how many they saw."""
    columns, persons = upload.columns(), upload.persons.count()
    rows = uploaded.as_marked(upload, columns)[0]
    rows = rows[~np.array([column.is_void for column in columns])[rows["item"]]]
    return np.array([np.bincount(own["person"], minlength=persons) for own in (rows[rows["outcome"] == RIGHT], rows)])


def question_named(upload: Upload, name: str) -> UploadedQuestion | None:
    return next((column for column in upload.questions.select_related("version") if column.name == name), None)


def options_of(column: UploadedQuestion) -> list[tuple[str, int]]:
    """Each option and how many chose it, or none if the file did not say what was chosen."""
    rows = uploaded.as_marked(column.upload, [])[0]
    chosen = rows["option"][(rows["item"] == column.position) & (rows["option"] != NO_OPTION)]
    texts = column.options or (plain_text(column.version)[1] if column.version else [])
    return list(zip(texts, np.bincount(chosen, minlength=len(texts)).tolist(), strict=True)) if len(chosen) else []


def remark(member: Membership, column: UploadedQuestion, accepted: list[int], is_void: bool) -> int:
    """How many persons' marks it changes. With its first keys, a question has the file's own marks again."""
    upload = column.upload
    before = _counts(upload)
    column.accepted, column.is_void = None if accepted == column.first_keys else accepted, is_void
    with transaction.atomic():
        upload.questions.filter(pk=column.pk).update(accepted=column.accepted, is_void=is_void)
        audit(member, f"Re-marked question {column.name} of “{upload}”")
        refreshing.request_upload_refresh(upload.pk)
    return int((_counts(upload) != before).any(axis=0).sum())
