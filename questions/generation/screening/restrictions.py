"""What spoils a question on the links between classes: "has a ham topping", "is part of the nucleus"."""

import re
from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, spread
from questions.difficulty.facts import Condition, Facet

from ..hierarchy.examples import MOST_BELOW_AN_OPTION
from ..hierarchy.glosses import SAMPLED
from ..hierarchy.headings import Headings

MOSTLY = 0.8
# A whole that holds this share of all parts is likely to hold the rest too, by way of the wholes recorded for them.
LARGEST_WHOLE = 0.2

_QUALIFIED = re.compile(", | - ")  # as in a catalogue: "vesicle, internal"
_HAS_PARTS = re.compile(r"has (\w+ )?(part|component|participant|member)|contains|includes|involves", re.IGNORECASE)


class Restrictions:
    def __init__(self, headings: Headings) -> None:
        self.headings = headings
        self.facts = headings.facts
        self.kinds = headings.kinds
        self.glosses = headings.glosses
        self._is_poor_property = cache(self._find_poor_property)

    def is_poor(self, condition: Condition, key: int, is_alone: bool) -> bool:
        facet, target = condition
        if self._is_poor_property(facet) or self._is_too_broad(target if facet.kind == "out" else key):
            return True
        if any(_QUALIFIED.search(self.headings.captions.name(term) or "") for term in (key, target)):
            return True
        if facet.kind == "in" and self.glosses.form(target).is_adjective:  # "the cross section of tubular"
            return True
        own = facet.targets[key]
        # "Reciprocal of" relates words and not things, and lists of what holds both ways are seldom whole.
        is_mirrored = key in facet.targets.get(target, NOTHING)
        # What is part of the nucleus is part of the cell, but nobody asks that.
        is_indirect = own.intersect(condition.space - self.facts.types(key))
        # "Has a meat topping" is a fair question alone, but not beside "has a ham topping".
        is_general = facet.kind == "out" and own.intersect(self.facts.members(target))
        return is_mirrored or is_indirect or (is_general and not is_alone) or self._is_a_vast_whole(condition, key)

    def misfits(self, entity: int, condition: Condition, key: int) -> bool:
        """Whether a distractor is unlike the key, or has too much to do with what the stem names."""
        form, target = self.glosses.form, condition.target
        if form(entity).is_adjective != form(key).is_adjective or self._is_too_broad(entity):
            return True
        return self.kinds.are_in_line(entity, target) or self.headings.may_go_together(entity, target)

    def _is_too_broad(self, cls: int) -> bool:
        return len(self.facts.members(cls)) > MOST_BELOW_AN_OPTION or self.kinds.is_vague(cls)

    def _is_a_vast_whole(self, condition: Condition, key: int) -> bool:
        facet = condition.facet
        parts, all_parts = (
            (condition.space, facet.targets) if facet.kind == "out" else (facet.targets[key], facet.holders)
        )
        is_vast = len(parts) > max(LARGEST_WHOLE * len(all_parts), MOST_BELOW_AN_OPTION)
        return is_vast and facet.predicate in self.glosses.index.transitive

    def _find_poor_property(self, facet: Facet) -> bool:
        """Whether a property takes names apart ("air flow sensor" has the tag "air"), or lists a stray part or two."""
        name, fillers = self.glosses.name, facet.targets if facet.kind == "out" else facet.holders
        sample = [(cls, fillers[cls]) for cls in spread(BitMap(fillers), SAMPLED)]
        spelt_out = sum(any(name(filler) <= name(cls) for filler in found) for cls, found in sample)
        is_short = sum(len(self.kinds.lowest(found)) for _, found in sample) < 2 * len(sample)
        has_parts = _HAS_PARTS.fullmatch(self.headings.captions.given(facet.predicate) or "")
        return spelt_out > MOSTLY * len(sample) or (is_short and bool(has_parts))
