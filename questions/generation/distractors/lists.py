"""How whole a property's lists are likely to be. An ontology never says, so it is judged by their shape and name."""

from collections import Counter
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.vocabulary import OWL
from questions.difficulty.facts import NO_PROPERTY, Facet, Facts

from ..hierarchy.kinds import Kinds
from ..source.views import Links
from ..words import english
from ..words.patterns import any_of

SAMPLED = 30
# A property is a list if its users have more values than this on average, and its values as many users.
LIST_LENGTH = 1.25
# A second adjective now and then ("blue", "grey") refines the first, and starts no list.
LONGEST_DESCRIPTION = 1.5
# One-to-one, but for a few exceptions.
NEARLY_ONE = 1.05
# What goes with a tag cannot be told from fewer cases than this.
FEWEST_TO_PREDICT = 3
# Lists were cut short if this share of them, and of enough of them, stop at one length.
AT_THE_CUT, FEWEST_CUT = 0.8, 20
IN_BULK = 200
# A property was noted only in passing if so few have it, and so small a share of their class.
FEW_USERS, SMALL_SHARE = 8, 1 / 4


class Extent(Enum):
    SINGLE = auto()  # one end has one value: a capital, a director
    WHOLE = auto()  # a state's neighbours, a river's states
    CUT = auto()  # the first three of a cast; a drug's main side effect
    OPEN = auto()  # features, uses, prey
    ANECDOTAL = auto()  # too few are noted to guess at the rest


class Lists:
    def __init__(self, facts: Facts, kinds: Kinds, text: Callable[[int], str], said: Mapping[int, bool]) -> None:
        """`said` is the author's word on whether a property's lists are partial."""
        self._said = said
        self.facts = facts
        self.kinds = kinds
        self.captions = kinds.captions
        self.text = text
        self.extent = cache(self._find_extent)

    def is_partial(self, facet: Facet) -> bool:
        return facet.kind != "type" and self.extent(facet) not in (Extent.SINGLE, Extent.WHOLE)

    def _find_extent(self, facet: Facet) -> Extent:
        index, predicate = self.captions.index, facet.predicate
        if (is_partial := self._said.get(predicate)) is not None:
            return Extent.CUT if is_partial else Extent.WHOLE
        if predicate == NO_PROPERTY:
            return Extent.WHOLE
        if self.facts.about == "classes" and facet.kind != "value":
            return Extent.OPEN if self._is_left_open(predicate) else Extent.WHOLE
        if predicate in index.functional or predicate in index.inverse_functional:
            return Extent.SINGLE
        objects, subjects = (facet.holders, facet.targets) if facet.kind == "in" else (facet.targets, facet.holders)
        names = [(self.captions.names.of(p) or "").lower() for p in (predicate, *index.inverses(predicate))]
        return self._by_name(names, objects, subjects) or self._by_shape(objects, subjects)

    def _is_left_open(self, predicate: int) -> bool:
        """That herons eat some frogs leaves them free to eat fish, unless an `only` says otherwise."""
        index, name = self.captions.index, (self.captions.names.of(predicate) or "").lower()
        is_closed = index.holders(OWL.onProperty, predicate).intersect(BitMap(index.pairs(OWL.allValuesFrom).subjects))
        kinds = ("endless", "open-ended", "range", "remedy", "example")
        is_open_ended = name == "contains" or any(_is(kind, [name]) for kind in kinds)
        return is_open_ended and not is_closed

    def _by_name(self, names: list[str], objects: Links, subjects: Links) -> Extent | None:
        is_single, is_thin = _length(objects, subjects) == 1, _are_thin(objects, subjects)
        is_in_a_table = self.captions.peers.is_in_a_table(min(objects))
        if _is("endless", names) and is_in_a_table:
            return Extent.CUT  # A teacher's own table lists what the class was taught.
        if _is("endless", names):
            return Extent.ANECDOTAL if is_thin or self._coverage(objects) < SMALL_SHARE else Extent.OPEN
        is_a_range = _is("range", names) and self._are_common_nouns(objects)
        if is_a_range and ((is_thin and not is_single) or not self._are_common_nouns(subjects)):
            return Extent.ANECDOTAL  # A species is seldom confined to the countries named for it.
        if _is("remedy", names) and not is_in_a_table:
            return Extent.OPEN
        if _is("example", names) or _is("remedy", names):
            return Extent.CUT
        return self._of_tags(objects, subjects) if _is("open-ended", names) and not is_single else None

    def _by_shape(self, objects: Links, subjects: Links) -> Extent:
        length = _length(objects, subjects)
        if length == 1 or _links(objects) <= NEARLY_ONE * min(len(objects), len(subjects)):
            return Extent.SINGLE
        if max(len(objects), len(subjects)) <= FEW_USERS and self._coverage(objects) < SMALL_SHARE:
            return Extent.ANECDOTAL
        is_description = length < LONGEST_DESCRIPTION and self._are_adjectives(subjects)
        if length > LIST_LENGTH and not is_description and self._may_be_tags(objects, subjects):
            return self._of_tags(objects, subjects)
        # In another language, the name cannot warn of a cast or of friends.
        is_cut = _are_cut(objects) or self._are_credits(objects, subjects) or not self.captions.is_english
        return Extent.CUT if is_cut else Extent.WHOLE

    def _may_be_tags(self, objects: Links, subjects: Links) -> bool:
        if self._are_people(subjects):
            return False
        if self.captions.is_english:
            return self._are_common_nouns(objects) or self._are_common_nouns(subjects)
        return not self._are_people(objects) and not _are_thin(objects, subjects)

    def _are_people(self, entities: Links) -> bool:
        return 2 * self.captions.peers.people.intersection_cardinality(BitMap(entities)) > len(entities)

    def _are_credits(self, objects: Links, subjects: Links) -> bool:
        """Whether many works each name several people. Credits gathered in bulk miss some, or use other names."""
        if min(len(objects), len(subjects)) < IN_BULK or _length(objects, subjects) <= LIST_LENGTH:
            return False
        return self._are_people(objects) or self._are_people(subjects)

    def _of_tags(self, objects: Links, subjects: Links) -> Extent:
        """What was left off a list can be guessed from many other lists, or else from the values' classes."""
        if self.captions.peers.is_in_a_table(min(objects)) and _are_thin(objects, subjects):
            return Extent.CUT
        classes = {self.kinds.nameable(value)[:1] for value in BitMap(subjects)[:SAMPLED]}
        return Extent.ANECDOTAL if _are_thin(objects, subjects) and len(classes) < FEWEST_TO_PREDICT else Extent.OPEN

    def _coverage(self, users: Links) -> float:
        """The share of their narrowest common class that the users make up."""
        facts = self.kinds.facts
        shared = BitMap.intersection(*map(facts.types, BitMap(users)[:SAMPLED]))
        return len(users) / min((len(facts.members(cls)) for cls in shared), default=len(users))

    def _are_adjectives(self, values: Links) -> bool:
        sample = BitMap(values)[:SAMPLED]
        return 2 * sum(english.is_plain_adjective(self.text(value)) for value in sample) > len(sample)

    def _are_common_nouns(self, entities: Links) -> bool:
        sample = BitMap(entities)[:SAMPLED]
        return 2 * sum(map(self.captions.is_common, sample)) > len(sample)


def _is(kind: str, names: list[str]) -> bool:
    return any(map(any_of(f"{kind}-relations").search, names))


def _links(lists: Links) -> int:
    return sum(map(len, lists.values()))


def _length(objects: Links, subjects: Links) -> float:
    """The average length of a property's lists, in the direction in which they are shorter."""
    return _links(objects) / max(len(objects), len(subjects))


def _are_thin(objects: Links, subjects: Links) -> bool:
    return _links(objects) < FEWEST_TO_PREDICT * min(len(objects), len(subjects))


def _are_cut(lists: Links) -> bool:
    length, count = Counter(map(len, lists.values())).most_common(1)[0]
    return length > 1 and count >= max(FEWEST_CUT, AT_THE_CUT * len(lists))
