"""A course's questions: adding them, finding them and deciding on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.models import Course
from jobs.models import Job
from jobs.running import Run
from questions.difficulty import PREDICTED_SD, difficulty_from_rank
from questions.models import LEVEL_BOUND, Concept, Item, Level, Question, Version

# Few enough to write in under 50 ms, because on SQLite a learner's save waits for each batch.
BATCH = 100


@dataclass
class Draft:
    """A new question's rows, not yet saved or linked to each other."""

    question: Question
    item: Item
    version: Version
    concept: str = ""


def usable(course: Course) -> QuerySet[Question]:
    """What may go into a test."""
    return course.questions.filter(status=Question.Status.APPROVED, objections="")


def at_level(questions: QuerySet[Question], level: str) -> QuerySet[Question]:
    """By current difficulty, which is the prediction until answers move it."""
    low, high = Q(current__item__difficulty__lt=-LEVEL_BOUND), Q(current__item__difficulty__gt=LEVEL_BOUND)
    return questions.filter({Level.LOW: low, Level.MEDIUM: ~low & ~high, Level.HIGH: high}[Level(level)])


def new_item(version: Version) -> Item:
    """Before any answer, a question's difficulty follows from its rank; without one, nothing is known."""
    difficulty, by = (0.0, "default") if version.rank is None else (difficulty_from_rank(version.rank), "ontology")
    return predicted_item(difficulty, PREDICTED_SD, by)


def predicted_item(difficulty: float, sd: float, by: str) -> Item:
    return Item(predicted=difficulty, predicted_sd=sd, predicted_by=by, difficulty=difficulty, difficulty_sd=sd)


def numbered_options(texts: Iterable[str]) -> list[dict[str, object]]:
    return [{"id": number, "text": text} for number, text in enumerate(texts, 1)]


@transaction.atomic
def set_status(questions: QuerySet[Question], status: str) -> int:
    """What has been approved is never reworded behind the author's back."""
    if status == Question.Status.APPROVED:
        Version.objects.filter(current_of__in=questions, is_frozen=False).update(is_frozen=True)
    return questions.update(status=status)


def concepts_named(course: Course, names: Iterable[str]) -> dict[str, Concept]:
    wanted = {name: name.strip()[:200] for name in names if name.strip()}
    Concept.objects.bulk_create(
        [Concept(course=course, name=name) for name in set(wanted.values())], ignore_conflicts=True
    )
    concepts = {concept.name: concept for concept in course.concepts.filter(name__in=wanted.values())}
    return {name: concepts[stored] for name, stored in wanted.items()}


@transaction.atomic
def save_drafts(course: Course, drafts: Sequence[Draft]) -> None:
    concepts = concepts_named(course, (draft.concept for draft in drafts))
    for draft in drafts:
        draft.question.concept = concepts.get(draft.concept)
        draft.item.question = draft.version.question = draft.question
        draft.version.item = draft.item
    questions = Question.objects.bulk_create(draft.question for draft in drafts)
    Item.objects.bulk_create(draft.item for draft in drafts)
    Version.objects.bulk_create(draft.version for draft in drafts)
    only_version = Subquery(Version.objects.filter(question=OuterRef("pk")).values("pk"))
    Question.objects.filter(pk__in=[question.pk for question in questions]).update(current=only_version)
    for draft in drafts:
        draft.question.current = draft.version


def publish(run: Run, drafts: Sequence[Draft], message: str, next_url: str) -> None:
    """Write a job's questions out of sight, a batch at a time, then put them all into the course at once."""
    job = run.job
    _discard(job.questions.filter(course=None))
    for start in range(0, len(drafts), BATCH):
        run.progress("Saving the questions", start / len(drafts))
        batch = drafts[start : start + BATCH]
        for draft in batch:
            draft.question.job, draft.question.creator = job, job.requested_by
        with run.owning():
            save_drafts(job.course, batch)
    with run.publishing(message, next_url):
        job.questions.update(course=job.course)


def discard_abandoned() -> None:
    """Delete some of what failed and cancelled jobs wrote but never published."""
    abandoned = Question.objects.filter(course=None).exclude(job__status__in=Job.UNFINISHED)
    _discard(abandoned[: 10 * BATCH])


def _discard(questions: QuerySet[Question]) -> None:
    ids = list(questions.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        Question.objects.filter(pk__in=ids[start : start + BATCH]).delete()
