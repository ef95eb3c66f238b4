"""Blackboard's Download Results, by user or by question and user. “Question ID 3” is only a place in an attempt."""

from collections import Counter

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import (
    Export,
    Response,
    all_headings,
    cells_of,
    name_by_text,
    numbered,
    on_varying,
    without_html,
)
from tables.columns import Columns

PARTS = ("Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score")
UNANSWERED = "<Unanswered>"


def _questions(columns: Columns) -> dict[str, dict[str, str]]:
    found = numbered(columns, {part: f"{part} #" for part in PARTS})
    found[""] = {part: part for part in PARTS if part in columns.by_heading}
    return {number: parts for number, parts in found.items() if {"Possible Points", "Auto Score"} <= parts.keys()}


def recognises(columns: Columns) -> bool:
    return bool(_questions(columns))


def read(columns: Columns) -> Export:
    questions, users = _questions(columns), cells_of(columns, "Username")
    is_long = "" in questions
    tables = {number: cells_of(columns, *map(parts.get, PARTS)) for number, parts in questions.items()}
    attempts: Counter[tuple[object, str]] = Counter()
    asked, found = [], []
    for row, user in enumerate(users):
        for number, table in tables.items():
            label, stem, answer, possible, automatic, manual = table[row]
            if not (stem or possible):
                continue
            place = number or label.rpartition(" ")[2]
            attempts[user, place] += 1
            asked.append(((user, attempts[user, place]) if is_long else row, place, stem))
            answer = "" if answer == UNANSWERED else without_html(answer)
            found.append(Response(row, "", points_in(manual or automatic), points_in(possible), answer))
    names = name_by_text(asked)
    responses = [response._replace(question=name) for name, response in zip(names, found, strict=True)]
    wordings = {name: Wording(without_html(stem)) for name, (_, _, stem) in zip(names, asked, strict=True)}
    return Export(
        "Blackboard", responses, all_headings(questions), wordings, is_long=is_long, notes=on_varying(names, asked)
    )
