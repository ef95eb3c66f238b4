"""Keeping a batch from asking the same thing twice, in any direction or wording."""

from collections import defaultdict
from collections.abc import Hashable

from questions.difficulty.facts import AnyCondition, Via

from ..filling.draft import Draft, told_by
from ..template import MATCH

Fact = tuple[int, ...]


class Asked:
    """What earlier questions have asked. Only a draft's stem and key count."""

    def __init__(self) -> None:
        self._stems: set[Hashable] = set()
        self._questions: dict[Fact, list[frozenset[Fact]]] = defaultdict(list)

    def add(self, draft: Draft) -> None:
        self._stems.add(_stem(draft))
        tested = _tested(draft)
        for fact in tested:
            self._questions[fact].append(tested)

    def has_stem(self, draft: Draft) -> bool:
        return _stem(draft) in self._stems

    def is_repeat(self, draft: Draft, may_share: bool) -> bool:
        """Whether the stem has been asked, or any of its facts.

        With `may_share`, a fact may be asked from its other end, and a longer stem may share up to half of its facts.
        """
        if self.has_stem(draft):
            return True
        tested = _tested(draft)
        earlier = [other for fact in tested for other in self._questions.get(fact, ())]
        if not may_share or not earlier:
            return bool(earlier)
        return len(tested) > 1 and any(2 * len(tested & other) > min(len(tested), len(other)) for other in earlier)


def fact_of(draft: Draft, condition: AnyCondition, option: int) -> Fact:
    """Two entities make one fact, whichever of them is asked for and by whatever property."""
    if isinstance(condition, Via):
        return (-1, *sorted([option, *told_by([condition])]))
    facet, target = condition
    if draft.facts.about == "values":
        return (target, facet.predicate, option if len(condition.space) > 1 else -1)
    if facet.kind == "value":
        return (option, facet.predicate, target if len(facet.targets.get(option, ())) > 1 else -1)
    return (option, target) if option < target else (target, option)


def _stem(draft: Draft) -> Hashable:
    """A condition is known by what it tells and its answers, so that an inverse or an equivalent is the same one."""
    told = frozenset([(*told_by([c]), len(space), space.min()) for c in draft.asked if (space := c.space)])
    return told if draft.form == MATCH else (told, draft.form, draft.key, *(facet.predicate for facet in draft.by))


def _tested(draft: Draft) -> frozenset[Fact]:
    return frozenset([fact_of(draft, condition, draft.key) for condition in draft.asked if draft.form == MATCH])
