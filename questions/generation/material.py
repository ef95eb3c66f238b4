"""All that is worked out from one version of a source under one wording. Each part is made when it is first needed."""

from collections.abc import Callable
from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge import Index
from ontologies.knowledge.merges import doubtfully_merged
from ontologies.knowledge.triples import union
from questions.difficulty.facts import Facts

from .distractors.candidates import Candidates
from .naming.captions import Captions
from .naming.garbled import Garbled
from .screening.screen import Screen
from .source.handles import numbered
from .source.properties import Properties
from .source.views import Views
from .template import Selection
from .wording import Wording


class Material:
    def __init__(self, index: Index, wording: Wording, selection: Selection) -> None:
        self.index = index
        self.wording = wording
        self.selection = selection
        self.views = Views(index)
        self.captions = Captions(self.views, wording)
        self.garbled = Garbled(self.captions)
        self.properties = Properties(self.views, self.captions.names)
        self.candidates = cache(self._candidates)
        self.screen: Callable[[Facts], Screen] = cache(
            lambda facts: Screen(self.candidates(facts), self.garbled, selection.overlaps, self.screen)
        )

    @cached_property
    def switched_off(self) -> BitMap:
        """A property's inverse tells the same facts, so it goes off too."""
        off = BitMap(numbered(self.wording.off, self.index))
        return off | union(map(self.index.inverses, off & self.index.properties))

    @cached_property
    def merged(self) -> BitMap:
        return doubtfully_merged(self.index)

    @cached_property
    def barred(self) -> BitMap:
        """What the author switched off, what the source has retired, and what contradicts itself or is two things."""
        return self.switched_off | self.index.deprecated | self.index.contradictory | self.merged

    @cached_property
    def partial(self) -> dict[int, bool]:
        """The author's word on whether a property's lists are partial. It holds for its inverse too."""
        said = dict.fromkeys(self.selection.partial, True) | dict.fromkeys(self.selection.complete, False)
        known = {self.properties.property_named(name): is_partial for name, is_partial in said.items()}
        return {p: word for prop, word in known.items() if prop is not None for p in (prop, *self.index.inverses(prop))}

    @cached_property
    def has_a_taxonomy(self) -> bool:
        """Whether its classes or concepts are things to ask about."""
        return bool(self.views.concepts) or len(self.index.classes) > len(self.index.individuals)

    def label(self, predicate: int) -> str:
        """A property's name, as a sentence would have it."""
        return self.captions.given(predicate) or self.properties.short_name(predicate).replace("_", " ")

    def _candidates(self, facts: Facts) -> Candidates:
        return Candidates(facts, self.captions, self.properties, self.barred, self.partial, self.candidates)
