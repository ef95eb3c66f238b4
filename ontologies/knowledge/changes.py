"""What differs between two versions of an ontology, in their stated triples."""

from collections.abc import Hashable, Iterable
from typing import Any

from pyroaring import BitMap

from .display import Display
from .index import Index
from .terms import Term
from .triples import Pair, Triples

MOST_LISTED = 200
KINDS = ("classes", "properties", "individuals")


def compare(old: Index, new: Index, language: str) -> dict[str, Any]:
    """For classes, properties, individuals and facts: how many were added and removed, and the first of each."""
    shared: dict[Hashable, int] = {}
    before, after = _Side(old, language, shared), _Side(new, language, shared)
    changes: dict[str, Any] = {
        kind: {"added": after.terms_not_in(before, kind), "removed": before.terms_not_in(after, kind)} for kind in KINDS
    }
    return changes | {"facts": {"added": after.facts_not_in(before), "removed": before.facts_not_in(after)}}


class _Side:
    """One version, with its terms numbered afresh so that equal terms have equal numbers in both."""

    def __init__(self, index: Index, language: str, shared: dict[Hashable, int]) -> None:
        self.index = index
        self.display = Display(index, language)
        self.stated = Triples(index.terms, index.stated.relations)
        self.shared = shared
        self.ids = [self._id("_:" if n in index.terms.blanks else term) for n, term in enumerate(index.terms)]
        self._identify_blanks()
        self.predicates = {self.ids[predicate]: pairs for predicate, pairs in self.stated.relations.items()}

    def terms_not_in(self, other: "_Side", kind: str) -> dict[str, Any]:
        theirs = BitMap([other.ids[number] for number in getattr(other.index, kind)])
        ours = [number for number in getattr(self.index, kind) if self.ids[number] not in theirs]
        return {"count": len(ours), "first": [self.display.mention(number) for number in ours[:MOST_LISTED]]}

    def facts_not_in(self, other: "_Side") -> dict[str, Any]:
        facts: list[tuple[int, ...]] = []
        unlisted = self.index.terms.blanks | self.index.layout_terms
        for predicate, pairs in self.stated.relations.items():
            if predicate in unlisted:
                continue
            theirs = {other._key(pair) for pair in other.predicates.get(self.ids[predicate], ())}
            facts += [(s, predicate, o) for s, o in pairs if s not in unlisted and self._key((s, o)) not in theirs]
        their_axioms = {other.ids[node] for node in other.stated.free_blanks}
        facts += [(node,) for node in self.stated.free_blanks if self.ids[node] not in their_axioms]
        first = [[self._mention(number) for number in fact] for fact in sorted(facts)[:MOST_LISTED]]
        return {"count": len(facts), "first": first}

    def _mention(self, number: int) -> dict[str, str]:
        mention = self.display.mention(number)
        return {"name": mention["name"][:300], "iri": mention["iri"]}

    def _key(self, pair: Pair) -> int:
        return self.ids[pair[0]] << 32 | self.ids[pair[1]]

    def _id(self, identity: Term | frozenset[Pair]) -> int:
        return self.shared.setdefault(identity, len(self.shared))

    def _identify_blanks(self) -> None:
        """A blank node is known by what is said of it, so innermost nodes go first. A cycle is cut where it is met."""
        about, entered = self.stated.about_blanks, set()
        waiting = [(node, False) for node in about]
        while waiting:
            node, is_ready = waiting.pop()
            if is_ready:
                self.ids[node] = self._id(frozenset(self._renumbered(about[node])))
            elif node not in entered:
                entered.add(node)
                waiting += [(node, True), *((value, False) for _, value in about[node] if value in about)]

    def _renumbered(self, pairs: Iterable[Pair]) -> Iterable[Pair]:
        return ((self.ids[predicate], self.ids[value]) for predicate, value in pairs)
