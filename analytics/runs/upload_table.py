"""An upload's responses and questions, as an analysis run takes them."""

import numpy as np

from analytics.items.table import Item, ResponseTable
from analytics.models import Analysis, Upload, UploadedQuestion
from analytics.reporting.records import QuestionRecord
from analytics.responses.tabulating import bank_items, in_columns
from analytics.runs import snapshots


def tabulate_upload(
    analysis: Analysis, upload: Upload, responses: np.ndarray
) -> tuple[ResponseTable, np.ndarray, list[QuestionRecord]]:
    """The table, each person's learner id, and the questions. What the bank knows of one comes before the file."""
    columns, in_bank = upload.columns(), snapshots.take(analysis, set())
    known = {one.record["name"]: one.record for one in in_bank}
    banked = dict(zip(known, bank_items([one.version for one in in_bank], {}), strict=True))
    records = [known.get(column.name) or _record(column) for column in columns]
    items = []
    for column, record in zip(columns, records, strict=True):
        record["is_void"] = column.is_void
        options = column.options or (banked[column.name].options if column.version else [])
        items.append(Item(column.name, record["concept"], options, column.right, record["predictions"].get("author")))
    ids = np.array([column.item_id for column in columns])
    order = np.argsort(ids)
    positions = order[np.searchsorted(ids[order], responses["item"])]
    table, learners = in_columns(responses, positions, items, [one.option_ids for one in columns], upload.course_id)
    return table, learners, records


def _record(column: UploadedQuestion) -> QuestionRecord:
    return QuestionRecord(
        name=column.name,
        stem=column.stem[: snapshots.LONGEST_STEM],
        is_void=column.is_void,
        concept=column.concept,
        external_id="",
        creator="",
        valid=None,
        predicted_level=None,
        predicted_sd=None,
        predictions={"author": column.rating} if column.rating else {},
        ratings={},
        item=column.item_id,
    )
