"""What spoils a question about classes: a class that says little, or options that do not belong side by side."""

from collections.abc import Sequence
from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.vocabulary import RDF
from questions.difficulty.facts import NO_PROPERTY, Condition

from ..distractors.candidates import Candidates
from ..hierarchy.glosses import SAMPLED
from ..words import english
from ..words.lists import word_list
from .restrictions import Restrictions


class Taxonomy:
    def __init__(self, candidates: Candidates) -> None:
        self.facts = candidates.facts
        self.captions = candidates.captions
        self.kinds = candidates.kinds
        self.glosses = candidates.headings.glosses
        self.is_poor_class = cache(self._is_poor_class)
        self._restrictions = Restrictions(candidates.headings)
        self._rivals = candidates.evidence.rivals
        self._natives = candidates.relatives.natives
        self._of_classes = self.facts.about == "classes"

    def spoils_stem(self, asked: Sequence[Condition], key: int) -> bool:
        classes = [condition.target for condition in asked if condition.facet.kind == "type"]
        if not self._of_classes:
            # "Graduate Student 7" is a graduate student, whatever else is asked of it.
            return any(self.glosses.is_named_in(cls, key) or self._is_a_stretch(cls, key) for cls in classes)
        if any(self.captions.head(cls) in word_list("abstract-classes") for cls in classes):
            return True
        # "Adolescent" describes maturity, and is no kind of it.
        form = self.glosses.form
        if self.glosses.is_of_qualities and any(form(cls).is_adjective != form(key).is_adjective for cls in classes):
            return True
        # That dessert is a kind of food is no knowledge.
        if self.facts.members(key) and any(self.captions.noun(cls) in word_list("general-classes") for cls in classes):
            return True
        return any(self._restrictions.is_poor(c, key, len(asked) == 1) for c in _links(asked))

    def spoils_distractor(self, entity: int, fails: Sequence[Condition], chosen: Sequence[int]) -> bool:
        """`chosen` holds the options so far, the key first."""
        if not self._of_classes:
            classes = (condition for condition in fails if condition.facet.kind == "type")
            return any(self._is_named_after_a_member(entity, c) or self._may_have_more(entity, c) for c in classes)
        if any(self.kinds.are_in_line(entity, other) for other in chosen):
            return True
        if any(self._cancel_out(entity, other) for other in chosen[1:]):
            return True
        return any(self._restrictions.misfits(entity, c, chosen[0]) for c in _links(fails))

    def spoils_options(self, key: int, distractors: Sequence[int]) -> bool:
        """Of a question on classes: whether the options have nothing in common, or the key alone lacks some word."""
        if self._are_of_no_one_kind([key, *distractors]):
            return True
        if not self._of_classes and all(map(self._names_its_class, distractors)):
            return not self._names_its_class(key)
        name = self.glosses.name
        return len(distractors) > 1 and not frozenset.intersection(*map(name, distractors)) <= name(key)

    def _is_poor_class(self, cls: int) -> bool:
        """Whether a class of individuals is vague or very general, or a mere scale of adjectives."""
        if self._of_classes:
            return False
        if self.kinds.is_vague(cls) or self.captions.noun(cls) in word_list("general-classes"):
            return True
        if not self.captions.is_english:  # where vague names cannot be told, the broad classes are likeliest to be so
            return bool(self.facts.classes.below(cls))
        names = [self.captions.name(member) or "" for member in self.facts.members(cls)[:SAMPLED]]
        return 3 * sum(map(english.is_plain_adjective, names)) >= 2 * len(names)

    def _is_a_stretch(self, cls: int, key: int) -> bool:
        """A subclass is not always a kind, nor a domain a sure class: members that are stated as such are safer."""
        stated = self.captions.index.told.holders(RDF.type, cls)
        return key not in (stated if len(stated) > 1 else self._natives(cls))

    def _is_named_after_a_member(self, entity: int, condition: Condition) -> bool:
        """If clams are seafood, "pasta with clam sauce" may be."""
        members = condition.space
        return len(members) <= SAMPLED and any(self.glosses.is_named_in(member, entity) for member in members)

    def _may_have_more(self, entity: int, condition: Condition) -> bool:
        """A class of one shows too little of what it leaves out."""
        return len(condition.space) == 1 and entity not in self._rivals.disjoint_members(condition.target)

    def _names_its_class(self, entity: int) -> bool:
        """That "Pacific Ocean" is no wetland needs no knowledge."""
        return any(self.glosses.is_named_in(cls, entity) for cls in self.kinds.nameable(entity)[:1])

    def _cancel_out(self, one: int, other: int) -> bool:
        """ "Lobate" beside "alobate" leaves only the key."""
        shorter, longer = sorted(((self.captions.name(term) or "").lower() for term in (one, other)), key=len)
        return longer.endswith(shorter)

    def _are_of_no_one_kind(self, options: Sequence[int]) -> bool:
        """The top classes of a plain taxonomy are peers, but those that properties join are not: people and places."""
        index, shared = self.captions.index, BitMap.intersection(*map(self.facts.types, options))
        if any(map(self.kinds.is_meaningful, shared)) or options[0] in self.captions.views.concepts:
            return False
        if not self._of_classes and frozenset.intersection(*map(self.captions.peers.kinds, options)):
            return False
        return bool(index.object_properties)


def _links(conditions: Sequence[Condition]) -> list[Condition]:
    return [c for c in conditions if c.facet.kind in ("in", "out") and c.facet.predicate != NO_PROPERTY]
