"""The author's say in how an ontology's questions read. It goes by IRI, so it holds for every later version."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from accounts.models import Membership
from jobs.models import Job
from ontologies.models import Ontology
from questions.generation import Wording
from questions.upkeep import start_rewording

Stored = dict[str, Any]


@dataclass(frozen=True)
class Term:
    """What an author can set for one class, property or entity. Blanks stand for the defaults."""

    iri: str
    name: str = ""
    is_off: bool = False
    phrases: dict[str, str] = field(default_factory=dict)

    def applied_to(self, stored: Stored) -> Stored:
        others_off = [iri for iri in stored.get("off", []) if iri != self.iri]
        return stored | {
            "names": stored.get("names", {}) | {self.iri: self.name},
            "off": [*others_off, self.iri] if self.is_off else others_off,
            "phrases": stored.get("phrases", {}) | {self.iri: self.phrases},
        }


@transaction.atomic
def change_wording(author: Membership, ontology: Ontology, change: Callable[[Stored], Stored]) -> Job:
    """The change is made to the newest wording, so that two authors can edit different terms at once."""
    ontology = Ontology.objects.select_for_update().get(pk=ontology.pk)
    ontology.wording = Wording.from_json(change(ontology.wording)).as_json()
    ontology.save(update_fields=["wording"])
    return start_rewording(author, ontology)
