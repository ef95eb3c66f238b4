"""Distractors for "is a kind of": terms that stand under a rival heading as the key does under its own."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union

from ..words import english
from .examples import BROAD, Examples

# Beyond its parent, a class has rivals only in a part of the hierarchy that is this small, or this near its size.
FEW_MEMBERS = 60
WIDEST = 8
# What is filed under a vague heading of this size has next to nothing in common.
VAST = 250
MOST_RIVALS = 20
MOST_IN_A_POOL = 12


class Cousins:
    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        self.headings = headings = examples.headings
        self.facts = headings.facts
        self.captions = headings.captions
        self.glosses = headings.glosses
        self.rivals = headings.rivals
        self.ladder = cache(self._ladder)
        self.rivals_of = cache(self._rivals_of)
        self._circles = cache(self._find_circles)
        self._pattern = cache(self._find_pattern)

    def _rivals_of(self, cls: int) -> list[BitMap]:
        """Headings to set beside one as options: its siblings, and then its cousins too."""
        form, pools = self.glosses.form, [NOTHING]
        for ring in self._neighbours(cls, len(self.facts.members(cls))):
            pools.append(pools[-1] | BitMap([c for c in ring[:MOST_RIVALS] if form(c).matches(form(cls))]))
        return list(filter(None, pools))

    def _ladder(self, cls: int, key: int) -> list[BitMap]:
        """Pools of the key's form, the likest first. Each term has whatever words the key shares with the class."""
        name, form, members = self.glosses.name, self.glosses.form, self.facts.members
        echo = name(key) & name(cls)
        rungs, pool = [], BitMap()
        for circle in self._circles(cls, 1 if key in self.headings.below(cls, 1) else 2):
            alike = BitMap([term for term in circle if self._can_stand_beside(term, key) and echo <= name(term)])
            pool = pool | self.examples.best_known(alike, MOST_IN_A_POOL)
            same_words = BitMap([term for term in alike if name(term) & name(key) > echo])
            same_rank = BitMap([t for t in pool if bool(members(t)) == bool(members(key)) and form(t) == form(key)])
            rungs += [same_words, same_rank, pool]
        return [rung for place, rung in enumerate(rungs) if rung and rung not in rungs[:place]]

    def _can_stand_beside(self, term: int, key: int) -> bool:
        """Whether the two are of one form, and not a broad heading and a single thing."""
        fewer, more = sorted(len(self.facts.members(option)) for option in (term, key))
        return self.glosses.form(term).matches(self.glosses.form(key)) and (fewer > 0 or more < BROAD)

    def _find_circles(self, cls: int, depth: int) -> list[BitMap]:
        """The terms as far below the class's siblings as the key is below the class; then those below its cousins."""
        outside = self.rivals.outsiders(cls) - union(map(self.facts.types, self.facts.members(cls)))
        outside -= self._in_overlapping_siblings(cls)
        anchor, best_known = self._anchor(cls), self.examples.best_known

        def terms(rivals: list[int]) -> BitMap:
            examples = union(best_known(self.examples.of(rival, depth) & outside) for rival in rivals)
            return BitMap([term for term in examples if self.is_safe(term, cls)])

        circles = []
        for ring in self._neighbours(anchor, len(self.facts.members(cls))):
            rivals = list(islice((other for other in ring if self._is_rival(other, anchor)), MOST_RIVALS))
            # "Wild animal" is a better rival to "farm animal" than "bird" is.
            parallel = terms([other for other in rivals if self._pattern(other) == self._pattern(anchor)])
            circles.append(parallel if len(parallel) > 1 else terms(rivals))
            if len(circles[0]) >= MOST_IN_A_POOL:
                break
        return circles

    def _in_overlapping_siblings(self, cls: int) -> BitMap:
        """If some multi-model databases store documents, the others may."""
        members = self.facts.members
        siblings = union(self.headings.below(parent, 1) for parent in self.captions.views.parents.get(cls, ()))
        return union(found for found in map(members, siblings) if not self.rivals.are_apart(found, members(cls)))

    def _anchor(self, cls: int) -> int:
        """Adjectives other than colours shade into each other, so the rivals of "rough" are those of "texture"."""
        form = self.glosses.form
        if not form(cls).is_adjective or self.captions.name(cls) in english.COLOURS:
            return cls
        small = (above for above in self.facts.types(cls) if len(self.facts.members(above)) <= FEW_MEMBERS)
        nouns = [above for above in small if not form(above).is_adjective]
        return min(nouns, key=self.headings.kinds.breadth, default=cls)

    def _neighbours(self, cls: int, size: int) -> Iterator[BitMap]:
        """The class's siblings, and then its cousins. A tangle has no levels, so there its uncles count too."""
        headings, members, above = self.headings, self.facts.members, self.captions.views.parents
        parents = above.get(cls, NOTHING)
        plain: list[int | None] = [parent for parent in parents if not headings.kinds.is_vague(parent)]
        subjects = plain or [parent for parent in parents or [None] if self._is_small(parent, size)]
        siblings = union(headings.below(subject, 1) for subject in subjects)
        yield siblings
        grandparents = [g for parent in parents for g in above.get(parent, NOTHING) if not headings.kinds.is_vague(g)]
        if headings.is_tangled:
            yield union(headings.below(g, depth) for g in grandparents for depth in (1, 2)) - siblings
        else:
            most = max(FEW_MEMBERS, WIDEST * size)
            yield union(headings.below(g, 2) for g in grandparents if len(members(g)) <= most) - siblings

    def _is_small(self, parent: int | None, size: int) -> bool:
        """Whether a vague parent, or the whole hierarchy, is narrow enough to hold rivals for a class of this size."""
        members = self.facts.entities if parent is None else self.facts.members(parent)
        return len(members) <= VAST * max(1, size / WIDEST)

    def _find_pattern(self, cls: int) -> tuple[bool, bool]:
        """Whether a class is named as a variety of one above it, and whether by an adjective."""
        own, *above = (self.captions.head(c) for c in (cls, *self.facts.types(cls)))
        return own in above, self.glosses.form(cls).is_adjective

    def _is_rival(self, other: int, cls: int) -> bool:
        """Whether a heading is a plain alternative to the class, and no tag or near-synonym."""
        members = self.facts.members
        is_apart = bool(members(other)) and self.rivals.are_apart(members(other), members(cls))
        return is_apart and self.headings.is_firm(other) and self.is_safe(other, cls)

    def is_safe(self, term: int, cls: int) -> bool:
        """Whether nothing said of a term or a class suggests the other. "GNU Prolog" belongs wherever "Prolog" does."""
        if term in self.rivals.disjoint_members(cls):
            return True
        own_headings = map(self.glosses.name, self.facts.types(term) - self.facts.types(cls))
        if not self.headings.own_words(cls).isdisjoint(self.glosses.said(term).union(*own_headings)):
            return False
        name = f" {self.captions.name(term)} ".casefold()
        members = (self.captions.name(member) for member in self.facts.members(cls)[:FEW_MEMBERS])
        return not self.headings.may_go_together(term, cls) and not any(f" {m} ".casefold() in name for m in members)
