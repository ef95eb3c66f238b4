"""Everything that reading and reasoning found out about an ontology."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .triples import Relations, Terms


class SourceFile(NamedTuple):
    name: str
    syntax: str


@dataclass
class Stated:
    """What the files say, before any reasoning."""

    terms: Terms
    relations: Relations
    files: list[SourceFile]
    prefixes: dict[str, str]
    notes: list[str]  # what the readers had to mend or leave out

    @property
    def size(self) -> int:
        return sum(map(len, self.relations.values()))


class Contradiction(NamedTuple):
    """`cause` is a sentence with a numbered gap, such as {0}, for each of `terms`."""

    cause: str
    terms: list[int]
    entities: list[int]  # those to keep out of questions


@dataclass
class Inferred:
    """What follows from the stated triples. Aliases have been replaced here, as `same_as` says."""

    relations: Relations
    same_as: dict[int, int]
    undecided: list[int]
    contradictions: list[Contradiction]
    reasoner: str = "rules"
    notes: list[str] = field(default_factory=list)
