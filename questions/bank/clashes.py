"""Pairs of questions that must not share a test: one gives away the other's answer, or repeats its fact."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from ontologies.models import Ontology
from questions.bank.proofreading import folded, plain_text
from questions.generated import generator_of
from questions.generation import Generator
from questions.generation.giveaways import Reading
from questions.generation.review.footprints import Footprint
from questions.models import Version

REPEATS = "repeats the fact of"
GIVES_AWAY = "gives away the answer to"
IS_GIVEN_AWAY = "has its answer given away by"

_PICTURE = re.compile(r"\]\(image:([\w.]+)")

Kind = TypeVar("Kind", Footprint, Reading)


class _Profile(NamedTuple):
    reading: Reading
    pictures: frozenset[str]
    ontology_id: int | None
    footprint: Footprint | None
    # Its source says all that its text does.
    is_as_generated: bool


class Clashes:
    """Remembers what it has worked out for each version. Load them with `select_related("ontology_version")`."""

    def __init__(self) -> None:
        self._profiles: dict[int, _Profile] = {}
        self._generators: dict[int, Generator] = {}

    def between(self, version: Version, other: Version) -> str:
        """How the first bears on the second, in words that go between them; "" if they can share a test."""
        mine, theirs = self._profile(version), self._profile(other)
        if mine.footprint and theirs.footprint and mine.ontology_id == theirs.ontology_id:
            clash = _clash(mine.footprint, theirs.footprint)
            if clash or (mine.is_as_generated and theirs.is_as_generated):
                return clash
        # "What does this graph show?" is a new question with each picture.
        if mine.pictures and theirs.pictures and mine.pictures != theirs.pictures:
            return ""
        return _clash(mine.reading, theirs.reading)

    def among(self, version: Version, others: Iterable[Version]) -> list[Version]:
        return [other for other in others if self.between(version, other)]

    def _profile(self, version: Version) -> _Profile:
        if version.pk not in self._profiles:
            ontology_id = version.ontology_version.ontology_id if version.ontology_version else None
            footprint = None
            if ontology_id:
                footprint = self._generator(ontology_id).footprint(version.source, version.source_answer)
            pictures = frozenset(_PICTURE.findall(" ".join([version.stem, *version.texts])))
            self._profiles[version.pk] = _Profile(
                _reading(version), pictures, ontology_id, footprint, version.number == 1
            )
        return self._profiles[version.pk]

    def _generator(self, ontology_id: int) -> Generator:
        """One for all of an ontology's versions, so that their questions can be compared."""
        if ontology_id not in self._generators:
            self._generators[ontology_id] = generator_of(Ontology.objects.get(pk=ontology_id).latest_version())
        return self._generators[ontology_id]


def _reading(version: Version) -> Reading:
    stem, options = plain_text(version)
    if version.is_true_false:
        return Reading(folded(stem))
    distractors = list(map(folded, options))
    return Reading(folded(stem), distractors.pop(version.answer), distractors)


def _clash(mine: Kind, theirs: Kind) -> str:
    if mine.repeats(theirs):
        return REPEATS
    return GIVES_AWAY if mine.gives_away(theirs) else IS_GIVEN_AWAY if theirs.gives_away(mine) else ""
