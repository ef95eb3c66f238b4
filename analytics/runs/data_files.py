"""A run's responses as CSV files for R. They hold pseudonyms, and no one who has declined research."""

import codecs
import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from analytics.items import table
from analytics.items.statistics.json_values import plain
from analytics.models import AnalysisRun
from analytics.reporting.records import PREDICTORS
from analytics.reporting.report import Report
from analytics.runs import subjects
from analytics.runs.circumstances import look_up
from psychometrics.group_settings import LEVELS
from psychometrics.trait_groups import NONE
from tables.writing import Cell, write_table

MISSING = "NA"
# By the outcomes of a table.
CORRECT: dict[int, Cell] = {table.WRONG: 0, table.RIGHT: 1, table.SKIP: 0, table.INVALID: MISSING}
OUTCOMES = {table.WRONG: "wrong", table.RIGHT: "correct", table.SKIP: "SKIP", table.INVALID: "INVALID"}
UNKNOWN_OF_ROWS = {"attempts": 0, "times": np.nan, "trait_groups": NONE}


class ResponseData:
    """People are looked up afresh, so that one who was erased or has declined since a run was kept is respected."""

    def __init__(self, run: AnalysisRun) -> None:
        self.analysis, self.report = run.analysis, Report(run.record)
        with run.responses.open("rb") as file, np.load(file) as stored:
            rows, learners, self_ratings = stored["rows"], stored["learners"].tolist(), stored["self_ratings"].tolist()
            # Runs of the first release have none of these.
            by_person = {
                name: stored.get(name, np.full(len(learners), np.nan)) for name in ("ability", "ability_sd", "lz")
            }
            by_row = {name: stored.get(name, np.full(len(rows), unknown)) for name, unknown in UNKNOWN_OF_ROWS.items()}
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
        kept = kept[np.argsort(rows["person"][kept] * np.int64(len(self.names)) + rows["item"][kept])]
        self.rows = rows.take(kept)
        self.by_row = {name: values[kept] for name, values in by_row.items()}
        self.by_person = {name: values[order] for name, values in by_person.items()}

    @cached_property
    def names(self) -> list[str]:
        return list(map(_name_for_r, self.report.items["order"]))

    def as_csv(self, name: str) -> bytes:
        files = {
            "wide": self._wide,
            "long": self._long,
            "persons": self._persons,
            "questions": self._questions,
            "ratings": self._ratings,
        }
        return files[name]()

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
            self._option_texts(),
            np.array([*LEVELS, MISSING], dtype=object)[self.by_row["trait_groups"]],
            self._circumstances(),
        ]
        header = ["person", "item", "correct", "outcome", "option", "seconds"]
        header += ["option_text", "trait_group", "position", "answered_at", "invalid_reason"]
        return _joined(header, zip(*(column.tolist() for column in columns), strict=True))

    def _option_texts(self) -> np.ndarray:
        by_item = [
            [one["label"] for one in question.item["options"] if one["kind"] == "option"]
            for question in self.report.analysed
        ]
        starts = np.cumsum([0, *map(len, by_item)])
        # The last is where a response without an option points.
        texts = _written([_on_one_line(text) or MISSING] for text in chain(*by_item, [""]))
        return texts[
            np.where(self.rows["option"] == table.NO_OPTION, -1, starts[self.rows["item"]] + self.rows["option"])
        ]

    def _circumstances(self) -> np.ndarray:
        items = np.array([question.about.get("item", 0) for question in self.report.analysed], dtype=int)
        found = look_up(self.analysis, self.by_row["attempts"], items[self.rows["item"]].tolist(), self.by_row["times"])
        distinct = {reason: _on_one_line(reason) or MISSING for _, _, reason in found}
        reasons = dict(zip(distinct, _written([text] for text in distinct.values()), strict=True))
        cells = [
            f"{place or MISSING},{at.isoformat(timespec='seconds') if at else MISSING},{reasons[reason]}"
            for place, at, reason in found
        ]
        return np.array(cells, dtype=object)

    @cached_property
    def _pseudonyms(self) -> np.ndarray:
        return _written([person[1]] for person in self.people)

    def _persons(self) -> bytes:
        grades = {pk: grade for pk, (_, grade) in subjects.closing_answers(self.analysis).items()}
        groups, backgrounds = (
            subjects.groups(self.analysis, self.report.settings.group_by),
            subjects.backgrounds(self.analysis),
        )
        estimates = zip(*map(plain, self.by_person.values()), self._usual_trait_groups(), strict=True)
        rows = (
            [pseudonym, self_rating, grades.get(pk), groups.get(pk), is_simulated, *own]
            + [values.get(pk) for values in backgrounds.values()]
            for (pk, pseudonym, is_simulated, self_rating), own in zip(self.people, estimates, strict=True)
        )
        header = ["person", "self_rating", "grade", "group", "simulated", *self.by_person, "trait_group"]
        return _csv([*header, *(f"background_{name}" for name in backgrounds)], map(_for_r, rows))

    def _usual_trait_groups(self) -> list[str]:
        """Thirds by ability are drawn for each question, so a learner near a boundary is in two."""
        counts, is_grouped = np.zeros((len(self.people), len(LEVELS))), self.by_row["trait_groups"] != NONE
        np.add.at(counts, (self.rows["person"][is_grouped], self.by_row["trait_groups"][is_grouped]), 1)
        return [LEVELS[own.argmax()] if own.any() else "" for own in counts]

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

    def _ratings(self) -> bytes:
        rows: Iterable[list[Cell]] = (
            [_name_for_r(name), expert, rating]
            for name, question in self.report.questions.items()
            for expert, rating in sorted(question.about["ratings"].items())
        )
        return _csv(["item", "expert", "rating"], rows)


def _name_for_r(name: str) -> str:
    """R would put an X before a name that starts with a digit."""
    return re.sub(r"^(?=\d)", "q", name)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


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
