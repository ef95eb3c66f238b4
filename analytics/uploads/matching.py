"""What an upload's files come to in this course. The preview shows it, and the import saves it."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from accounts.models import Course, Role
from analytics.items.table import INVALID, NO_OPTION, RIGHT, Item, ResponseTable
from analytics.models import UploadedQuestion
from analytics.response_files.answers import Answers, Usage
from analytics.response_files.keys import Key
from analytics.response_files.layout import UnclearError
from analytics.response_files.names import some
from analytics.response_files.persons import (
    Persons,
    group_heading,
    read_backgrounds,
    read_persons,
    without_other_grades,
)
from analytics.response_files.reading import read_answers
from analytics.response_files.scoring import score, with_keys
from analytics.response_files.wide import with_seconds
from analytics.uploads import linking, options
from analytics.uploads.choices import Choices
from analytics.uploads.files import Files
from config.errors import InputError
from questions.models import Version
from tables.columns import Columns


class LeftOut(NamedTuple):
    question: str
    why: str
    responses: int


@dataclass(frozen=True, eq=False)
class Matched:
    names: list[str]  # of the questions, in the file
    columns: list[UploadedQuestion]  # not saved
    ids: list[str]  # of the persons, in the file
    persons: Persons
    backgrounds: list[dict[str, str]]
    known: list[int | None]  # for each person, the learner who already has that id in this course
    rows: np.ndarray  # of `table.ROW`, with `option` a position in its column's options
    times: np.ndarray
    left_out: list[LeftOut]
    notes: list[str]
    usage: Usage

    @property
    def mean(self) -> float:
        return float((self.rows["outcome"] == RIGHT).sum() / max(1, (self.rows["outcome"] != INVALID).sum()))

    def shares_correct(self) -> list[float | None]:
        item, outcome = self.rows["item"], self.rows["outcome"]
        right, answers = (np.bincount(item, are, len(self.names)) for are in (outcome == RIGHT, outcome != INVALID))
        return [float(part / whole) if whole else None for part, whole in zip(right, answers, strict=True)]

    @property
    def digests(self) -> list[str]:
        """The same for the same responses, in whatever layout. Stored ones have either order of the questions."""
        in_bank = [column.version.question_id if column.version else 0 for column in self.columns]
        persons, names = np.argsort(np.argsort(self.ids, kind="stable")), repr((sorted(self.ids), sorted(self.names)))
        found = []
        for order in (np.argsort(self.names, kind="stable"), np.argsort(in_bank, kind="stable")):
            cells = persons[self.rows["person"]] * len(order) + np.argsort(order)[self.rows["item"]]
            found.append(hashlib.sha256(names.encode() + np.sort(cells * 4 + self.rows["outcome"]).tobytes()))
        return [digest.hexdigest() for digest in found]


def match_upload(files: Files, choices: Choices, course: Course | None) -> Matched:
    """Without a `course`, nothing is matched to its bank or its people: a researcher must not learn who they are."""
    responses, others = files.responses(choices.sheet), files.others
    are_choices = "key" in others or {"scores": False, "options": True}.get(choices.cells)
    answers = read_answers(responses, choices.layout(has_persons="persons" in others), are_choices=are_choices)
    if "seconds" in others:
        answers = with_seconds(answers, others["seconds"])
    counts = dict(zip(answers.items, np.bincount(answers.rows["item"], minlength=len(answers.items)), strict=True))

    known = _learners(course, answers.persons) if course else [None] * len(answers.persons)
    versions, how = linking.link(course, answers, choices.questions, known) if course else ({}, [])
    if not answers.usage.tool:
        _check_meaning(responses, answers, versions.values(), are_choices)
    why: dict[str, str] = {}
    answers, table, spelling = _marked(answers.noting(*how), versions, others.get("key"), why)
    columns = _columns(answers, table, versions, spelling)

    about = others.get("persons") or without_other_grades(answers.about)
    persons = read_persons(about, answers.persons, group_heading(about, choices.group))
    tables = [answers.about, *filter(None, [others.get("persons")])]
    backgrounds = [read_backgrounds(one, answers.persons) for one in tables]
    present, table.rows["person"] = np.unique(table.rows["person"], return_inverse=True)
    return Matched(
        names=answers.items,
        columns=columns,
        ids=[answers.persons[person] for person in present],
        persons=persons._replace(found=[persons.found[person] for person in present]),
        backgrounds=[backgrounds[0][person] | backgrounds[-1][person] for person in present],
        known=[known[person] for person in present],
        rows=table.rows,
        times=answers.times,
        left_out=[LeftOut(name, cause, int(counts[name])) for name, cause in why.items()],
        notes=[*answers.notes, *_on_options(columns, spelling)],
        usage=answers.usage,
    )


def _check_meaning(columns: Columns, answers: Answers, versions: Collection[Version], are_choices: bool | None) -> None:
    if (
        are_choices is None
        and answers.choices is None
        and versions
        and all(version.is_true_false for version in versions)
    ):
        written = {value.casefold() for column in columns.by_heading.values() for value in column.values}
        if written & {"true", "t"}:
            raise UnclearError(
                f"{answers.place}: these are true-or-false questions, so TRUE could be the answer given, or mean that"
                " it was right. Say below which it is."
            )


def _marked(
    answers: Answers, versions: Mapping[str, Version], key_file: Columns | None, why: dict[str, str]
) -> tuple[Answers, ResponseTable, str]:
    """By the file of keys, else by the file itself, else by the bank; and how options are spelt. Adds to `why`."""
    keys: dict[str, Key] = {}
    if key_file:
        names, (answers, keys) = answers.items, with_keys(answers, key_file)
        why |= dict.fromkeys(sorted(set(names) - set(answers.items)), "The file of keys has no key for it.")
    unmarked = [name for name in answers.unmarked() if name not in keys]
    by_bank = {name: versions[name] for name in unmarked if name in versions}
    why |= {
        name: "It is not marked, and neither a file nor the bank has its key."
        for name in unmarked
        if name not in by_bank
    }
    written = options.written(answers)
    linked = [name for name in answers.items if name in versions and written[name]]
    labels = [written[name] for name in linked]
    spelling = options.spelling_of(answers.place, [versions[name] for name in linked], labels, must_know=bool(by_bank))
    keys |= {name: Key(options.SPELLINGS[spelling](version)[version.answer]) for name, version in by_bank.items()}
    while True:
        if why.keys() & set(answers.items):
            answers = answers.only_items([name for name in answers.items if name not in why])
        if not len(answers.rows):
            raise UnclearError(_unusable(answers, why))
        table, notes = score(answers, {name: key for name, key in keys.items() if name not in why})
        odd = [one for one in table.items if one.name in by_bank and not _places(one, by_bank[one.name], spelling)]
        if not odd:
            marked_by = [f"Marked by the bank’s keys: {some(name for name in by_bank if name not in why)}."]
            return replace(answers, notes=[*notes, *marked_by * bool(by_bank.keys() - why)]), table, spelling
        why |= {item.name: f"Its choices are not all among its options: {some(item.options)}." for item in odd}


def _unusable(answers: Answers, why: Mapping[str, str]) -> str:
    name, cause = next(iter(why.items()), ("", ""))
    advice = "Upload it again with a file of keys, or say below which row has the key or which test this was."
    if answers.usage.tool:
        advice = f"Download it from {answers.usage.tool} with the right answers or the marks, or add a file of keys."
    return f"{answers.place}: none of its responses can be marked. {some([name])}: {cause} {advice}"


def _places(item: Item, version: Version, spelling: str) -> list[int]:
    """Where the file's options stand in the bank's, if they are all among them."""
    places = [at for at in options.positions(spelling, version, item.options) if at is not None]
    return places if len(set(places)) == len(item.options) else []


def _columns(
    answers: Answers, table: ResponseTable, versions: Mapping[str, Version], spelling: str
) -> list[UploadedQuestion]:
    """Where a question's options are the bank's, the table's rows are renumbered to the bank's order."""
    stems, columns = linking.stems_of(answers), []
    are_ids = not any(map(linking.is_sentence, answers.items))
    # One column more than any question has options, which is where NO_OPTION points.
    grid = np.full((len(table.items), max(len(item.options) for item in table.items) + 1), NO_OPTION)
    for position, item in enumerate(table.items):
        version = versions.get(item.name)
        places = _places(item, version, spelling) if version else []
        keys = sorted(places[key] for key in item.keys) if places else []
        # Where a letter's key is not the bank's, the paper may have had its options in another order.
        if version and spelling != options.AS_TEXT and keys != [version.answer] * (version.answer in places):
            places = []
        grid[position, : len(item.options)] = places or range(len(item.options))
        columns.append(
            UploadedQuestion(
                position=position,
                version=version,
                own_id=item.name if are_ids else "",
                stem=stems[item.name],
                concept=item.concept[:200],
                rating=item.rating,
                options=[] if places else list(item.options),
                keys=keys or None if places or not item.options else list(item.keys),
            )
        )
    table.rows["option"] = grid[table.rows["item"], table.rows["option"]]
    return columns


def _on_options(columns: list[UploadedQuestion], spelling: str) -> list[str]:
    linked = [column for column in columns if column.version]
    notes = [f"The options are written as {spelling}."] * any(column.keys and not column.options for column in linked)
    if differing := [column.name for column in linked if not column.is_as_in_bank]:
        notes.append(f"The options or the key differ from the bank’s, and the file’s hold: {some(differing)}.")
    return notes


def _learners(course: Course, ids: list[str]) -> list[int | None]:
    """By username or pseudonym, or else by the id that the newest upload gave someone."""
    learners = course.members.filter(role=Role.LEARNER).order_by("pk")
    by_label = dict(learners.filter(user=None, uploaded__upload__is_ready=True).values_list("label", "pk"))
    by_account = dict(learners.exclude(user=None).values_list("user__username", "pk"))
    by_pseudonym = dict(learners.values_list("pseudonym", "pk"))
    found, taken = [], set()
    for name in ids:
        learner = by_account.get(name.lower()) or by_pseudonym.get(name) or by_label.get(name) if name else None
        if learner in taken:
            raise InputError(f"“{name[:40]}” and another id in the file both name one learner of this course.")
        found.append(learner)
        taken |= {learner} - {None}
    return found
