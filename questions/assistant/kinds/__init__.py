"""Each kind of consultation: where its requests come from in a course, and what becomes of its replies."""

from collections.abc import Mapping
from typing import Any, Protocol

from questions.assistant.kinds import notes, opinions, templates
from questions.assistant.models import Consultation, Part
from questions.assistant.tasks.replies import Reading


class Kind(Protocol):
    SCHEMA: dict[str, Any]

    def read(self, part: Part, reply: str) -> Reading:
        """Checks a reply, and writes nothing."""

    def keep(self, part: Part) -> None:
        """Whatever else goes into the transaction that saves the reading."""

    def follow_up(self, consultation: Consultation) -> Part | None:
        """A further request, once all have their replies."""


KINDS: Mapping[str, Kind] = {
    Consultation.Kind.TEMPLATES: templates,
    Consultation.Kind.OPINION: opinions,
    Consultation.Kind.NOTES: notes,
}
