"""Keeping a batch from asking the same thing twice, in any direction or wording."""

from collections import defaultdict
from collections.abc import Sequence

from questions.difficulty.facts import Condition, Facts

from .draft import Draft

Fact = tuple[int, ...]


class Asked:
    """What earlier questions have asked."""

    def __init__(self) -> None:
        self._stems: set[frozenset[Fact]] = set()
        self._questions: dict[Fact, list[frozenset[Fact]]] = defaultdict(list)

    def add(self, draft: Draft) -> None:
        self._stems.add(_stem(draft.asked))
        tested = _tested(draft.facts, draft.asked, draft.key)
        for fact in tested:
            self._questions[fact].append(tested)

    def is_repeat(self, facts: Facts, asked: Sequence[Condition], key: int, may_share: bool) -> bool:
        """Whether the stem has been asked, or any of its facts; with `may_share`, over half of either one's facts."""
        if _stem(asked) in self._stems:
            return True
        tested = _tested(facts, asked, key)
        earlier = [other for fact in tested for other in self._questions.get(fact, ())]
        return any(not may_share or 2 * len(tested & other) > min(len(tested), len(other)) for other in earlier)


def _stem(asked: Sequence[Condition]) -> frozenset[Fact]:
    """A condition is known by its target and its answers, so that an inverse or an equivalent is the same one."""
    return frozenset([(c.target, len(space), space.min()) for c in asked if (space := c.space)])


def _tested(facts: Facts, asked: Sequence[Condition], key: int) -> frozenset[Fact]:
    return frozenset([_fact(facts, condition, key) for condition in asked])


def _fact(facts: Facts, condition: Condition, key: int) -> Fact:
    """Two entities make one fact, whichever of them is asked for and by whatever property."""
    facet, target = condition
    if facts.about == "values":
        return (target, facet.predicate, key if len(condition.space) > 1 else -1)
    if facet.kind == "value":
        return (key, facet.predicate, target if len(facet.targets.get(key, ())) > 1 else -1)
    return (key, target) if key < target else (target, key)
