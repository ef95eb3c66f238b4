"""What would make a teacher edit a correct question. Such questions are asked only where there are too few others."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import islice

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import Condition, Facet

from . import english
from .catalogue import Catalogue
from .draft import Draft
from .kinds import FEW_MEMBERS
from .shapes import Setting
from .wording import SLOT

SAMPLED = 30
# A property is a list if its users have more values than this on average, and its values as many users.
LIST_LENGTH = 1.5
# Where this share of the things with one tag have another, the rest may well have it too.
MOST_ALIKE = 1 / 3
ROOT_LENGTH = 4

# A lost apostrophe ("Chateau D Yquem"), or a code.
_GARBLED = re.compile(r"\w [DL] [AEIOUY][a-z]|\w:\w+:")
_VAGUE = re.compile(r"\bnon\b|\b(quality|attribute|characteristic|aspect|feature|category|being)$|^type of ")


class Blemishes:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.facts = catalogue.facts
        self.captions = catalogue.captions
        self._is_weak = cache(self._find_weakness)
        self._is_garbled = cache(self._find_garbling)
        self._is_roundabout = cache(self._find_roundabout)
        self._kind_apart = cache(self._find_kind_apart)
        self._is_tagging = cache(self._find_tagging)

    def in_stem(self, asked: tuple[Condition, ...], key: int) -> bool:
        facets = {condition.facet for condition in asked}
        is_clumsy = len(facets) > 1 and any(map(self._is_roundabout, facets))
        return is_clumsy or self._is_garbled(key) or any(map(self._is_weak, asked))

    def in_options(self, draft: Draft) -> bool:
        distractors = draft.distractors
        if any(map(self._is_garbled, distractors)):
            return True
        if self.facts.about == "values" and self._holds_its_owners_name(draft):
            return True
        return any(self._may_be_true(c, d) for c in draft.asked for d in distractors if d not in c.space)

    def _find_roundabout(self, facet: Facet) -> bool:
        """Whether a phrase is bearable only on its own: "has Erie among its lakes", "does Road 75 pass through"."""
        if facet.kind == "type" or self.catalogue.phrasebook.authored(facet):
            return False
        is_list = sum(map(len, facet.targets.values())) > LIST_LENGTH * len(facet.targets)
        phrase = self.catalogue.phrasebook.phrase(facet, Setting(one_target=not is_list))
        return bool(phrase and (phrase.relative or f"{SLOT} among " in phrase.predicate))

    def _holds_its_owners_name(self, draft: Draft) -> bool:
        """ "What is the model of the A-wing?" is answered by "RZ-1 A-wing", whatever other wings there are."""
        name = self.captions.name(draft.asked[0].target) or ""
        return f" {name} ".casefold() in f" {self.captions.views.literal(draft.key).text} ".casefold()

    def _may_be_true(self, condition: Condition, entity: int) -> bool:
        """Whether the entity may satisfy the condition in the world, for all that the ontology records otherwise."""
        facet, target = condition
        if facet.kind == "type":
            return self.facts.about == "classes" and self._sounds_like(entity, target)
        if (kind := self._kind_apart(condition)) and not kind.intersect(facet.targets.get(entity, NOTHING)):
            return True
        return self._is_tagging(facet) and (
            _goes_with(target, facet.targets.get(entity, NOTHING), facet.holders)
            if len(facet.holders) <= len(facet.targets)  # tags are fewer than the things that have them
            else _goes_with(entity, condition.space, facet.targets)
        )

    def _sounds_like(self, entity: int, cls: int) -> bool:
        """Whether a name starts a word as the class's last does, but is not that word: "curvature" and "curved"."""
        head = english.head_of(self.captions.noun(cls) or "")
        words = (self.captions.name(entity) or "").lower().split()
        return len(head) > ROOT_LENGTH and any(word.startswith(head[:ROOT_LENGTH]) for word in set(words) - {head})

    def _find_kind_apart(self, condition: Condition) -> BitMap:
        """The target's class, if it is had beside values of other classes: one's house says nothing of one's club."""
        facet, target = condition
        if facet.kind != "out" or self.facts.about != "individuals":
            return NOTHING
        classes = self.catalogue.kinds.nameable(target)
        kind = self.facts.members(classes[0]) if classes else self.facts.entities
        holders = condition.space[:SAMPLED]
        return kind if 2 * sum(not facet.targets[holder] <= kind for holder in holders) > len(holders) else NOTHING

    def _find_weakness(self, condition: Condition) -> bool:
        facet, target = condition
        if facet.kind == "type":
            return self._is_poor_class(target)
        return self.catalogue.is_loose(facet) or (facet.kind != "value" and self._is_garbled(target))

    def _is_poor_class(self, cls: int) -> bool:
        """Whether a class is a negation, a vague or vast heading, or a mere scale of adjectives."""
        members = self.facts.members(cls)
        if _VAGUE.search(self.captions.noun(cls) or "") or self._is_garbled(cls):
            return True
        if self.facts.about == "classes":
            return len(members) > FEW_MEMBERS
        return all(english.is_plain_adjective(self.captions.name(member) or "") for member in members)

    def _find_garbling(self, entity: int) -> bool:
        name = self.captions.name(entity) if entity in self.captions.index.named else None
        if not name or not self.captions.is_english or self.captions.is_renamed(entity):
            return False
        kind = english.head_of(self.catalogue.owners.kinds.noun_for(entity))
        if kind in english.WORKS:  # a title can be anything, but this is a footnote's mark
            return name.endswith(" 1")
        if kind in english.PEOPLE:
            return name[0].isupper() and name.rpartition(" ")[2].islower()
        # With no class to say otherwise, an odd word may be a surname.
        return bool(_GARBLED.search(name) or (kind and (english.is_misspelt(name) or self._lacks_an_apostrophe(name))))

    def _find_tagging(self, facet: Facet) -> bool:
        """Whether a property ties many things to many common nouns: features, uses, habitats. No such list is whole."""
        if facet.kind == "type" or self.facts.about == "classes":
            return False
        links = sum(map(len, facet.holders.values()))
        if links <= LIST_LENGTH * max(len(facet.holders), len(facet.targets)):
            return False
        return any(self._are_common_nouns(BitMap(end)) for end in (facet.holders, facet.targets))

    def _are_common_nouns(self, entities: BitMap) -> bool:
        sample = islice(entities, SAMPLED)
        noun_for, names = self.catalogue.owners.kinds.noun_for, self.captions.names
        named = [(names.of(e) or "", english.head_of(noun_for(e))) for e in sample if e < len(names.index.terms)]
        common = [kind not in english.WORKS | english.PEOPLE and english.are_words(name) for name, kind in named]
        return 3 * sum(common) > 2 * len(common)

    def _lacks_an_apostrophe(self, name: str) -> bool:
        """ "Dumbledores Army", where someone is called Dumbledore."""
        first, _, rest = name.partition(" ")
        return bool(rest) and first.endswith("s") and not english.is_word(first) and first[:-1] in self._last_names

    @cached_property
    def _last_names(self) -> set[str]:
        names = map(self.captions.given, self.captions.index.individuals)
        return {name.rpartition(" ")[2] for name in names if name and " " in name}


def _goes_with(tag: int, own: BitMap, owners: Mapping[int, BitMap]) -> bool:
    usual = owners.get(tag, NOTHING)
    return any(usual.intersection_cardinality(owners[other]) >= MOST_ALIKE * len(owners[other]) for other in own)
