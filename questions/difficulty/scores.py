"""The difficulty scores of Vinu E.V. and P. Sreenivasa Kumar, "Modeling of Item-Difficulty for Ontology-based MCQs".

Equation numbers are theirs. docs/published-scores.md gives the formulas, and what we settled where they are silent.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import log1p
from typing import NamedTuple

from pyroaring import BitMap

from .facts import AnyCondition, Condition, Facts

AUDIENCES = ("beginner", "average", "expert")

# Where there is no link at all, the equations would divide by zero.
HALF_A_LINK = 0.5


class Scores(NamedTuple):
    expert: float
    beginner: float
    similarity: float
    obscurity: float

    @property
    def average(self) -> float:
        """Eq. 5."""
        return (self.expert + self.beginner) / 2

    @property
    def choice_set(self) -> float:
        """Eq. 10."""
        return self.similarity * self.obscurity

    def predicted(self, audience: str) -> float:
        """Eq. 11."""
        return getattr(self, audience) * self.choice_set

    def as_json(self, audience: str) -> dict[str, float]:
        names = ("expert", "beginner", "average", "similarity", "obscurity", "choice_set")
        return {name: round(getattr(self, name), 6) for name in names} | {
            "predicted": round(self.predicted(audience), 6)
        }


class Scorer:
    """Scores questions on one set of facts. What belongs to one condition or entity is worked out once."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.popularity = cache(self._popularity)
        self.connectivity = cache(self._connectivity)
        self._expert = cache(self.expert)
        self._twins = cache(self._count_twins)
        self._spaces = cache(self._smallest_first)
        self._chain_ratio = cache(self._ratio_in_chain)

    def score(self, stem: Sequence[AnyCondition], key: int, distractors: Sequence[int]) -> Scores:
        return Scores(
            expert=sum(map(self._expert, stem)),
            beginner=sum([self.beginner(condition, key) for condition in stem]),
            similarity=sum(self.sims(stem, key, distractors)) / len(distractors),
            obscurity=self.obscurity(key, distractors),
        )

    # The stem

    def expert(self, condition: AnyCondition) -> float:
        """One term of Eq. 1."""
        return log1p(len(condition.space)) / self.popularity(condition)

    def beginner(self, condition: AnyCondition, key: int) -> float:
        """One term of Eq. 4."""
        return self.depth_ratio(condition, key) / (1 + log1p(len(condition.space)))

    def _popularity(self, condition: AnyCondition) -> float:
        """Eq. 2: how many links an entity that satisfies the condition gets from those that do not."""
        space, linkers = condition.space, self.facts.linkers
        links = sum([linkers(entity).difference_cardinality(space) for entity in space & self.facts.linked])
        return (links or HALF_A_LINK) / len(space)

    def depth_ratio(self, condition: AnyCondition, key: int) -> float:
        """Eq. 3: how far down the key's longest chain of classes, or of properties, the condition lies."""
        facts, name, is_class = self.facts, condition.facet.predicate, False
        if isinstance(condition, Condition) and condition.facet.kind == "type":
            name, is_class = condition.target, True
        below = (facts.classes if is_class else facts.properties).below(name)
        if not below:
            return 1.0
        if is_class:
            return self._chain_ratio(True, name, tuple(facts.types(key)))
        used = {facet.predicate for facet in facts.profile(key) if facet.kind != "type"}
        return self._chain_ratio(False, name, tuple(sorted(used)))

    def _ratio_in_chain(self, is_class: bool, name: int, among: tuple[int, ...]) -> float:
        hierarchy = self.facts.classes if is_class else self.facts.properties
        position = 1 + _longest_chain(name, hierarchy.above, BitMap(among))
        return position / (position + _longest_chain(name, hierarchy.below, BitMap(among)))

    # The choice set

    def sims(self, stem: Sequence[AnyCondition], key: int, distractors: Sequence[int]) -> list[float]:
        """Eq. 6, for each distractor."""
        spaces = [condition.space for condition in stem] or [self.facts.entities]
        right = _common(spaces)
        sims = []
        for distractor in distractors:
            shared = [space for space in spaces if distractor in space]
            sims.append(right / _common(shared or [self.facts.entities]) + self.general(key, distractor) ** 2)
        return sims

    def general(self, key: int, distractor: int) -> float:
        """Eq. 6: how alike two entities are in all that is known of them."""
        return (self._twins(key) + self._twins(distractor)) / 2 / self._sharing(key, distractor)

    def _count_twins(self, entity: int) -> int:
        return 1 if entity in self.facts.singled_out else self._sharing(entity, entity)

    def _sharing(self, first: int, second: int) -> int:
        """How many entities satisfy every condition that these two both do."""
        found, fewest = None, 1 + (first != second)
        for space in self._spaces(first):
            if second in space:
                found = space if found is None else found & space
                if len(found) == fewest:
                    break
        return len(self.facts.entities if found is None else found)

    def _smallest_first(self, entity: int) -> list[BitMap]:
        """The spaces of the entity's conditions, in the order that makes them quickest to intersect."""
        profile = self.facts.profile(entity).items()
        return sorted([facet.holders[t] for facet, targets in profile if not facet.by_year for t in targets], key=len)

    def obscurity(self, key: int, distractors: Sequence[int]) -> float:
        """Eq. 8 and 9."""
        fame = self.connectivity(key) / 2 + sum([log1p(self.connectivity(entity)) for entity in distractors])
        return 1 / (fame or HALF_A_LINK / 2)

    def _connectivity(self, entity: int) -> int:
        """Def. 5: how many of those that link to the entity are of another kind."""
        facts = self.facts
        own = facts.types(entity)
        if not own or not (linkers := facts.linkers(entity)):
            return 0
        same_kind = own | BitMap.intersection(*map(facts.classes.below, own))
        return sum([not facts.types(linker) <= same_kind for linker in linkers])


def _common(spaces: list[BitMap]) -> int:
    if len(spaces) == 2:
        return spaces[0].intersection_cardinality(spaces[1])
    return len(BitMap.intersection(*spaces) if len(spaces) > 2 else spaces[0])


def _longest_chain(start: int, beyond: Callable[[int], BitMap], among: BitMap) -> int:
    """The most steps that can be taken from `start`, each to something strictly beyond the last."""
    steps: dict[int, int] = {}
    # Whatever lies beyond a name has fewer names beyond it, so this order meets the far end first.
    for name in sorted(beyond(start) & among, key=lambda name: len(beyond(name))):
        steps[name] = 1 + max((steps[other] for other in beyond(name) & among), default=0)
    return max(steps.values(), default=0)
