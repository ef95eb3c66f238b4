"""A course's questions: adding them, finding them and deciding on them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from accounts.courses import audit
from accounts.models import Course, Membership
from jobs.batching import batches, taking_turns
from jobs.models import Job
from jobs.running import Run
from ontologies.models import Version as OntologyVersion
from psychometrics.scale import LEVEL_BOUND
from questions.bank import changes, labelling
from questions.bank.changes import Part
from questions.bank.content import Content
from questions.bank.labelling import concepts_named, ids_of
from questions.bank.proofreading import index_text
from questions.difficulty.guessing import all_clues, first_guess
from questions.generation import Question as Generated
from questions.models import Item, Level, Question, Rating, Remark, Tag, Version
from questions.signals import announce, questions_added

# Few enough to write in under 50 ms.
BATCH = 50

_DEEDS = {"approved": "approved {}", "rejected": "rejected {}", "draft": "returned {} to draft"}

LEVEL_RANGES = {
    Level.LOW.value: Q(current__item__difficulty__lt=-LEVEL_BOUND),
    Level.MEDIUM.value: Q(current__item__difficulty__range=(-LEVEL_BOUND, LEVEL_BOUND)),
    Level.HIGH.value: Q(current__item__difficulty__gt=LEVEL_BOUND),
}


@dataclass
class Draft:
    """A new question's rows, not yet saved or linked to each other."""

    question: Question
    item: Item
    version: Version
    concept: str = ""
    tags: Sequence[Tag] = ()
    rating: Rating | None = None

    def __post_init__(self) -> None:
        index_text(self.version)


def usable(course: Course) -> QuerySet[Question]:
    """What may go into a test."""
    return course.questions.filter(status=Question.Status.APPROVED, objections="")


def flagged(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Those that the newest version of their ontology casts doubt on."""
    return questions.exclude(objections="").exclude(status=Question.Status.REJECTED)


def reported(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Those in which an expert has found a fault that no author has dealt with."""
    versions = Remark.objects.filter(is_fault=True, is_settled=False).values("item__versions")
    return questions.filter(current__in=versions).exclude(status=Question.Status.REJECTED)


def count_by_status(course: Course) -> dict[str, int]:
    counts = dict(course.questions.values_list("status").annotate(Count("pk")))
    return {status: counts.get(status, 0) for status in Question.Status.values}


def at_level(questions: QuerySet[Question], level: str) -> QuerySet[Question]:
    """By current difficulty, which is the prediction until answers move it."""
    return questions.filter(LEVEL_RANGES[level])


def new_item(version: Version) -> Item:
    """With the first guess, from what its source says of it."""
    return predicted_item(*first_guess(all_clues(version.clues, version.rank)))


def predicted_item(difficulty: float, sd: float, by: str) -> Item:
    return Item(predicted=difficulty, predicted_sd=sd, predicted_by=by, difficulty=difficulty, difficulty_sd=sd)


def numbered_options(texts: Iterable[str]) -> list[dict[str, object]]:
    return [{"id": number, "text": text} for number, text in enumerate(texts, 1)]


def generated_draft(question: Generated, origin: OntologyVersion, audience: str) -> Draft:
    version = Content(question.stem, question.options, question.answer, question.explanation).as_version(
        ontology_version=origin,
        audience=audience,
        source=question.source,
        source_answer=question.answer,
        scores=question.scores,
        rank=question.rank,
        level=question.level,
        valid=question.valid,
        clues=question.clues,
    )
    tags = labelling.tags_named(origin.ontology.course, question.tags) if question.tags else {}
    return Draft(Question(), new_item(version), version, question.concept or "", list(tags.values()))


def set_status(questions: QuerySet[Question], status: str, reason: str = "", by: Membership | None = None) -> int:
    """What has been approved is never reworded behind the author's back."""
    reason, count = reason if status == Question.Status.REJECTED else "", 0
    what = _DEEDS[status] + (f" ({Question.Reason(reason).label.lower()})" if reason else "")
    for batch in batches(ids_of(questions)):
        these = Question.objects.filter(pk__in=batch)
        with taking_turns():
            rows = these.values_list("pk", "status", "reject_reason", "current__is_frozen")
            before = {pk: dict(zip(("status", "reason", "is_frozen"), state, strict=True)) for pk, *state in rows}
            changes.note(batch, Part.STATUS, what, by, before)
            if status == Question.Status.APPROVED:
                Version.objects.filter(current_of__in=batch, is_frozen=False).update(is_frozen=True)
            count += these.update(status=status, reject_reason=reason)
    return count


@transaction.atomic
def set_objections(objections: Mapping[int, str]) -> None:
    """By question: why the newest version of its source makes it wrong, or "" if nothing does."""
    old = Question.objects.filter(pk__in=objections).values_list("pk", "objections")
    changed = [Question(pk=pk, objections=objections[pk]) for pk, text in old if text != objections[pk]]
    flagged_ids = [question.pk for question in changed if question.objections]
    changes.note(flagged_ids, Part.DOUBTS, "flagged {}, after a new version of its source")
    Question.objects.bulk_update(changed, ["objections"])


def set_for_practice(author: Membership, questions: QuerySet[Question], is_open: bool) -> int:
    """Returns how many changed. Practice serves an opened question only while it is approved."""
    count = 0
    for batch in batches(ids_of(questions.exclude(is_for_practice=is_open))):
        with taking_turns():
            count += Question.objects.filter(pk__in=batch).update(is_for_practice=is_open)
    if count:
        audit(author, f"{'Opened' if is_open else 'Closed'} {count:,} of the questions for practice")
    return count


@transaction.atomic
def save_drafts(course: Course, drafts: Sequence[Draft]) -> None:
    concepts = concepts_named(course, (draft.concept for draft in drafts))
    for draft in drafts:
        draft.question.concept = concepts.get(draft.concept)
        draft.item.question = draft.version.question = draft.question
        draft.version.item = draft.item
        if draft.rating:
            draft.rating.item = draft.item
    questions = Question.objects.bulk_create(draft.question for draft in drafts)
    Item.objects.bulk_create(draft.item for draft in drafts)
    Version.objects.bulk_create(draft.version for draft in drafts)
    Rating.objects.bulk_create(draft.rating for draft in drafts if draft.rating)
    tagging = Question.tags.through
    tagging.objects.bulk_create(tagging(question=draft.question, tag=tag) for draft in drafts for tag in draft.tags)
    only_version = Subquery(Version.objects.filter(question=OuterRef("pk")).values("pk"))
    Question.objects.filter(pk__in=[question.pk for question in questions]).update(current=only_version)
    for draft in drafts:
        draft.question.current = draft.version
    if any(draft.question.course_id for draft in drafts):
        announce(questions_added, course_id=course.pk)


def publish(run: Run, drafts: Sequence[Draft], message: str, next_url: str) -> None:
    """Write a job's questions out of sight, a batch at a time, then put them all into the course at once."""
    job = run.job
    _discard(job.questions.filter(course=None))
    for batch in run.batches("Saving the questions", drafts, BATCH):
        for draft in batch:
            draft.question.job, draft.question.creator = job, job.requested_by
        with taking_turns(), run.owning():
            save_drafts(job.course, batch)
    with run.publishing(message, next_url):
        job.questions.update(course=job.course)
        announce(questions_added, course_id=job.course_id)


def discard_unpublished() -> None:
    """Delete some of what failed and cancelled jobs wrote but never published."""
    abandoned = Question.objects.filter(course=None).exclude(job__status__in=Job.UNFINISHED)
    _discard(abandoned[: 10 * BATCH])


def _discard(questions: QuerySet[Question]) -> None:
    for batch in batches(list(questions.values_list("pk", flat=True)), BATCH):
        Question.objects.filter(pk__in=batch).delete()
