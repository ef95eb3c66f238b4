"""Every check on a stem or a distractor that its evidence does not make."""

from collections.abc import Callable, Sequence
from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Facts, Via

from ..distractors.candidates import Candidates
from ..naming.garbled import Garbled
from ..source.literals import Sort
from .cues import Cues
from .doubts import Doubts
from .forms import Forms
from .overlaps import Overlaps
from .strays import Strays
from .taxonomy import Taxonomy


class Screen:
    def __init__(
        self,
        candidates: Candidates,
        garbled: Garbled,
        overlaps: Sequence[Sequence[str]],
        of_view: Callable[[Facts], "Screen"],
    ) -> None:
        self.candidates = candidates
        self.facts = candidates.facts
        self.cues = Cues(candidates)
        self.overlaps = Overlaps(candidates, overlaps)
        self.doubts = Doubts(candidates, self.overlaps)
        self.taxonomy = Taxonomy(candidates)
        self._forms = Forms(candidates)
        self._strays = Strays(candidates)
        self._of_view = of_view
        self._is_weak = cache(self._find_weakness)
        # Numbers and sentences have no name to be spoilt, nor a noun's form.
        sort = candidates.properties.sort(self.facts.links[0].predicate) if self.facts.about == "values" else Sort.TEXT
        self._has_names = sort is Sort.TEXT
        self.is_garbled = garbled.is_garbled if sort in (Sort.TEXT, Sort.PROSE, Sort.DATE) else lambda _: False

    def spoils_stem(self, asked: Sequence[AnyCondition], key: int) -> bool:
        plain = _plain(asked)
        if (owners := self.facts.owners) and plain and plain[0].facet.predicate == NO_PROPERTY:
            return self._of_view(owners).spoils_stem([Condition(owners.typing, key)], plain[0].target)
        if any(map(self._is_weak, asked)) or self.taxonomy.spoils_stem(plain, key):
            return True
        return any(self._strays.is_poor(facet, key) for facet, _ in plain if facet.predicate != NO_PROPERTY)

    def spoils_distractor(self, entity: int, fails: Sequence[AnyCondition], chosen: Sequence[int]) -> bool:
        """Whether a candidate would spoil a question whose options so far are `chosen`, the key first."""
        if any(self.may_be_true(condition, entity) for condition in fails) or self.clashes(entity, chosen):
            return True
        plain = _plain(fails)
        for facet, target in plain:
            if facet.predicate == NO_PROPERTY:
                continue
            if self._strays.is_poor(facet, entity) or self._shows_its_own(facet.targets.get(entity, NOTHING), entity):
                return True
            if self.cues.is_named_for(target, entity) and not self.cues.is_named_for(target, chosen[0]):
                return True
            if facet.kind == "in" and any(self.overlaps.overlap(facet, entity, other) for other in chosen):
                return True
        return self.taxonomy.spoils_distractor(entity, plain, chosen)

    def clashes(self, entity: int, chosen: Sequence[int]) -> bool:
        """Whether an option is unfit to stand beside these, whatever is asked."""
        if not self._has_names:
            return self.is_garbled(entity)
        if self.is_garbled(entity) or (self.facts.about != "classes" and self._forms.differ(chosen[0], entity)):
            return True
        return any(self.overlaps.are_one(entity, other) for other in chosen)

    def may_be_true(self, condition: AnyCondition, entity: int) -> bool:
        """Whether the entity may satisfy the condition in the world, for all that the source records otherwise."""
        if isinstance(condition, Condition):
            return self.doubts.may_be_true(condition, entity)
        beyond = self._of_view(condition.beyond)
        return any(
            all(not beyond.candidates.ground(c, other) or beyond.may_be_true(c, other) for c in condition.conditions)
            for other in condition.facet.targets[entity]
        )

    def _shows_its_own(self, values: BitMap, entity: int) -> bool:
        """That "Oakland Grill" is not in Reno needs no knowledge."""
        return len(values) == 1 and self._has_names and self.cues.is_named_for(values[0], entity)

    def _find_weakness(self, condition: AnyCondition) -> bool:
        if isinstance(condition, Via):
            return any(map(self._of_view(condition.beyond)._is_weak, condition.conditions))
        facet, target = condition
        if facet.predicate == NO_PROPERTY:
            return facet.kind == "type" and self.taxonomy.is_poor_class(target)
        return self.doubts.is_unsafe(condition) or self._strays.is_poor(facet, target)


def _plain(conditions: Sequence[AnyCondition]) -> list[Condition]:
    return [condition for condition in conditions if isinstance(condition, Condition)]
