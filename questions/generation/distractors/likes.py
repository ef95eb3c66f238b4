"""What makes a distractor plausible beside the key: the same sort of case, the same era, and about as well known."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from random import Random

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Facet, Facts, Via

from ..hierarchy.glosses import roots
from ..source import literals
from ..source.literals import Sort
from ..source.properties import Properties
from ..words import english
from ..words.lexicon import entry
from .lists import Extent, Lists

# How many years or counts make up a neighbourhood.
NEAREST = 10
# Among so many, some are skipped, as no one is taught to tell 1873 from 1874.
CROWDED, WIDEST_STRIDE = 50, 5
ENOUGH_NEIGHBOURS = 12
# A fact, or a definition's word, is something in common if no more than this share have it.
TELLING_SHARE = 1 / 3
MOST_FACTS = 12
# A larger glossary has headings to tell what is near a term.
MOST_DEFINITIONS = 1000
LENGTH_STEP = 10  # characters

_PARTS = "ADJ NOUN VERB ADV"  # the likeliest first, for a word that can be several


class Likes:
    def __init__(self, lists: Lists, properties: Properties) -> None:
        self.facts = lists.facts
        self.properties = properties
        self.lists = lists
        self._as_common = cache(self._find_as_common)
        self.neighbours = cache(_neighbours)
        self._bands = cache(_bands)
        self._scale = cache(self._find_scale)
        self._span = cache(self._find_span)
        self._by_part_of_speech = cache(self._find_by_part_of_speech)
        self._of_like_length = cache(self._find_of_like_length)
        self._by_word = cache(self._find_by_word)

    def of(self, lead: AnyCondition, key: int, count: int, random: Random) -> list[BitMap]:
        """Sets of entities that are each like the key in some way, the weightiest first."""
        return list(filter(None, self._likes(lead, key, count, random)))

    def _likes(self, lead: AnyCondition, key: int, count: int, random: Random) -> Iterator[BitMap]:
        facet, sort = lead.facet, self.properties.sort(lead.facet.predicate)
        if facet.predicate == NO_PROPERTY and self.facts.owners:
            return
        if self.facts.about == "values" and sort in literals.ORDERED:
            yield self._near(facet, key, random)
            return
        if isinstance(lead, Via) and len(lead.conditions) > 1:  # Other winners of that prize, in other years.
            yield facet.holders_of(max((further.space for further in lead.conditions), key=len))
        if sort is Sort.PROSE:
            if isinstance(lead, Condition) and facet.kind == "in":
                views = self.properties.views
                yield facet.holders_of(union(views.children[parent] for parent in views.parents.get(lead.target, ())))
            if facet.kind == "in":
                yield self._of_like_length(facet, len(self.lists.text(key)) // LENGTH_STEP)
            yield self._on_the_same_subject(facet, key)
        if facet.predicate in self.properties.translations:
            yield self._by_part_of_speech(facet).get(self._part_of_speech(facet, key), NOTHING)
        if isinstance(lead, Condition) and facet.kind in ("in", "out"):
            peers = self.lists.kinds.answers_for_peers(facet, lead.target)
            yield next((usual for usual in peers if usual.difference_cardinality(lead.space) >= count), NOTHING)
        for gender in self._genders:
            yield union(gender.holders[value] for value in gender.targets.get(key, ()))
        for dated in self._dated:
            if key in dated.targets:
                yield self._near(dated, dated.targets[key].min(), random)
        if facet.kind != "type":
            yield from self._nearby(lead, key)
            yield self._as_common(facet, len(facet.targets[key]).bit_length())

    def _nearby(self, lead: AnyCondition, key: int) -> Iterator[BitMap]:
        facet = lead.facet
        # If a list lacks anything, it is likeliest to be a neighbour of what it has. Mutual lists check each other.
        extent = self.lists.extent(facet)
        if extent is Extent.SINGLE or (extent is Extent.WHOLE and _is_mutual(facet, key)):
            yield self.neighbours(self.facts, key)
        is_whole = extent is Extent.SINGLE or (extent is Extent.WHOLE and self.facts.about == "values")
        if is_whole and isinstance(lead, Condition):
            # The capitals of the countries next door.
            nearby = self.neighbours(self.lists.kinds.facts, lead.target)[: 3 * ENOUGH_NEIGHBOURS]
            yield union(facet.holders.get(other, NOTHING) for other in nearby)

    def _on_the_same_subject(self, facet: Facet, key: int) -> BitMap:
        """Those whose definitions have the rarest words of the key's."""
        by_word = self._by_word(facet)
        found = BitMap()
        for sharers in sorted((by_word[word] for word in sorted(self._words(facet, key)) if word in by_word), key=len):
            found |= sharers if len(found) <= ENOUGH_NEIGHBOURS else NOTHING
        return found

    def _find_of_like_length(self, facet: Facet, band: int) -> BitMap:
        """A key that is much the longest or the shortest gives itself away."""
        texts = facet.users if len(facet.users) <= MOST_DEFINITIONS else ()
        return BitMap([text for text in texts if 2 / 3 <= len(self.lists.text(text)) / LENGTH_STEP / (band + 0.5) <= 2])

    def _find_by_word(self, facet: Facet) -> dict[str, BitMap]:
        found: dict[str, BitMap] = defaultdict(BitMap)
        for option in facet.users if len(facet.users) <= MOST_DEFINITIONS else ():
            for word in self._words(facet, option):
                found[word].add(option)
        return {word: options for word, options in found.items() if len(options) <= TELLING_SHARE * len(facet.users)}

    def _find_by_part_of_speech(self, facet: Facet) -> dict[str, BitMap]:
        found: dict[str, BitMap] = defaultdict(BitMap)
        for option in facet.users:
            found[self._part_of_speech(facet, option)].add(option)
        return found

    def _part_of_speech(self, facet: Facet, option: int) -> str:
        """Of a word's English, if it has any. Otherwise, a like ending hints at it."""
        own, other = (self.lists.text(thing).lower() for thing in (option, facet.targets[option].min()))
        if word := next((text.split()[-1] for text in (own, other) if text and english.are_words(text)), ""):
            return "small" if word in english.FUNCTION_WORDS else min(entry(word).lemmas, key=_PARTS.find, default="")
        return (own if facet.kind == "in" else other)[-2:]

    def _words(self, facet: Facet, option: int) -> frozenset[str]:
        return roots(f"{self.lists.text(option)} {self.lists.text(facet.targets[option].min())}")

    def _find_as_common(self, facet: Facet, band: int) -> BitMap:
        return union(self._bands(facet).get(other, NOTHING) for other in (band - 1, band, band + 1))

    def _near(self, facet: Facet, value: int, random: Random) -> BitMap:
        """The value may lie anywhere in its neighbourhood, or the key would too often be the middle option."""
        steps = list(self._scale(facet))
        stride, place = min(1 + len(steps) // CROWDED, WIDEST_STRIDE), bisect_left(steps, self._magnitude(value))
        start = min(place // stride - int(random.random() * NEAREST), len(steps) // stride - NEAREST)
        return self._span(facet, max(0, start) * stride + place % stride, stride)

    def _find_span(self, facet: Facet, start: int, stride: int) -> BitMap:
        return union(list(self._scale(facet).values())[start::stride][:NEAREST])

    def _find_scale(self, facet: Facet) -> dict[float, BitMap]:
        """The options at each year or count, in order."""
        is_own = self.facts.about == "values"
        found: dict[float, BitMap] = {}
        for value in facet.targets if is_own else facet.holders:
            found.setdefault(self._magnitude(value), BitMap()).update([value] if is_own else facet.holders[value])
        return dict(sorted(found.items()))

    def _magnitude(self, value: int) -> float:
        literal = self.properties.views.literal(value)
        return int(literal.text[:4]) if literals.is_date(literal) else literals.magnitude(literal) or 0

    @cached_property
    def _dated(self) -> list[Facet]:
        sort = self.properties.sort
        return [f for f in self.facts.links if f.by_year or (f.kind == "value" and sort(f.predicate) is Sort.YEAR)]

    @cached_property
    def _genders(self) -> list[Facet]:
        name = self.properties.words
        described = (facet for facet in self.facts.links if facet.kind != "in")
        return [f for f in described if name(f.predicate).rpartition(" ")[2] in ("gender", "sex")]


def sharers_of(facts: Facts, entity: int) -> list[BitMap]:
    """For each of the entity's uncommon facts, the rarest first, all that have it."""
    found = [
        holders
        for facet, targets in facts.profile(entity).items()
        if facet.kind != "type" and len(targets) <= MOST_FACTS
        for target in targets
        if 1 < len(holders := facet.holders[target]) <= max(TELLING_SHARE * len(facet.targets), 2)
    ]
    return sorted(found, key=len)


def _neighbours(facts: Facts, entity: int) -> BitMap:
    """Those that have the entity's rarest facts."""
    found = BitMap()
    for sharers in sharers_of(facts, entity):
        if len(found) > ENOUGH_NEIGHBOURS:
            break
        found |= sharers
    return found


def _bands(facet: Facet) -> dict[int, BitMap]:
    """The facet's users by how many values they have: 1, 2 to 3, 4 to 7 and so on."""
    found = defaultdict(list)
    for entity, own in facet.targets.items():
        found[len(own).bit_length()].append(entity)
    return {band: BitMap(entities) for band, entities in found.items()}


def _is_mutual(facet: Facet, entity: int) -> bool:
    return facet.targets[entity] == facet.holders.get(entity)
