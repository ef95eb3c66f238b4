"""What a source says of how hard a draft is, beside its scores: how common its names are, and the author's column."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from random import Random

from ontologies.knowledge import Literal
from questions.difficulty import own_column
from questions.difficulty.facts import AnyCondition
from questions.difficulty.guessing import Spread
from questions.difficulty.word_frequency import commonness

from ..filling.draft import Draft, told_by
from ..filling.sampling import Sampler
from ..filling.writer import Writer
from ..material import Material
from ..template import MATCH

STEMS_COMPARED = 50
# In Zipf. Names that differ by less are numbered ("Course 12"), or all unknown to the word list.
LEAST_SD = 0.15
# Anything longer is a description, whose rarest word says little.
MOST_WORDS = 8


class Familiarity:
    def __init__(self, material: Material) -> None:
        self.material = material
        self._commonness = cache(self._find_commonness)
        self._spread = cache(self._find_spread)

    def clues(self, draft: Draft, writer: Writer) -> dict[str, float]:
        found = {}
        if self._by_author:
            things = {draft.key, *writer.bind(draft).values()}
            if said := [self._by_author[thing] for thing in sorted(things) if thing in self._by_author]:
                found["column"] = sum(said) / len(said)
        # To find the odd one out, or the largest, a learner must know every option.
        options = (draft.key,) if draft.form == MATCH else draft.options
        if (spread := self._spread(writer)) and (common := self._of_names(draft.asked, *options)) is not None:
            found["names"] = -spread.logit(common)
        return found

    def _find_spread(self, writer: Writer) -> Spread:
        """Names are compared within a template: any country's is commoner than any enzyme's."""
        sampler = Sampler(writer.query, Random(0), False, {})
        stems = filter(None, (sampler.draw(Counter()) for _ in range(min(2 * sampler.breadth, STEMS_COMPARED))))
        return Spread([common for stem in stems if (common := self._of_names(*stem)) is not None], LEAST_SD)

    def _of_names(self, asked: Sequence[AnyCondition], *options: int) -> float | None:
        known = [common for common in map(self._commonness, (*options, *told_by(asked))) if common is not None]
        return sum(known) / len(known) if known else None

    def _find_commonness(self, thing: int) -> float | None:
        """A symbol or a translation is no word of the source's language."""
        captions, text = self.material.captions, self._text(thing)
        if text.count(" ") >= MOST_WORDS or (thing in captions.verbatim and not captions.is_renamed(thing)):
            return None
        return commonness(text, self.material.wording.language)

    def _text(self, thing: int) -> str:
        term = self.material.views.term(thing)
        return term.text if isinstance(term, Literal) else self.material.captions.given(thing) or ""

    @cached_property
    def _by_author(self) -> dict[int, float]:
        material, found = self.material, dict[int, float]()
        for predicate in material.index.properties - material.switched_off:
            if sign := own_column.direction(material.properties.words(predicate)):
                pairs = material.index.relation(predicate)
                cells = dict(zip(pairs.subjects, map(self._text, pairs.objects), strict=True))
                found |= own_column.logits(cells, sign)
        return found
