"""A copy of a course forgets nothing, repeats no wrong key, and leaves nothing behind if it is cut short."""

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.db import models
from django.utils import timezone

from accounts.models import Course, Membership
from assessments.models import Marking
from jobs.models import Job
from questions.models import Rating
from tests.factories import make_member, make_question, make_test, run_jobs, take
from tests.ontologies.helpers import make_ontology
from workspace.courses import copying
from workspace.courses.retiring import purge_deleted

# For each model that is copied, the fields that start afresh. Any other field must arrive as it was.
COPIED = {
    "accounts.Course": "name has_class_list archived_at delete_after created_at",
    "ontologies.Ontology": "",
    "ontologies.Upload": "created_at",
    "ontologies.Source": "",
    "ontologies.Version": "",
    "questions.Concept": "",
    "questions.Tag": "",
    "questions.Image": "",
    "questions.Question": "job",
    "questions.Question_tags": "",
    "questions.Item": "predicted predicted_sd predicted_by first_served_at measured measured_sd answers"
    " difficulty difficulty_sd difficulty_source assistant_rating",
    "questions.Version": "number",
    "questions.Rating": "",
    "assessments.Test": "join_code opens_at closes_at retimed_at keys_were_out",
    "assessments.Quota": "",
    "assessments.Slot": "",
}
# What belongs to one year's people and answers.
LEFT_BEHIND = {
    "questions": "Change Decision Round Round_questions Round_experts Round_invitations Upload Remark",
    "assessments": "Marking ExtraTime ExtraAttempt Heartbeat Outage Attempt Response LateAnswer Turn"
    " ReleasedDifficulty",
    "accounts": "User Token Membership Coaching Invitation AuditEntry",
    "ontologies": "",
}


def copy_of(author):
    copying.start_copying(author, "Next year")
    assert {job.status for job in run_jobs()} == {"done"}
    return Course.objects.get(name="Next year")


def test_every_model_is_either_copied_or_left_behind_on_purpose():
    every = {model._meta.label for model in apps.get_models(include_auto_created=True)}
    left = {f"{app}.{name}" for app, names in LEFT_BEHIND.items() for name in names.split()}
    assert {label for label in every if label.split(".")[0] in LEFT_BEHIND} - left == set(COPIED)


def unusual(field, value):
    """Another value than the one that a forgotten field would get."""
    if value != field.get_default() or field.is_relation:
        return value
    for kind, other in [
        (models.BooleanField, not value),
        (models.JSONField, {"kept": True}),
        (models.DateTimeField, timezone.now()),
        ((models.IntegerField, models.FloatField), 7),
        ((models.CharField, models.TextField), "kept"),
    ]:
        if isinstance(field, kind):
            return other
    raise AssertionError(f"Give {field} an unusual value.")


def test_every_field_arrives_unless_it_is_meant_to_start_afresh(author, course):
    source = make_ontology(author)
    question = make_question(course, concept="Rivers", ontology_version=source.latest_version())
    question.tags.add(course.tags.create(name="Week 1"))
    course.images.create(name="a.png", file=ContentFile(b"picture", "a.png"))
    Rating.objects.create(item=question.version.item, rater=make_member(course, "expert"), value=4)
    make_test(course, [question]).quotas.create(level="low", count=1, concept=question.concept)
    run_jobs()
    originals = {label: apps.get_model(label)._base_manager.get() for label in COPIED}
    for row in originals.values():
        fields = [field for field in row._meta.fields if not field.primary_key and field.name != "delete_after"]
        values = {field.attname: unusual(field, field.value_from_object(row)) for field in fields}
        type(row)._base_manager.filter(pk=row.pk).update(**values)
        row.refresh_from_db()

    copy_of(author)

    for label, old in originals.items():
        new = type(old)._base_manager.exclude(pk=old.pk).get()
        for field in old._meta.fields:
            before, after = getattr(old, field.name), getattr(new, field.name)
            if field.primary_key or field.name in COPIED[label].split():
                continue
            if isinstance(field, models.FileField):
                with before, after:
                    assert before.read() == after.read() and before.name != after.name, field
            elif field.is_relation and before:
                assert after and after != before, field
            else:
                assert after == before, field
    test = Course.objects.get(name="Next year").tests.get()
    assert (test.state, test.keys_were_out, test.course.has_class_list, test.course.archived_at) == (
        "draft",
        False,
        False,
        None,
    )


def test_a_key_overruled_but_never_corrected_is_not_copied_as_approved(author, course):
    test = make_test(course, [make_question(course, explanation="Because") for _ in range(3)])
    take(test, [2, 2, 2])
    for slot, accepted in zip(test.slots.all(), ([2], [1, 2]), strict=False):
        Marking.objects.create(slot=slot, accepted=accepted, by=author)

    versions = [slot.version for slot in copy_of(author).tests.get().slots.all()]

    assert [(version.question.status, version.key, version.explanation) for version in versions] == [
        ("draft", 2, ""),
        ("draft", 1, "Because"),
        ("approved", 1, "Because"),
    ]


def test_a_copy_that_is_killed_is_cleared_away_once_no_job_can_write_to_it(author, course, monkeypatch):
    Rating.objects.create(item=make_question(course).version.item, rater=make_member(course, "expert"), value=4)
    members = Membership.objects.count()

    def die(*_):
        raise SystemExit

    job = copying.start_copying(author, "Next year")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(copying, "_copy_tests", die)
        run_jobs()
    purge_deleted()
    assert Membership.objects.count() == 2 * members

    Job.objects.filter(pk=job.pk).update(status="waiting")
    run_jobs()
    for _ in range(3):
        purge_deleted()

    assert sorted(Course.objects.values_list("name", "delete_after")) == [("Geography", None), ("Next year", None)]
    assert Membership.objects.count() == 2 * members
