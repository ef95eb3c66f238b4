"""Deleting a source, with its versions and files."""

from django.db import models
from django.urls import reverse

from accounts.courses import audit
from accounts.models import Membership
from config.errors import InputError
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.models import Ontology, Version
from ontologies.signals import source_deleting


def start_deleting(member: Membership, ontology: Ontology) -> Job:
    title, back = f"Deleting {ontology}", ontology.get_absolute_url()
    return jobs.start(
        delete, member.course, title, by=member, queue=Queue.HEAVY, next_url=back, ontology_id=ontology.pk
    )


def delete(run: Run, ontology_id: int) -> None:
    sources = reverse("ontologies:list", args=[run.job.course_id])
    if not (ontology := Ontology.objects.filter(pk=ontology_id).first()):  # asked for twice
        run.update(next_url=sources)
        return
    if dependant := _dependant(ontology):
        raise InputError(f"“{dependant}” is a record of this source, so it cannot be deleted.")
    source_deleting.send(Ontology, ontology=ontology, run=run)
    try:
        with run.publishing(f"{ontology} was deleted.", sources):
            if run.job.requested_by:
                audit(run.job.requested_by, f"Deleted the source {ontology}")
            ontology.delete()
    except models.RestrictedError as error:
        raise InputError("Questions still refer to this source, so it was not deleted. Try again.") from error


def _dependant(ontology: Ontology) -> models.Model | None:
    """Something of another app's, such as a study, that would be deleted with it."""
    for relation in Version._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            rows = relation.field.model._default_manager.filter(**{f"{relation.field.name}__ontology": ontology})
            if found := rows.first():
                return found
    return None
