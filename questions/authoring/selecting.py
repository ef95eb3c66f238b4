"""The author's word on what to ask of a source. It holds for every later version.

Each change is made to the newest selection, so that two authors can work on different templates at once.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.urls import reverse

from accounts.models import Membership
from jobs.models import Job
from ontologies.models import Ontology
from questions.authoring.rewording import start_rewording
from questions.generation import Selection, Template
from questions.generation.template import short_name

Change = Callable[[Selection], Selection]


@transaction.atomic
def change_selection(author: Membership, ontology: Ontology, change: Change, next_url: str = "") -> Job:
    """Returns the job that brings the untouched drafts into step. `ontology` is left with the new selection."""
    newest = Ontology.objects.select_for_update().get(pk=ontology.pk)
    old = Selection.from_json(newest.selection)
    new = Selection.from_json(change(old).as_json())
    ontology.selection = new.as_json()
    ontology.save(update_fields=["selection"])
    next_url = next_url or reverse("questions:what_to_ask", args=[ontology.course_id, ontology.pk])
    return start_rewording(author, ontology, next_url, old.topic if new.topic != old.topic else None)


def ticked(selection: Selection, template_id: str, is_on: bool) -> Selection:
    return replace(selection, ticks={**selection.ticks, template_id: is_on})


def with_template(selection: Selection, template: Template) -> Selection:
    """An edited template keeps its place, and a new one comes first."""
    known = {one.id: one for one in selection.templates}
    templates = known | {template.id: template} if template.id in known else {template.id: template} | known
    return replace(selection, templates=list(templates.values()))


def without_template(selection: Selection, template_id: str) -> Selection:
    """An edited proposal goes back to the proposed wording."""
    return replace(selection, templates=[one for one in selection.templates if one.id != template_id])


def with_list(selection: Selection, name: str, is_complete: bool) -> Selection:
    """The word may have come from a file, where a name can be spelt in several ways."""
    said = (selection.partial, selection.complete)
    partial, complete = ({one for one in names if short_name(one) != short_name(name)} for names in said)
    (complete if is_complete else partial).add(name)
    return replace(selection, partial=sorted(partial), complete=sorted(complete))


def written_in(selection: Selection, template_id: str) -> Template | None:
    """The template, if an author has written or edited it."""
    return next((one for one in selection.templates if one.id == template_id), None)


def revision_of(stored: Any) -> str:
    """For telling whether a selection, or a template of it, is still as someone saw it."""
    return sha256(json.dumps(stored.as_json(), sort_keys=True).encode()).hexdigest()[:16] if stored else ""
