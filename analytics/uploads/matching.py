"""What an upload's files come to in this course. The preview shows it, and the import saves it."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from accounts.models import Course, Role
from analytics.items.table import INVALID, NO_OPTION, RIGHT, Item, ResponseTable
from analytics.models import Upload
from analytics.response_files.answers import UNSCORED, Answers
from analytics.response_files.cells import DECLINED
from analytics.response_files.keys import Key
from analytics.response_files.layout import Layout, UnclearError
from analytics.response_files.names import match, some
from analytics.response_files.persons import Persons, group_heading, read_persons
from analytics.response_files.reading import read_answers
from analytics.response_files.scoring import score, with_keys
from analytics.response_files.wide import with_seconds
from analytics.uploads import options
from analytics.uploads.choices import Choices
from config.errors import InputError
from questions.models import Version
from tables.columns import Columns, read_columns


class LeftOut(NamedTuple):
    question: str
    why: str
    responses: int


@dataclass(frozen=True, eq=False)
class Matched:
    names: list[str]  # of the questions, in the file
    versions: list[Version]
    ids: list[str]  # of the persons, in the file
    persons: Persons
    known: list[int | None]  # for each person, the learner who already has that id in this course
    rows: np.ndarray  # of `table.ROW`, with `option` a position in the bank's options
    times: np.ndarray
    left_out: list[LeftOut]
    notes: list[str]
    person_headings: list[str]  # any of which may hold the groups

    def shares_correct(self) -> list[float | None]:
        item, outcome = self.rows["item"], self.rows["outcome"]
        right, answers = (np.bincount(item, are, len(self.names)) for are in (outcome == RIGHT, outcome != INVALID))
        return [float(part / whole) if whole else None for part, whole in zip(right, answers, strict=True)]

    @property
    def digest(self) -> str:
        """The same for the same responses, in whatever order or layout."""
        items = np.argsort([version.question_id for version in self.versions], kind="stable")
        persons = np.argsort(self.ids, kind="stable")
        cells = np.argsort(persons)[self.rows["person"]] * len(items) + np.argsort(items)[self.rows["item"]]
        names = sorted(self.ids), sorted(self.names)
        return hashlib.sha256(repr(names).encode() + np.sort(cells * 4 + self.rows["outcome"]).tobytes()).hexdigest()


def match_upload(upload: Upload, choices: Choices) -> Matched:
    files = _read_files(upload)
    ignored = [choices.group] if choices.group and "persons" not in files else []
    are_choices = "key" in files or {"scores": False, "options": True}.get(choices.cells)
    answers = read_answers(files["responses"], Layout(ignored=ignored), are_choices=are_choices)
    about = files.get("persons", answers.about)
    group = group_heading(about, choices.group)
    if "seconds" in files:
        answers = with_seconds(answers, files["seconds"])
    counts = dict(zip(answers.items, np.bincount(answers.rows["item"], minlength=len(answers.items)), strict=True))

    versions, why = _questions(upload.course, answers, choices.questions)
    answers = answers.only_items(list(versions))
    _check_meaning(files["responses"], answers, list(versions.values()), are_choices)
    answers, table, notes = _marked(answers, versions, files.get("key"), why)
    if not len(table.rows):
        raise InputError(f"{answers.place}: none of its responses can be used. {next(iter(why.values()), '')}")

    persons = read_persons(about, answers.persons, group)
    present, table.rows["person"] = np.unique(table.rows["person"], return_inverse=True)
    ids = [answers.persons[person] for person in present]
    return Matched(
        names=answers.items,
        versions=[versions[name] for name in answers.items],
        ids=ids,
        persons=persons._replace(found=[persons.found[person] for person in present]),
        known=_learners(upload.course, ids),
        rows=table.rows,
        times=answers.times,
        left_out=[LeftOut(name, cause, int(counts[name])) for name, cause in why.items()],
        notes=notes,
        person_headings=[heading for heading in about.by_heading if "persons" in files or heading not in versions],
    )


def _read_files(upload: Upload) -> dict[str, Columns]:
    files = {}
    for stored in upload.files.all():
        with stored.file.open("rb") as file:
            files[stored.purpose] = read_columns(stored.name, file.read())
    return files


def _questions(course: Course, answers: Answers, named_by: str) -> tuple[dict[str, Version], dict[str, str]]:
    """The current version of each question that the file names, and why any other name is left out."""
    bearers = defaultdict(list)
    for pk, own_id, version in course.questions.values_list("pk", "external_id", "current"):
        bearers[{"ids": own_id, "exported": own_id or f"Q{pk}", "numbers": str(pk)}[named_by]].append(version)
    ids, found, why = list(bearers), {}, {}
    for name, position in zip(answers.items, match(answers.items, ids), strict=True):
        if position is None:
            why[name] = f"No question in the bank has this {'number' if named_by == 'numbers' else 'id'}."
        elif len(bearers[ids[position]]) > 1:
            why[name] = "Several questions in the bank have this id."
        else:
            [found[name]] = bearers[ids[position]]
    if not found:
        raise UnclearError(
            f"{answers.place}: none of its questions is in the bank. It names {some(answers.items)}. Import the"
            " questions with these ids first, or say below how they are named."
        )
    versions = Version.objects.in_bulk(found.values())
    return {name: versions[pk] for name, pk in found.items()}, why


def _check_meaning(columns: Columns, answers: Answers, versions: list[Version], are_choices: bool | None) -> None:
    if are_choices is None and answers.choices is None and all(version.is_true_false for version in versions):
        written = {value.casefold() for column in columns.by_heading.values() for value in column.values}
        if written & {"true", "t"}:
            raise UnclearError(
                f"{answers.place}: these are true-or-false questions, so TRUE could be the answer given, or mean that"
                " it was right. Say below which it is."
            )


def _marked(
    answers: Answers, versions: dict[str, Version], key_file: Columns | None, why: dict[str, str]
) -> tuple[Answers, ResponseTable, list[str]]:
    """By the file of keys, else by the file's own scores, else by the bank's keys. It adds to `why`."""
    keys, by_bank = None, key_file is None and bool((answers.rows["outcome"] == UNSCORED).any())
    if key_file:
        answers, keys = with_keys(answers, key_file)
        why |= {name: "The file of keys has no key for it." for name in versions if name not in keys}
    if answers.choices is None:
        return answers, *score(answers)
    in_use = [versions[name] for name in answers.items]
    spelling = options.spelling_of(answers.place, in_use, _written(answers), must_know=by_bank)
    if by_bank:
        keys = {name: Key(options.SPELLINGS[spelling](version)[version.answer]) for name, version in versions.items()}
    table, notes = score(answers, keys)
    places = [_places(item, version, spelling) for item, version in zip(table.items, in_use, strict=True)]
    odd = [item for item, place in zip(table.items, places, strict=True) if place is None]
    if by_bank and odd:
        why |= {item.name: f"Its choices are not all among its options: {some(item.options)}." for item in odd}
        kept = {name: version for name, version in versions.items() if name not in why}
        answers = answers.only_items(list(kept))
        return _marked(answers, kept, None, why) if kept else (answers, ResponseTable([], 0, answers.rows), [])

    # One column more than any question has options, which is where NO_OPTION points.
    grid = np.full((len(places), max(len(place or ()) for place in places) + 1), NO_OPTION)
    for column, place in enumerate(places):
        grid[column, : len(place or ())] = place or ()
    table.rows["option"] = grid[table.rows["item"], table.rows["option"]]
    if len(odd) < len(places):
        notes = [*notes, f"The options are written as {spelling}{', and marked by the bank’s keys' * by_bank}."]
    if odd:
        names = some(item.name for item in odd)
        notes = [*notes, f"Only right and wrong are kept where the options or the key differ from the bank’s: {names}."]
    return answers, table, notes


def _written(answers: Answers) -> list[list[str]]:
    """The different choices that each question got."""
    assert answers.choices
    codes, values = answers.choices
    written: list[list[str]] = [[] for _ in answers.items]
    for pair in np.unique(answers.rows["item"] * np.int64(len(values)) + codes).tolist():
        item, code = divmod(pair, len(values))
        if values[code] and values[code].casefold() not in DECLINED:
            written[item].append(values[code])
    return written


def _places(item: Item, version: Version, spelling: str) -> list[int] | None:
    """Where the file's options stand in the bank's, if they are its options and have its key."""
    places = [at for at in options.positions(spelling, version, item.options) if at is not None]
    if not places or len(places) < len(item.options):
        return None
    return places if [places[key] for key in item.keys] == [version.answer] * (version.answer in places) else None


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
