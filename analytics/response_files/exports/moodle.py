"""The Grades and Responses reports of a Moodle quiz. In a finished attempt, a dash is a question left unanswered."""

import re
from functools import lru_cache

import numpy as np

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in, tidied
from analytics.response_files.exports.export import (
    Export,
    Response,
    all_headings,
    cells_of,
    name_by_text,
    numbered,
    on_varying,
)
from analytics.response_files.exports.marking import UNFINISHED
from config.phrases import counted
from tables.columns import Columns

PARTS = {
    "text": "(?:Question|Frage|Pregunta|Domanda|Vraag|Questão) #",
    "answer": "(?:Response|Antwort|Réponse|Respuesta|Risposta|Antwoord|Resposta) #",
    "key": "(?:Right answer|Richtige Antwort|Réponse correcte|Bonne réponse|Respuesta correcta|Risposta corretta"
    "|Juiste antwoord|Resposta certa|Resposta correta) #",
    "points": r"[^\W\d]{1,8}\.? # /\d+(?:[.,]\d+)?",
}
DASHES = {"-", "'-"}
UNFINISHED_STATES = {"In progress", "Never submitted", "Overdue", "Not started"}

_GRADE = re.compile(r"\D+/(\d+(?:[.,]\d+)?)")


def _questions(columns: Columns) -> dict[str, dict[str, str]]:
    return {number: parts for number, parts in numbered(columns, PARTS).items() if parts.keys() & {"points", "answer"}}


def _grade_heading(columns: Columns) -> str | None:
    return next(filter(_GRADE.fullmatch, columns.by_heading), None)


def recognises(columns: Columns) -> bool:
    parts = {part for own in _questions(columns).values() for part in own}
    return bool(parts & {"points", "key"} or (parts and _grade_heading(columns)))


def read(columns: Columns) -> Export:
    questions, left_out, grade = _questions(columns), _not_attempts(columns), _grade_heading(columns)
    parts = {part for own in questions.values() for part in own}
    tables = {number: cells_of(columns, *map(own.get, PARTS)) for number, own in questions.items()}
    asked, found, summaries = [], [], []
    for row in (row for row in range(len(columns.numbers)) if row not in left_out):
        for number, own in questions.items():
            text, answer, key, points = ("" if cell in DASHES else cell for cell in tables[number][row])
            # Options are listed in the order in which each attempt shuffled them.
            asked.append((row, number, (_in_any_order(text), _in_any_order(key))))
            summaries.append((text, key))
            answer, key = _one_line(answer), _one_line(key)
            if "points" in own:
                shown = answer if "answer" in own else None if points else ""
                worth = points_in(own["points"].rpartition("/")[2])
                found.append(Response(row, "", points_in(points or "0"), worth, shown, key))
            else:
                is_right = _choices_in(answer) == _choices_in(key)
                found.append(Response(row, "", is_right if key else None, 1, key if is_right else answer, key))
    names = name_by_text(asked)
    responses = [response._replace(question=name) for name, response in zip(names, found, strict=True)]
    wordings = {name: _wording(*summary) for name, summary in dict(zip(names, summaries, strict=True)).items()}
    headings = list(columns.by_heading)
    # The grade follows the state, the start, the end and the duration, in every language.
    started = headings[headings.index(grade) - 3] if grade and headings.index(grade) > 3 else None
    return Export(
        "Moodle",
        responses,
        {*all_headings(questions), grade or ""},
        wordings,
        left_out,
        started=started,
        is_marked=bool(parts & {"points", "key"}),
        totals=_totals(columns),
        notes=[*_notes(columns, responses, parts), *on_varying(names, asked)],
    )


def _totals(columns: Columns) -> dict[int, float]:
    if not (grade := _grade_heading(columns)) or not (possible := points_in(grade.rpartition("/")[2])):
        return {}
    grades = enumerate(map(points_in, columns.by_heading[grade].cells()))
    return {row: points / possible for row, points in grades if points is not None}


def _not_attempts(columns: Columns) -> dict[int, str]:
    """An unfinished attempt has a dash for its grade. A row of averages has a grade, but no times before it."""
    headings, grade, found = list(columns.by_heading), _grade_heading(columns), {}
    times = headings[headings.index(grade) - 3 : headings.index(grade)] if grade and headings.index(grade) > 3 else []
    has_times = any(tidied(value) for heading in times for value in columns.by_heading[heading].values)
    for row, (mark, state, status, *when) in enumerate(cells_of(columns, grade, "State", "Status", *times)):
        if mark in DASHES or {state, status} & UNFINISHED_STATES:
            found[row] = UNFINISHED
        elif has_times and row >= len(columns.numbers) - 2 and not any(map(tidied, when)):
            found[row] = "averages"
    return found


@lru_cache(maxsize=4096)
def _in_any_order(text: str) -> str:
    return " ".join(sorted(re.findall(r"[^\s:;]+", text)))


def _one_line(text: str) -> str:
    return " ".join(text.split()).replace(" ; ", "; ")


def _choices_in(answer: str) -> set[str | float]:
    """Several choices come in any order, and 2.50 is 2.5."""
    return {part if (value := points_in(part)) is None else value for part in answer.split("; ")}


def _wording(summary: str, key: str) -> Wording:
    """Moodle sums up a multiple-choice question as “stem: option; option”, sometimes with a line break before each."""
    if "\n: " in summary:
        stem, _, listed = summary.rpartition("\n: ")
        return Wording(_one_line(stem), [_one_line(option) for option in listed.split("\n; ")])
    summary = _one_line(summary)
    stem, colon, first = summary.partition("; ")[0].rpartition(": ")
    options = summary[len(stem) + len(colon) :].split("; ")
    return (
        Wording(stem.strip(), options) if first and len(options) > 1 and _one_line(key) in options else Wording(summary)
    )


def _notes(columns: Columns, responses: list[Response], parts: set[str]) -> list[str]:
    if "points" in parts:
        return ["A question is known by its place. If the quiz drew questions at random, use the Responses report."]
    if "key" not in parts:
        return []
    notes = ["An answer is right if it is the “Right answer”."]
    if (grade := _grade_heading(columns)) and responses:
        rows, right = [one.row for one in responses], [float(one.points or 0) for one in responses]
        present = np.unique(rows)
        ours = np.bincount(rows, right)[present] / np.bincount(rows)[present]
        grades = np.array([points_in(cell) for cell in columns.by_heading[grade].cells()], dtype=float)[present]
        if differing := int((np.abs(ours * (points_in(grade.rpartition("/")[2]) or 0) - grades) > 0.06).sum()):
            notes.append(
                f"Moodle’s grade differs from the share right in {counted(differing, 'attempt')}, so the quiz has"
                " weights, partial credit or other accepted answers. The Grades report has Moodle’s own marks."
            )
    return notes
