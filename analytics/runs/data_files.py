"""A run's responses as CSV files for R. They hold pseudonyms, and no one who has declined research."""

import codecs
import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from analytics.items import table
from analytics.models import AnalysisRun
from analytics.reporting.records import PREDICTORS
from analytics.reporting.report import Report
from analytics.runs import subjects
from tables.writing import Cell, write_table

MISSING = "NA"
# By the outcomes of a table.
CORRECT: dict[int, Cell] = {table.WRONG: 0, table.RIGHT: 1, table.SKIP: 0, table.INVALID: MISSING}
OUTCOMES = {table.WRONG: "wrong", table.RIGHT: "correct", table.SKIP: "SKIP", table.INVALID: "INVALID"}


class ResponseData:
    """People are looked up afresh, so that one who was erased or has declined since a run was kept is respected."""

    def __init__(self, run: AnalysisRun) -> None:
        self.analysis, self.report = run.analysis, Report(run.record)
        with run.responses.open("rb") as file, np.load(file) as stored:
            rows, learners, self_ratings = stored["rows"], stored["learners"].tolist(), stored["self_ratings"].tolist()
        members = self.analysis.course.members.values_list("pk", "pseudonym", "is_simulated")
        refusers = subjects.declined(self.analysis)
        known = {pk: (pseudonym, is_simulated) for pk, pseudonym, is_simulated in members if pk not in refusers}
        # In the order of the pseudonyms, since the order in which people joined could tell who they are.
        present = (place for place in np.unique(rows["person"]).tolist() if learners[place] in known)
        order = sorted(present, key=lambda place: known[learners[place]])
        self.people = [(learners[place], *known[learners[place]], self_ratings[place]) for place in order]
        renumbered = np.full(len(learners), -1)
        renumbered[order] = range(len(order))
        rows["person"] = renumbered[rows["person"]]
        kept = np.flatnonzero(rows["person"] >= 0)
        self.rows = rows.take(kept[np.argsort(rows["person"][kept] * np.int64(len(self.names)) + rows["item"][kept])])

    @cached_property
    def names(self) -> list[str]:
        """R would put an X before a name that starts with a digit."""
        return [re.sub(r"^(?=\d)", "q", name) for name in self.report.items["order"]]

    def as_csv(self, name: str) -> bytes:
        return {"wide": self._wide, "long": self._long, "persons": self._persons, "questions": self._questions}[name]()

    def _wide(self) -> bytes:
        outcomes = np.full((len(self.people), len(self.names)), table.INVALID, dtype=np.int8)
        outcomes[self.rows["person"], self.rows["item"]] = self.rows["outcome"]
        cells = _written([CORRECT[outcome]] for outcome in sorted(CORRECT))
        rows = zip(self._pseudonyms, outcomes, strict=True)
        return _joined(["person", *self.names], ([person, *cells[row].tolist()] for person, row in rows))

    def _long(self) -> bytes:
        rows = self.rows
        options = range(table.NO_OPTION, rows["option"].max(initial=0) + 1)
        seconds, which_seconds = np.unique(rows["seconds"].round(3), return_inverse=True)
        columns = [
            self._pseudonyms[rows["person"]],
            _written([name] for name in self.names)[rows["item"]],
            _written([CORRECT[outcome], OUTCOMES[outcome]] for outcome in sorted(OUTCOMES))[rows["outcome"]],
            _written([option + 1 or MISSING] for option in options)[rows["option"] - table.NO_OPTION],
            _written([MISSING if math.isnan(value) else value] for value in seconds.tolist())[which_seconds],
        ]
        header = ["person", "item", "correct", "outcome", "option", "seconds"]
        return _joined(header, zip(*(column.tolist() for column in columns), strict=True))

    @cached_property
    def _pseudonyms(self) -> np.ndarray:
        return _written([person[1]] for person in self.people)

    def _persons(self) -> bytes:
        grades = {pk: grade for pk, (_, grade) in subjects.closing_answers(self.analysis).items()}
        groups = dict(subjects.uploaded_persons(self.analysis).exclude(group="").values_list("learner", "group"))
        rows = (
            [pseudonym, self_rating, grades.get(pk), groups.get(pk), is_simulated]
            for pk, pseudonym, is_simulated, self_rating in self.people
        )
        return _csv(["person", "self_rating", "grade", "group", "simulated"], map(_for_r, rows))

    def _questions(self) -> bytes:
        rows = (
            [
                name,
                *(question.about[field] for field in ("external_id", "stem", "concept", "creator", "valid")),
                " ".join(str(at) for at, option in enumerate(question.item["options"], 1) if option["is_key"]),
                question.about["predicted_level"],
                *map(question.about["predictions"].get, PREDICTORS),
            ]
            for name, question in zip(self.names, self.report.analysed, strict=True)
        )
        header = ["item", "id", "stem", "concept", "creator", "valid", "key", "predicted_level", *PREDICTORS]
        return _csv(header, map(_for_r, rows))


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Some versions of R take a byte order mark for part of the first column's name."""
    return write_table(header, rows, "csv").removeprefix(codecs.BOM_UTF8)


def _written(parts: Iterable[Sequence[Cell]]) -> np.ndarray:
    """Parts of rows, as CSV. A million responses have few distinct parts, and joining is far quicker than writing."""
    return np.array(_csv([], parts).decode().splitlines()[1:], dtype=object)


def _joined(header: Sequence[str], rows: Iterable[Iterable[str]]) -> bytes:
    return _csv(header, []) + "\r\n".join([*map(",".join, rows), ""]).encode()


def _for_r(row: Sequence[Cell]) -> list[Cell]:
    return [str(cell).upper() if isinstance(cell, bool) else MISSING if cell in (None, "") else cell for cell in row]
