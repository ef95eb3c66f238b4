"""The questions of an analysis, as a run records them."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from analytics.models import Analysis, Training
from analytics.reporting.records import QuestionRecord
from analytics.runs.subjects import items_of
from assessments.marking.api import Rule, rules
from assessments.models import Slot
from jobs.batching import batches
from questions.bank.proofreading import plain_text
from questions.difficulty import level_of_difficulty
from questions.difficulty.guessing import FROM_THE_SOURCE, NOT_KNOWN
from questions.models import Rating, Version

SCORES = ("expert", "beginner", "average", "choice_set", "similarity")
LONGEST_STEM = 1000


class Rated(NamedTuple):
    rater: int
    pseudonym: str
    kind: str
    value: int


class Snapshot(NamedTuple):
    record: QuestionRecord
    version: Version
    accepted: frozenset[int]  # the ids of the options that count as right


def take(analysis: Analysis, answered: set[int]) -> list[Snapshot]:
    """Of an unnarrowed analysis. For the whole course, those of the `answered` items and of the rated ones."""
    items = items_of(analysis)
    opened = Slot.objects.filter(test__course=analysis.course_id, test__opens_at__isnull=False)
    slots = (
        opened.order_by("test__opens_at") if analysis.is_of_course else Slot.objects.filter(test=analysis.test_id or 0)
    )
    # A question that was in several tests is re-marked in the newest.
    marking = {rule.item_id: (slot, rule) for slot, rule in rules(slots).items()}
    ratings: dict[int, list[Rated]] = defaultdict(list)
    rows = Rating.objects.filter(item__in=items).order_by("pk")
    for item, rater, pseudonym, kind, value in rows.values_list("item", "rater", "rater__pseudonym", "kind", "value"):
        ratings[item].append(Rated(rater, pseudonym, kind, value))
    named = _named_versions(analysis, answered | ratings.keys())
    versions: dict[int, Version] = {}
    for batch in batches(list(named.values())):
        whole = Version.objects.select_related("item", "question__concept", "question__creator")
        versions |= whole.defer("source", "explanation", "search_text").in_bulk(batch)
    found = [(name, versions[pk]) for name, pk in named.items()]
    return [_snapshot(analysis, *one, marking.get(one[1].item_id), ratings[one[1].item_id]) for one in found]


def _named_versions(analysis: Analysis, known: set[int]) -> dict[str, int]:
    """A question goes by its place in a test, its id in a file and, in the whole course, its number in the bank."""
    if analysis.test:
        return {str(place): pk for place, pk in analysis.test.slots.values_list("position", "version")}
    if analysis.upload:
        return {column.name: column.version_id for column in analysis.upload.questions.all() if column.version_id}
    versions = Version.objects.filter(item__in=items_of(analysis)).order_by("question", "number")
    newest = {item: rest for item, *rest in versions.values_list("item", "question", "number", "pk") if item in known}
    repeats = Counter(question for question, _, _ in newest.values())
    return {
        f"{question}v{number}" if repeats[question] > 1 else str(question): pk
        for question, number, pk in newest.values()
    }


def _snapshot(
    analysis: Analysis,
    name: str,
    version: Version,
    marked: tuple[int, Rule] | None,
    ratings: list[Rated],
) -> Snapshot:
    question = version.question
    by_experts = {pseudonym: value for _, pseudonym, kind, value in ratings if kind == Rating.Kind.EXPERT}
    by_authors = {rater: value for rater, _, kind, value in ratings if kind == Rating.Kind.AUTHOR}
    predictions = _predictions(version)
    if by_authors:
        predictions["author"] = by_authors.get(question.creator_id or 0) or fmean(by_authors.values())
    if by_experts:
        predictions["experts"] = fmean(by_experts.values())
    is_predicted = "predicted" in predictions
    record = QuestionRecord(
        name=name,
        stem=" ".join(plain_text(version)[0].split())[:LONGEST_STEM],
        is_void=bool(analysis.test_id and marked and marked[1].is_void),
        concept=str(question.concept or ""),
        external_id=question.external_id,
        creator=question.creator.pseudonym if question.creator else "",
        valid=version.valid,
        predicted_level=level_of_difficulty(predictions["predicted"]) if is_predicted else None,
        predicted_sd=version.item.predicted_sd if is_predicted else None,
        predictions=predictions,
        ratings=by_experts,
        question=question.pk,
        item=version.item_id,
    )
    if marked:
        record |= {"slot": marked[0], "test": marked[1].test_id}
    return Snapshot(record, version, marked[1].accepted if marked else frozenset([version.key]))


def _predictions(version: Version) -> dict[str, float]:
    """Scores of options that have since been edited by hand say nothing about the question that was asked."""
    item = version.item
    scores = {} if version.scores_are_stale else version.scores or {}
    found = {name: scores[name] for name in SCORES if name in scores}
    if scores and version.rank is not None:
        found["rank"] = version.rank
    if item.assistant_rating is not None:
        found["assistant"] = item.assistant_rating
    unfit = (NOT_KNOWN,) if scores else (NOT_KNOWN, FROM_THE_SOURCE)
    # Nor is a model judged on a question that it had learned another version of.
    if item.predicted_by not in unfit and not item.predicted_by.endswith(Training.KNEW):
        found["given" if item.is_given else "predicted"] = item.predicted
    return found
