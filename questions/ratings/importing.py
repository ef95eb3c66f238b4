"""Bringing a table's ratings into the bank, and the sheet on which an expert can rate away from the site."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse

from accounts.courses import audit
from accounts.models import Course, Membership, Role
from config.errors import InputError
from config.phrases import counted, some_of
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from questions.bank import api as bank
from questions.bank.changes import in_turns
from questions.bank.proofreading import plain_text
from questions.exchange.importing import find_upload, upload
from questions.formats.quiz import Note, by_reason
from questions.models import Rating, Remark, Round
from questions.ratings import api as ratings
from questions.ratings import rounds
from questions.ratings.reading import Given, read_ratings
from tables.values import number
from tables.writing import write_table

# More than either would take a request about a second, so a job imports them.
BYTES_AT_ONCE = 100_000
RATINGS_AT_ONCE = 1000


@dataclass(frozen=True)
class Imported:
    round: Round
    ratings: int
    raters: list[Membership]
    # (row, question, why)
    left_out: list[tuple[int, str, str]]


def import_or_start(author: Membership, file: str, data: bytes, rater: str, *, by_own_id: bool) -> Imported | Job:
    if len(data) <= BYTES_AT_ONCE and len(given := read_ratings(file, data, rater)) <= RATINGS_AT_ONCE:
        return import_ratings(author, file, given, by_own_id=by_own_id)
    return jobs.start(
        import_table,
        author.course,
        f"Importing ratings from {file}",
        by=author,
        queue=Queue.HEAVY,
        next_url=reverse("questions:import_ratings", args=[author.course_id]),
        upload_id=upload(author, file, data).pk,
        rater=rater,
        by_own_id=by_own_id,
    )


def import_table(run: Run, upload_id: int, rater: str, by_own_id: bool) -> None:
    assert run.job.requested_by
    table = find_upload(run.job.course, upload_id)
    run.progress("Reading the table")
    with table.file.open("rb") as file:
        given = read_ratings(table.name, file.read(), rater)
    imported = import_ratings(run.job.requested_by, table.name, given, by_own_id=by_own_id, run=run)
    notes = [f"Imported {counted(imported.ratings, 'rating')}."]
    for reason, rows in by_reason(Note(str(row), why) for row, _, why in imported.left_out).items():
        notes.append(f"Left out {counted(len(rows), 'row')} ({some_of(rows)}): {reason.lower()}.")
    with run.publishing(" ".join(notes), imported.round.get_absolute_url()):
        table.delete()


def import_ratings(
    author: Membership, file: str, given: Sequence[Given], *, by_own_id: bool, run: Run | None = None
) -> Imported:
    """Questions are named by the author's own ids or by the bank's numbers. A second import replaces the first."""
    found = _questions(author.course, {rating.question for rating in given}, by_own_id)
    unknown = "No question has this id" if by_own_id else "No question has this number"
    left_out = {
        (rating.row, rating.question, "Several questions have this id" if found[rating.question] else unknown)
        for rating in given
        if len(found[rating.question]) != 1
    }
    matched = [(rating, *found[rating.question][0]) for rating in given if len(found[rating.question]) == 1]
    if not matched:
        raise InputError(
            f"{file}: no row matches a question. The first names “{given[0].question[:40]}”: "
            f"is that {'an id that you gave a question' if by_own_id else 'a question’s number in the bank'}?"
        )
    with transaction.atomic():
        raters = _raters(author.course, [rating.rater for rating, _, _ in matched])
        record, _ = author.course.rounds.get_or_create(title=f"Imported from {file}"[:150], is_open=False)
        record.experts.add(*raters.values())
        audit(author, f"Imported {len(matched):,} ratings from {file}")
    # A name and a username may be one person.
    unique = list({(item, raters[rating.rater]): (rating, pk, item) for rating, pk, item in matched}.values())
    in_turns(author.course_id, unique, lambda batch: _store(record, batch, raters), run, bank.BATCH)
    return Imported(record, len(unique), list(dict.fromkeys(raters.values())), sorted(left_out))


def blank_sheet(rating_round: Round, file_format: str) -> bytes:
    """As blind as the rating page: no estimate, and nobody's rating."""
    rows = []
    for question in rounds.to_be_rated(rating_round).select_related("current").order_by("pk"):
        stem, options = plain_text(question.version)
        rows.append((question.pk, stem, " | ".join(options), options[question.version.answer], None, None))
    return write_table(["Question number", "Stem", "Options", "Key", "Rating (1 to 5)", "Comment"], rows, file_format)


def _store(record: Round, matched: Sequence[tuple[Given, int, int]], raters: dict[str, Membership]) -> None:
    record.questions.add(*{question for _, question, _ in matched})
    ratings.store([Rating(item_id=item, rater=raters[given.rater], value=given.value) for given, _, item in matched])
    Remark.objects.bulk_create(
        [
            Remark(item_id=item, rater=raters[given.rater], text=given.comment)
            for given, _, item in matched
            if given.comment
        ],
        update_conflicts=True,
        unique_fields=["item", "rater"],
        update_fields=["text"],
    )


def _questions(course: Course, names: set[str], by_own_id: bool) -> defaultdict[str, list[tuple[int, int]]]:
    """For each name, the id and the item of every question that bears it."""
    bearers = defaultdict(list)
    for pk, own_id, item in course.questions.values_list("pk", "external_id", "current__item"):
        bearers[own_id if by_own_id else str(pk)].append((pk, item))
    return defaultdict(list, {name: bearers.get(name) or bearers.get(_whole(name), []) for name in names})


def _whole(name: str) -> str:
    """A spreadsheet may have turned 1204 into 1,204 or 1204.0."""
    value = number(name.removeprefix("#"))
    return str(int(value)) if value is not None and value == int(value) else name


def _raters(course: Course, names: Sequence[str]) -> dict[str, Membership]:
    """An expert of the course by that username or name; else someone without an account, who is known from now on."""
    experts = list(course.members.filter(role=Role.EXPERT).select_related("user"))
    known = defaultdict(set)
    for expert in experts:
        for name in (expert.user.name, expert.user.username) if expert.user else (expert.label,):
            known[name.casefold()].add(expert)
    raters = {}
    for name in dict.fromkeys(names):
        namesakes = known[name.casefold()]
        if len(namesakes) > 1:
            raise InputError(f"Several experts are called “{name}”. Write the rater’s username in the table instead.")
        if not namesakes:
            namesakes.add(course.members.create(role=Role.EXPERT, label=name, is_active=False))
        [raters[name]] = namesakes
    return raters
