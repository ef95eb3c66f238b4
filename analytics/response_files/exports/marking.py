"""From an export to answers: whose attempts count, which questions have marks, and what is right."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from analytics.items.table import SKIP, make_rows
from analytics.response_files.answers import UNSCORED, Answers, Usage, Wording
from analytics.response_files.credit import Credit
from analytics.response_files.exports.export import Export, Response
from analytics.response_files.exports.totals import marked_by_totals
from analytics.response_files.identity import Identity, about_persons, identify, oldest_first
from analytics.response_files.layout import Layout
from analytics.response_files.names import some
from config.errors import InputError
from config.phrases import counted, some_of
from tables.columns import Columns, coded

MOST_DIFFERENT_ANSWERS, LONGEST_OPTION = 26, 1000
UNFINISHED = "not finished"


def as_answers(columns: Columns, export: Export, layout: Layout) -> Answers:
    about, export = _about(columns, export), export if export.is_marked else marked_by_totals(export)
    kept, who, notes = _attempts(about, export, layout)
    person = dict(zip(kept.tolist(), who.ids.codes.tolist(), strict=True))
    versions = about.by_heading[export.version].cells() if export.version else []
    has_versions = len({versions[row] for row in person} if versions else ()) > 1
    by_question: dict[str, list[Response]] = defaultdict(list)
    for response in export.responses:
        if response.row in person:
            version = f" v{versions[response.row]}" if has_versions and layout.versions_apart else ""
            by_question[response.question + version].append(response)
    if has_versions:
        notes.append(_on_versions(layout))

    marker = _Marker(export, layout, keeps_choices=layout.versions_apart or not has_versions)
    marked = {name: list(marker.mark(name, own)) for name, own in by_question.items() if name not in layout.ignored}
    marked = {name: own for name, own in marked.items() if own}
    if not marked:
        raise InputError(f"{columns.place}: this export from {export.tool} has no marked answers.")
    item = np.repeat(np.arange(len(marked)), [len(own) for own in marked.values()])
    responses, outcomes, chosen = zip(*(one for own in marked.values() for one in own), strict=True)
    rows = make_rows(
        np.array([person[one.row] for one in responses]),
        item,
        np.array(outcomes),
        seconds=np.array([one.seconds for one in responses]),
    )
    others = [heading for heading in about.by_heading if heading not in who.headings]
    firsts = np.unique(who.ids.codes, return_index=True)[1]
    answers = Answers(
        columns.place,
        who.ids.values,
        list(marked),
        rows,
        coded(chosen) if any(chosen) else None,
        np.full(len(rows), np.nan),
        about_persons(about.only(kept), who.ids, others).only(firsts),
        Usage(export.tool, who.headings, list(by_question), others, {}, bool(marker.credit.partial), has_versions),
        notes=[f"Recognised as an export from {export.tool}.", *notes, *export.notes, *marker.notes()],
        wordings={name: marker.wordings[name] for name in marked},
    )
    return answers.only(np.argsort([one.row for one in responses], kind="stable"))


def _about(columns: Columns, export: Export) -> Columns:
    others = {heading: column for heading, column in columns.by_heading.items() if heading not in export.headings}
    if export.no_id:
        others = {name: one.map(lambda cell: "" if cell == export.no_id else cell) for name, one in others.items()}
    return replace(columns, by_heading=others)


def _attempts(about: Columns, export: Export, layout: Layout) -> tuple[np.ndarray, Identity, list[str]]:
    """The rows that count, which are each person's first finished attempt, and whose they are."""
    answered = {one.row for one in export.responses if one.points is not None or not export.is_marked}
    why = {row: UNFINISHED for row in range(len(about.numbers)) if row not in answered and not export.is_long}
    why |= export.left_out
    kept = np.array([row for row in range(len(about.numbers)) if row not in why], dtype=int)
    if not len(kept):
        raise InputError(f"{about.place}: this export from {export.tool} has no finished attempt with marks.")
    finished = about.only(kept)
    who = identify(finished, layout.person or export.person, layout.ignored)
    if not export.is_long and len(who.ids.values) < len(kept):
        order, basis = oldest_first(finished, export.started)
        first = np.sort(order[np.unique(who.ids.codes[order], return_index=True)[1]])
        why |= dict.fromkeys(np.delete(kept, first).tolist(), f"a person’s later attempt, going by {basis}")
        kept, who = kept[first], who._replace(ids=who.ids._replace(codes=who.ids.codes[first]))
    numbers = defaultdict(list)
    for row in sorted(why):
        numbers[why[row]].append(str(about.numbers[row]))
    notes = [f"Left out as {cause}: {counted(len(own), 'row')} ({some_of(own)})." for cause, own in numbers.items()]
    return kept, who, [*who.notes, *notes]


def _on_versions(layout: Layout) -> str:
    if layout.versions_apart:
        return "Each version of the paper has its own questions, marked by its own key."
    return (
        "Each row is marked by its own version’s key, and a question’s number is taken to mean the same question in"
        " every version. If the versions order the questions differently, keep them apart, which also keeps the options"
        " chosen."
    )


class _Marker:
    def __init__(self, export: Export, layout: Layout, *, keeps_choices: bool) -> None:
        self.export, self.keeps_choices, self.credit = export, keeps_choices, Credit(layout.right_from)
        self.wordings: dict[str, Wording] = {}
        self.unscored: list[str] = []
        self.typed: list[str] = []
        self.waiting: Counter[str] = Counter()
        self.blanks = 0

    def mark(self, name: str, responses: list[Response]) -> Iterator[tuple[Response, int, str]]:
        """Each response that counts, with its outcome and the option chosen."""
        wording = self.export.wordings.get(responses[0].question, Wording())
        keys = {one.key for one in responses} - {""}
        is_typed = not wording.options and _are_typed(responses)
        marks = [one.points for one in responses if one.points or (one.points == 0 and one.answer != "")]
        is_worthless = all(one.possible == 0 for one in responses)
        if self.export.is_marked and (is_worthless or not marks or (is_typed and not keys and not any(marks))):
            self.unscored.append(name)
            return
        has_options = self.keeps_choices and not is_typed and len(keys) <= 1
        self.typed += [name] * is_typed
        self.wordings[name] = wording._replace(key=min(keys, default="")) if has_options else Wording(wording.stem)
        most = max(marks, default=0) or 1
        for one in responses:
            chosen = one.answer or "" if has_options or not self.export.is_marked else ""
            if one.answer == "" and (one.points or 0) <= 0:
                self.blanks += 1
                yield one, SKIP, ""
            elif not self.export.is_marked:
                yield one, UNSCORED, chosen
            elif one.points is None:
                self.waiting[name] += 1
            elif one.possible != 0:
                yield one, self.credit.outcome(name, one.points, one.possible or most), chosen

    def notes(self) -> list[str]:
        notes = []
        if self.blanks:
            notes.append(f"Unanswered, which counts as wrong: {counted(self.blanks, 'response')}.")
        if self.unscored:
            notes.append(f"Left out, as they carry no marks or are essays that have none yet: {some(self.unscored)}.")
        if self.waiting:
            count = counted(self.waiting.total(), "response")
            notes.append(f"Left out, as they are waiting to be marked: {count}, to {some(self.waiting)}.")
        if self.typed:
            notes.append(f"Essays and other typed answers count by their marks alone: {some(self.typed)}.")
        return [*notes, *self.credit.notes()]


def _are_typed(responses: list[Response]) -> bool:
    """Options repeat, and what people write hardly does."""
    answers = [one.answer for one in responses if one.answer]
    different = set(answers)
    is_long = any(len(answer) > LONGEST_OPTION for answer in different)
    return is_long or len(different) > min(MOST_DIFFERENT_ANSWERS, max(5, 0.7 * len(answers)))
