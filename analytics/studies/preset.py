"""The study of Vinu and Kumar, repeated on an author's own ontology and class."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.expressions import Combinable
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course, Membership
from analytics.models import Analysis, Study
from assessments.assembly import building
from assessments.assembly.blueprints import Blueprint
from assessments.models import Quota, Test
from config.errors import InputError
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.models import Ontology
from questions.bank import api as bank
from questions.bank import labelling
from questions.generated import generator_of, made_from, sources_of
from questions.generation import Generator, Request
from questions.generation import Question as Generated
from questions.generation.request import parse_pattern
from questions.models import Level, Question


class Pattern(NamedTuple):
    title: str
    example: str
    published_stems: int
    published_valid: int


PATTERNS = {
    "type,in,value": Pattern("in + value", "Which film was produced by Kestrel and was released in 2014?", 38, 16),
    "type,out,in": Pattern("in + out", "Which film was produced by Kestrel and was directed by Ida Marsh?", 368, 169),
    "type,out": Pattern("out", "Which film was directed by Ida Marsh?", 405, 185),
}
EACH_LEVEL, MINUTES = 8, 40
# With fewer, not even a shorter test would have anything to compare.
FEWEST_LEVELS = 2
SETTINGS = {"basis": "self_rating", "grade_check": True, "equal_groups": True}
# Stems are sampled, since a large ontology has millions.
MOST_COUNTED = 2000
# Some are rejected in vetting, and some give each other away.
OFFERED_EACH_LEVEL = 3 * EACH_LEVEL
# A stem can reach several levels, so the levels take turns, or the first would use up the stems that the others need.
IN_ONE_TURN = 4
SEED = 1
NEEDS = (
    "The study needs things that belong to classes and are linked to each other, some by many links and some by few."
    " A single table seldom has that: its rows are all described alike, so their scores tie."
)


@dataclass(frozen=True)
class StudyBlueprint(Blueprint):
    """Its levels are the published ones, whatever the first guess or a model says."""

    tag: int | None = None

    @property
    def level(self) -> Combinable:
        return F("current__level")

    def level_of(self, question: Question) -> str:
        return question.version.level

    def sound(self) -> QuerySet[Question]:
        return super().sound().filter(tags=self.tag or 0)


def studies_of(course: Course) -> QuerySet[Study]:
    finished = course.studies.filter(Q(job=None) | Q(job__status=Job.Status.DONE))
    return finished.select_related("ontology_version__ontology", "tag", "test")


def start(author: Membership, ontology: Ontology) -> Job:
    back = reverse("analytics:studies", args=[author.course_id])
    title = f"Preparing the study of {ontology}"
    return jobs.start(
        prepare, author.course, title, by=author, queue=Queue.HEAVY, next_url=back, ontology_id=ontology.pk
    )


def prepare(run: Run, ontology_id: int) -> None:
    """The job: count each pattern's stems, and put enough valid ones of each level into the bank, to be vetted."""
    run.progress("Opening the ontology")
    course = run.job.course
    if not (ontology := course.ontologies.filter(pk=ontology_id).first()):
        raise InputError("The ontology has been deleted.")
    version = ontology.latest_version()
    generator = generator_of(version)
    counts = {pattern: _count(run, generator, pattern) for pattern in PATTERNS}
    if not any(count["valid"] for count in counts.values()):
        stems = sum(count["stems"] for count in counts.values())
        raise InputError(
            f"{ontology} gives {stems:,} stems of the study’s patterns, and none should be easier for experts than for"
            f" beginners. {NEEDS}"
        )
    in_bank = _already_in_bank(ontology)
    fresh = _generate(run, generator, ontology, Counter(in_bank.values()))
    offered = Counter([*in_bank.values(), *(question.level for question in fresh)])
    if len(offered) < FEWEST_LEVELS:
        raise InputError(_shortage(ontology, offered))

    with run.owning():
        study, _ = course.studies.update_or_create(
            job=run.job, defaults={"ontology_version": version, "counts": counts}
        )
        (study.tag,) = labelling.tags_named(
            course, [f"Study {course.studies.filter(pk__lte=study.pk).count()}"]
        ).values()
        study.save(update_fields=["tag"])
    labelling.add_tags(course, course.questions.filter(pk__in=in_bank), [study.tag.name])
    drafts = [bank.generated_draft(question, version, Request.audience) for question in fresh]
    for draft in drafts:
        draft.tags = [study.tag]
    message = f"The study has {len(drafts):,} new questions, and {len(in_bank):,} that were in the bank already."
    bank.publish(run, drafts, f"{message} {_shortage(ontology, offered)}".strip(), study.get_absolute_url())


def _shortage(ontology: Ontology, offered: Counter[str]) -> str:
    if all(offered[level] >= EACH_LEVEL for level in Level.values):
        return ""
    found = ", ".join(f"{offered[level]} {level}" for level in Level.values)
    return f"The study takes {EACH_LEVEL} questions of each level, and {ontology} gives {found}. {NEEDS}"


def _count(run: Run, generator: Generator, pattern: str) -> dict[str, Any]:
    request = Request(count=MOST_COUNTED, seed=SEED, patterns=(pattern,), is_strict=False)
    found = generator.generate(request, progress=_reporter(run, f"Counting stems: {PATTERNS[pattern].title}")).questions
    valid = sum(question.valid for question in found)
    return {"stems": len(found), "valid": valid, "is_complete": len(found) < MOST_COUNTED}


def _already_in_bank(ontology: Ontology) -> dict[int, str]:
    """The level of each question that suits the study, up to as many as are offered."""
    suitable = made_from(ontology).filter(valid=True, scores_are_stale=False, item__first_served_at=None)
    suitable = suitable.exclude(question__status=Question.Status.REJECTED).order_by("question__status", "pk")
    found: dict[str, list[int]] = {level: [] for level in Level.values}
    for question, level, source in suitable.values_list("question", "level", "source").iterator():
        if source and pattern_of(source) in PATTERNS and len(source["options"]) == Request.options:
            found[level].append(question)
    return {question: level for level, questions in found.items() for question in questions[:OFFERED_EACH_LEVEL]}


def _generate(run: Run, generator: Generator, ontology: Ontology, held: Counter[str]) -> list[Generated]:
    known, fresh = sources_of(ontology), list[Generated]()
    # The study's stems may say more than they must: most `in` conditions single the key out by themselves.
    suitable = Request(seed=SEED, patterns=tuple(PATTERNS), valid_only=True, is_strict=False)
    wanted = Counter(dict.fromkeys(Level.values, OFFERED_EACH_LEVEL)) - held
    while wanted:
        for level in list(wanted):
            run.progress("Writing the questions", len(fresh) / (len(fresh) + wanted.total()))
            request = replace(suitable, count=min(wanted[level], IN_ONE_TURN), level=level)
            batch = generator.generate(request, known).questions
            known += [(question.source, question.answer) for question in batch]
            fresh += batch
            wanted -= Counter({level: len(batch) if len(batch) == request.count else wanted[level]})
    return fresh


def _reporter(run: Run, step: str) -> Callable[[int, int], None]:
    return lambda done, wanted: run.progress(step, done / wanted)


def pattern_of(source: dict[str, Any] | None) -> str:
    """Empty for a question that was not generated."""
    if not source:
        return ""
    kinds = [part["kind"] for part in source["conditions"]]
    is_plain = kinds and "via" not in kinds and source.get("form", "match") == "match"
    return ",".join(parse_pattern(" ".join(kinds))) if is_plain else ""


def blueprint_of(study: Study) -> StudyBlueprint:
    quotas = [Quota(level=level, count=EACH_LEVEL) for level in Level.values]
    return StudyBlueprint(study.course, quotas, valid_only=True, tag=study.tag_id)


def build_test(study: Study, *, may_be_short: bool = False) -> Test:
    """Its questions are pinned, because drawing again would go beyond the study's patterns."""
    blueprint = blueprint_of(study)
    if not blueprint.pool().exists():
        raise InputError("Approve some of the study’s questions first.")
    test = building.build(blueprint, str(study)[:150], MINUTES, may_be_short=may_be_short)
    with transaction.atomic():
        if not Study.objects.filter(pk=study.pk, test=None).update(test=test):
            test.delete()
            return Test.objects.get(pk__in=Study.objects.filter(pk=study.pk).values("test"))
        test.slots.update(is_pinned=True)
        # A test's own quotas go by the current difficulty, and would find it short of some level.
        test.quotas.all().delete()
        Quota.objects.create(test=test, count=EACH_LEVEL * len(Level))
        Test.objects.filter(pk=test.pk).update(asks_grade=True)  # for the grade check
        Analysis.objects.create(course=study.course, test=test, settings=SETTINGS, due_at=timezone.now())
    return test
