"""A course for next year: its sources, bank and tests, with today's difficulties as priors, and no learners."""

import math
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts.courses import has_simulated_members
from accounts.models import Course, Membership, Role, new_pseudonym
from analytics.models import Training
from assessments.marking.overruled import overruled_items
from assessments.models import Quota, Slot, new_join_code
from config.errors import InputError
from config.phrases import counted
from jobs import api as jobs
from jobs.batching import batches
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies import models as ontologies
from questions.assistant.models import Opinion
from questions.bank.api import new_item, predicted_item
from questions.bank.proofreading import index_text
from questions.models import Concept, Image, Item, Question, Rating, Tag, Version
from workspace.apps import file_fields

BATCH = 200
# Next year's class and teaching differ, so even a well measured difficulty is less sure there. In logits.
DRIFT = 0.3

Changes = Callable[[Any], dict[str, Any]]


def start_copying(author: Membership, name: str) -> Job:
    settings = reverse("workspace:manage", args=[author.course_id])
    title = f"Copying {author.course}"
    return jobs.start(copy_course, author.course, title, by=author, queue=Queue.HEAVY, next_url=settings, name=name)


def copy_course(run: Run, name: str) -> None:
    old, author = run.job.course, run.job.requested_by
    assert author
    # Until it is published it has no active member, so no one sees it. If it never is, housekeeping deletes it.
    now, copier = timezone.now(), Copier(run)
    hidden = {"created_at": now, "archived_at": None, "delete_after": now + timedelta(days=1)}
    copier.copy(Course.objects.filter(pk=old.pk), lambda _: {"name": name, "has_class_list": False, **hidden})
    new = Course.objects.get(pk=copier.ids[Course][old.pk])
    new_author = new.members.create(user=author.user, role=Role.AUTHOR, is_active=False)
    copier.ids[Membership][author.pk] = new_author.pk
    _copy_ontologies(copier, old)
    _copy_bank(copier, old, author)
    doubted = _follow_remarkings(copier, old)
    _copy_tests(copier, old)
    message = "This is the copy. Its tests are drafts, and it has no learners yet."
    if doubted:
        message += f" {counted(doubted, 're-marked question is', 're-marked questions are')} back among the drafts."
    with run.publishing(message, reverse("workspace:course", args=[new.pk])):
        Course.objects.filter(pk=new.pk).update(delete_after=None)
        Membership.objects.filter(pk=new_author.pk).update(is_active=True)


def abandoned_copy() -> Course | None:
    """What a killed, failed or cancelled job left, once no job can still be writing to it."""
    copying = Job.objects.filter(function=f"{__name__}.{copy_course.__name__}", status__in=Job.UNFINISHED)
    return Course.objects.filter(~Exists(copying), delete_after__isnull=False).first()


class Copier:
    """Copies rows and their files a batch at a time, pointing each at the copies of what it pointed at."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.step = "Copying the course"
        self.ids: dict[Any, dict[int, int]] = defaultdict(dict)

    def copy(self, rows: QuerySet, changes: Changes = lambda row: {}) -> None:
        model, ids = rows.model, list(rows.order_by("pk").values_list("pk", flat=True))
        for batch in self.run.batches(self.step, ids, BATCH):
            originals = model._base_manager.filter(pk__in=batch).order_by("pk")
            copies = {row.pk: copy for row in originals if (copy := self._copy_of(row, changes(row)))}
            with self.run.owning():
                model._base_manager.bulk_create(copies.values())
            self.ids[model].update({pk: copy.pk for pk, copy in copies.items()})

    def _copy_of(self, row: Model, changes: dict[str, Any]) -> Model | None:
        """None for a row that needs something that was not copied, such as one made while the copy ran."""
        values = {field.attname: getattr(row, field.attname) for field in row._meta.fields if not field.primary_key}
        for field in row._meta.fields:
            if field.is_relation and field.attname not in changes:
                values[field.attname] = self.ids[field.related_model].get(values[field.attname])
                if values[field.attname] is None and not field.null:
                    return None
        copy = type(row)(**values | changes | dict.fromkeys(file_fields(type(row)), ""))
        for name in file_fields(type(row)):
            with getattr(row, name).open() as content:
                getattr(copy, name).save(content.name.rpartition("/")[2], content, save=False)
        return copy


def _copy_ontologies(copier: Copier, course: Course) -> None:
    copier.step = "Copying the sources"
    uploads = ontologies.Upload.objects.filter(version__ontology__course=course)
    copier.copy(course.ontologies.all())
    # Housekeeping deletes an old upload that has no version, as these have none for a moment.
    copier.copy(uploads, lambda upload: {"created_at": timezone.now()})
    copier.copy(ontologies.Source.objects.filter(upload__in=uploads))
    copier.copy(ontologies.Version.objects.filter(ontology__course=course))


def _copy_bank(copier: Copier, course: Course, author: Membership) -> None:
    """Each question starts again from its current version."""
    copier.step = "Copying the questions"
    for model in (Concept, Tag, Image):
        copier.copy(model._default_manager.filter(course=course))
    versions = Version.objects.filter(current_of__course=course)
    items = Item.objects.filter(pk__in=versions.values("item"))
    sources = {
        item: Version(rank=rank, clues=clues) for item, rank, clues in versions.values_list("item", "rank", "clues")
    }
    is_real = not has_simulated_members(course)
    copier.copy(course.questions.all())
    copier.copy(Question.tags.through.objects.filter(question__course=course))
    copier.copy(items, lambda item: _as_prior(item, sources.get(item.pk, Version()), is_real))
    copier.copy(versions, lambda version: {"number": 1})
    _point_to_versions(list(copier.ids[Question].values()))
    raters = course.members.filter(pk__in=Rating.objects.filter(item__in=items).values("rater")).exclude(pk=author.pk)
    anonymous = {"user_id": None, "label": "", "has_namesake": False, "is_active": False}
    copier.copy(raters, lambda rater: {"pseudonym": new_pseudonym(), **anonymous})
    copier.copy(Rating.objects.filter(item__in=items))
    copier.copy(Opinion.objects.filter(item__in=items))


def _follow_remarkings(copier: Copier, course: Course) -> int:
    """The re-markings stay behind, so a question that one overruled is to be vetted again. Returns how many are."""
    overruled, copies = overruled_items(course), copier.ids[Question]
    doubted = course.questions.filter(current__item__in=list(overruled)).exclude(status=Question.Status.REJECTED)
    rules = {copies[pk]: overruled[item] for pk, item in doubted.values_list("pk", "current__item") if pk in copies}
    for version in Version.objects.filter(current_of__in=list(rules)):
        if key := rules[version.question_id].only_key:
            version.key, version.explanation = key, ""
            version.options = [option | {"feedback": ""} for option in version.options]
            index_text(version)
            version.save()
    return Question.objects.filter(pk__in=list(rules)).update(status=Question.Status.DRAFT)


def _as_prior(item: Item, version: Version, is_real: bool) -> dict[str, Any]:
    """What simulated answers taught is left behind, because nothing in the copy would say where it came from."""
    fresh = predicted_item(item.predicted, item.predicted_sd, item.predicted_by)
    if item.answers and is_real:
        fresh = predicted_item(item.difficulty, math.hypot(item.difficulty_sd, DRIFT), Item.CARRIED_OVER)
    elif item.predicted_by.startswith(Training.LABEL):
        # Models are trained for one course, and the copy will train its own.
        fresh = new_item(version)
    fresh.assistant_rating = item.assistant_rating
    return {field.attname: getattr(fresh, field.attname) for field in Item._meta.fields if not field.is_relation}


def _point_to_versions(question_ids: list[int]) -> None:
    only_version = Subquery(Version.objects.filter(question=OuterRef("pk")).values("pk")[:1])
    for ids in batches(question_ids, BATCH):
        batch = Question.objects.filter(pk__in=ids)
        batch.update(current=only_version)
        if batch.filter(current=None).exists():
            raise InputError("A question was edited while the course was being copied. Copy it again.")


def _copy_tests(copier: Copier, course: Course) -> None:
    copier.step = "Copying the tests"
    never_given = {"opens_at": None, "closes_at": None, "retimed_at": None, "keys_were_out": False}
    copier.copy(course.tests.all(), lambda test: {"join_code": new_join_code(), **never_given})
    copier.copy(Quota.objects.filter(test__course=course))
    slots = Slot.objects.filter(test__course=course)
    newest = dict(slots.values_list("pk", "version__question__current"))
    copier.copy(slots, lambda slot: {"version_id": copier.ids[Version][newest[slot.pk]]})
