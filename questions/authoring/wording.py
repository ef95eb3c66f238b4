"""The author's say in how an ontology's questions read. It holds for every later version."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from accounts.models import Membership
from jobs.models import Job
from ontologies.models import Ontology
from questions.authoring.rewording import start_rewording
from questions.generation import Wording

Stored = dict[str, Any]


@dataclass(frozen=True)
class Term:
    """What an author can set for one class, property, entity or value. Blanks stand for the defaults."""

    handle: str
    name: str = ""
    is_off: bool = False
    phrases: dict[str, str] = field(default_factory=dict)

    def applied_to(self, stored: Stored) -> Stored:
        others_off = [other for other in stored.get("off", []) if other != self.handle]
        return stored | {
            "names": stored.get("names", {}) | {self.handle: self.name},
            "off": [*others_off, self.handle] if self.is_off else others_off,
            "phrases": stored.get("phrases", {}) | {self.handle: self.phrases},
        }


@transaction.atomic
def change_wording(
    author: Membership, ontology: Ontology, change: Callable[[Stored], Stored], next_url: str = ""
) -> Job:
    """The change is made to the newest wording, so that two authors can edit different terms at once."""
    ontology = Ontology.objects.select_for_update().get(pk=ontology.pk)
    ontology.wording = Wording.from_json(change(ontology.wording)).as_json()
    ontology.save(update_fields=["wording"])
    return start_rewording(author, ontology, next_url)
