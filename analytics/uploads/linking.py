"""Which of a file's questions are the bank's. A wrong link is worse than none, since an upload needs none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Count

from accounts.models import Course
from analytics.response_files.answers import Answers
from analytics.response_files.layout import UnclearError
from analytics.response_files.names import match, some
from analytics.uploads import options
from analytics.uploads.choices import TEST
from assessments.models import Test
from config.phrases import counted
from jobs.batching import batches
from questions.models import Question, Version

LONGEST_ID, SHORTEST_STEM = 40, 15
BY_ID = {"ids": "by their ids", "exported": "by the ids of an export", "numbers": "by their numbers"}

Links = dict[str, Version]


def link(course: Course, answers: Answers, chosen: str, known: Sequence[int | None]) -> tuple[Links, list[str]]:
    """The version of each question that has one, and a note on how. `known` are the learners among the persons."""
    if chosen == "none":
        return {}, []
    if chosen.startswith(TEST):
        links, how = _to_test(course.tests.filter(pk=chosen.removeprefix(TEST)).first(), answers)
    elif chosen:
        links, how = _by_id(course, answers, chosen), BY_ID[chosen]
    else:
        links, how = _as_they_look(course, answers, known)
    uses = Counter(version.item_id for version in links.values())
    links = {name: version for name, version in links.items() if uses[version.item_id] == 1}
    if not links:
        return {}, ["No question matches the bank in that way."] * bool(chosen)
    others = [name for name in answers.items if name not in links]
    rest = f" The others are analysed as the file has them: {some(others)}." * bool(others)
    return links, [f"Matched to the bank {how}: {counted(len(links), 'question')}.{rest}"]


def is_sentence(name: str) -> bool:
    return len(name) > LONGEST_ID or ("?" in name and " " in name)


def stems_of(answers: Answers) -> dict[str, str]:
    """A plain table's heading may be the question itself."""
    stems = {name: wording.stem for name, wording in answers.wordings.items()}
    return {name: stems.get(name) or name * is_sentence(name) for name in answers.items}


def _as_they_look(course: Course, answers: Answers, known: Sequence[int | None]) -> tuple[Links, str]:
    """Q1, Q2 and so on are in every file, so a number is never enough."""
    current = course.questions.exclude(status=Question.Status.REJECTED).values_list("current", "current__stem")
    by_text = _by_text(answers, current.iterator()) if any(stems_of(answers).values()) else {}
    if by_text or answers.usage.tool:
        return by_text, "by their text"
    if by_id := _by_id(course, answers, "ids"):
        return by_id, BY_ID["ids"]
    numbers = _numbers(answers.items)
    is_counted = sorted(numbers) == list(range(1, len(answers.items) + 1))
    if _is_our_export(course, answers):
        sat = course.tests.filter(attempts__learner__in=list(filter(None, known))[:500]).values("pk")
        tests = course.tests.filter(pk__in=sat).annotate(size=Count("slots")).filter(size=len(numbers))
        if is_counted and len(tests) == 1:
            return _to_test(tests[0], answers)
        if not is_counted:
            return _by_id(course, answers, "numbers"), BY_ID["numbers"]
    if not is_counted and all(re.fullmatch(r"Q\d+", name) for name in answers.items):
        by_export = _by_id(course, answers, "exported")
        # A test from which a question was dropped has gaps too, but starts near 1.
        if len(by_export) == len(answers.items) and max(numbers) > 2 * len(numbers):
            return by_export, BY_ID["exported"]
    return {}, ""


def _is_our_export(course: Course, answers: Answers) -> bool:
    sample = answers.persons[:20]
    are_ours = course.members.filter(pseudonym__in=sample).count() == len(sample)
    return are_ours and all(re.fullmatch(r"q\d+", name) for name in answers.items)


def _numbers(names: Sequence[str]) -> list[int]:
    """The number in each name, if each has one of its own."""
    numbers = [int(found[1]) for name in names if (found := re.fullmatch(r"\D*(\d{1,9})", name))]
    return numbers if len(set(numbers)) == len(names) else []


def _versions(ids: Iterable[int]) -> dict[int, Version]:
    return {pk: version for batch in batches(list(ids)) for pk, version in Version.objects.in_bulk(batch).items()}


def _by_id(course: Course, answers: Answers, scheme: str) -> Links:
    bearers = defaultdict(list)
    for pk, own_id, version in course.questions.values_list("pk", "external_id", "current"):
        bearers[{"ids": own_id, "exported": own_id or f"Q{pk}", "numbers": str(pk)}[scheme]].append(version)
    ids = list(bearers)
    names = [name.removeprefix("q") for name in answers.items] if scheme == "numbers" else answers.items
    found = {
        name: bearers[ids[at]] for name, at in zip(answers.items, match(names, ids), strict=True) if at is not None
    }
    versions = _versions(own[0] for own in found.values())
    return {name: versions[own[0]] for name, own in found.items() if len(own) == 1}


def _comparable(stem: str) -> str:
    """Without spaces, capitals or Markdown's marks."""
    return re.sub(r"[\s\\*_`]", "", stem).casefold()


def _by_text(answers: Answers, candidates: Iterable[tuple[int, str]]) -> Links:
    """A stem such as “Which is true?” is many questions', so the options chosen must fit too."""
    stems = {name: _comparable(stem) for name, stem in stems_of(answers).items() if stem}
    bearers: dict[str, list[int]] = {stem: [] for stem in stems.values()}
    for pk, stem in candidates:
        bearers.get(_comparable(stem), []).append(pk)
    versions, written, links = _versions(pk for own in bearers.values() for pk in own), options.written(answers), {}
    for name, stem in stems.items():
        fitting = [versions[pk] for pk in bearers[stem] if _fits(versions[pk], written[name])]
        if len(fitting) == 1 and (written[name] or len(stem) >= SHORTEST_STEM):
            links[name] = fitting[0]
    return links


def _fits(version: Version, chosen: Sequence[str]) -> bool:
    texts = {text.casefold() for text in options.SPELLINGS[options.AS_TEXT](version)}
    return all(text.casefold() in texts or len(text) == 1 for text in chosen)


def _to_test(test: Test | None, answers: Answers) -> tuple[Links, str]:
    """By text if the file has it, since the paper may have had another order."""
    if test is None:
        raise UnclearError("That test has been deleted.")
    slots = list(test.slots.order_by("position").values_list("version", "version__stem"))
    if by_text := _by_text(answers, slots):
        return by_text, f"by their text in “{test}”"
    numbers = _numbers(answers.items)
    if not numbers or not 1 <= min(numbers) <= max(numbers) <= len(slots):
        if len(answers.items) != len(slots):
            raise UnclearError(
                f"{answers.place}: it has {counted(len(answers.items), 'question')}, but “{test}” has {len(slots):,}."
            )
        numbers = list(range(1, len(slots) + 1))
    versions: Mapping[int, Version] = _versions(pk for pk, _ in slots)
    links = {name: versions[slots[number - 1][0]] for name, number in zip(answers.items, numbers, strict=True)}
    return links, f"by their places in “{test}”"
