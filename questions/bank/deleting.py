"""A question can be deleted for as long as nothing rests on it."""

from typing import Any

from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.courses import audit
from accounts.models import Membership
from config.phrases import counted
from jobs.running import Run
from ontologies.models import Ontology
from questions.bank import changes
from questions.models import Item, Question, Rating, Remark, Round, Version

WHAT_USES = "a test, practice, a rating round, a rating or uploaded responses"


def unused(questions: QuerySet[Question], author: Membership | None = None) -> QuerySet[Question]:
    """The `author`'s own rating, which may have come in with a file, is theirs to throw away."""
    this = OuterRef("pk")
    own = Q(rater=author, kind=Rating.Kind.AUTHOR) if author else Q()
    uses: list[QuerySet] = [
        Item.objects.filter(Q(first_served_at__isnull=False) | Q(answers__gt=0), question=this),
        Rating.objects.filter(item__question=this).exclude(own),
        Remark.objects.filter(item__question=this),
        Round.questions.through.objects.filter(question=this),
        # The apps above this one hold on to the versions that their tests, practice and uploads use.
        *(
            link.field.model._default_manager.filter(**{f"{link.field.name}__question": this})
            for link in Version._meta.related_objects
            if link.on_delete is models.RESTRICT and link.related_model is not Question
        ),
    ]
    return questions.filter(*(~Exists(use) for use in uses))


@transaction.atomic
def delete_unused(author: Membership, questions: QuerySet[Question]) -> int:
    changes.lock(author.course_id)
    ids = list(unused(questions, author).values_list("pk", flat=True))
    if ids:
        Question.objects.filter(pk__in=ids).delete()
        audit(author, f"Deleted {counted(len(ids), 'unused question')}")
    return len(ids)


def let_go_of_source(ontology: Ontology, run: Run, **_: Any) -> None:
    """Its untouched drafts and rejected questions are deleted, unless they were used. The rest stay, without it."""
    versions = Version.objects.filter(ontology_version__ontology=ontology)
    untouched = Q(status=Question.Status.DRAFT, current__is_frozen=False) | Q(status=Question.Status.REJECTED)
    for batch in run.batches("Deleting its unused questions", list(versions.values_list("question", flat=True)), 200):
        with run.owning():
            changes.lock(ontology.course_id)
            gone = unused(Question.objects.filter(untouched, pk__in=batch))
            Question.objects.filter(pk__in=list(gone.values_list("pk", flat=True))).delete()
            versions.filter(question__in=batch).update(ontology_version=None, is_frozen=True)
