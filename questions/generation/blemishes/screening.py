"""What would make a teacher edit a correct question. Such questions are asked only where there are too few others."""

from collections.abc import Sequence
from functools import cache

from questions.difficulty.facts import Condition

from ..draft import Draft
from ..naming.garbled import Garbled
from ..writing.writer import Writer
from .clumsy import Clumsy
from .doubts import Doubts
from .echoes import Echoes
from .forms import Forms
from .overlaps import Overlaps
from .puzzles import Puzzles
from .taxonomy import Taxonomy
from .trivia import Trivia


class Blemishes:
    def __init__(self, writer: Writer) -> None:
        self.catalogue = catalogue = writer.catalogue
        self.facts = catalogue.facts
        self._overlaps = Overlaps(catalogue)
        self._doubts = Doubts(catalogue, self._overlaps)
        self._echoes = Echoes(catalogue)
        self.puzzles = Puzzles(catalogue.phrasebook)
        self._clumsy = Clumsy(writer.clauses, self.puzzles)
        self._forms = Forms(catalogue)
        self._trivia = Trivia(catalogue)
        self._taxonomy = Taxonomy(catalogue)
        self.garbled = Garbled(catalogue.captions)
        self._is_garbled = self.garbled.is_garbled
        self._is_weak = cache(self._find_weakness)

    def in_stem(self, asked: tuple[Condition, ...], key: int, is_chosen: bool = False) -> bool:
        """`is_chosen` is true where the author asked for this size or pattern, and so for a stem of this length."""
        if self._is_garbled(key) or any(map(self._is_weak, asked)):
            return True
        if (not is_chosen and self._clumsy.is_a_mouthful(asked, key)) or any(
            self._clumsy.reads_badly(c, key) for c in asked
        ):
            return True
        if self._taxonomy.spoils_stem(asked, key):
            return True
        return any(self._trivia.is_poor(c.facet, key) or self._echoes.gives_away(c, key) for c in _links(asked))

    def to_mend(self, asked: tuple[Condition, ...], key: int) -> list[int]:
        """The terms in a stem that wait for the author's wording."""
        names = filter(self._is_garbled, (key, *(target for _, target in asked)))
        return [*names, *(facet.predicate for facet, _ in asked if self.puzzles.is_a_puzzle(facet))]

    def in_distractor(self, entity: int, fails: Sequence[Condition], chosen: Sequence[int]) -> bool:
        """Whether a candidate would spoil a question whose options so far are `chosen`, the key first."""
        if self.may_be_true(entity, fails, chosen) or self._is_garbled(entity):
            return True
        if self._taxonomy.spoils_distractor(entity, fails, chosen):
            return True
        if self.facts.about != "classes" and self._forms.differ(chosen[0], entity):
            return True
        if any(self._echoes.lacks_a_cue(condition, chosen[0], entity) for condition in fails):
            return True
        for condition in _links(fails):
            if self._trivia.is_poor(condition.facet, entity) or self._echoes.misleads(condition, entity):
                return True
            if condition.facet.kind == "in" and any(self._overlaps.overlap(condition.facet, entity, o) for o in chosen):
                return True
        return False

    def may_be_true(self, entity: int, fails: Sequence[Condition], chosen: Sequence[int]) -> bool:
        """The worst of a distractor's blemishes."""
        return any(self._doubts.may_be_true(condition, entity) for condition in _links(fails))

    def in_options(self, draft: Draft) -> bool:
        """What shows only in the options as a whole."""
        return self._taxonomy.spoils(draft) or bool(draft.naming and self._is_garbled(draft.naming.target))

    def _find_weakness(self, condition: Condition) -> bool:
        facet, target = condition
        if facet.kind == "type":
            return self._taxonomy.is_poor_class(target) or self._is_garbled(target)
        if self.catalogue.is_loose(facet) or self._doubts.is_unsafe(condition):
            return True
        if self._trivia.is_idle(facet) or self._trivia.is_poor(facet, target):
            return True
        return self._is_garbled(target)


def _links(conditions: Sequence[Condition]) -> list[Condition]:
    return [condition for condition in conditions if condition.facet.kind != "type"]
