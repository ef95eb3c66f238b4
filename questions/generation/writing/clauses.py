"""Conditions in words: the clauses that stems and explanations are built from."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import Condition, Facet

from ..catalogue import Catalogue
from ..source.literals import Sort
from ..wording import SLOT, without_slots
from ..words import english, spelling
from . import idioms, qualities
from .idioms import End
from .membership import Membership
from .mentions import Form, Mentions, UnwordableError, is_attributive, required
from .phrases import Phrase, Setting
from .stems import Clause

# A property that gives nearly everything one value is spoken of as "the", not "a".
MOSTLY = 0.8


class Clauses:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.facts = catalogue.facts
        self.captions = catalogue.captions
        self.phrasebook = catalogue.phrasebook
        self.wording = catalogue.captions.wording
        self.mentions = Mentions(catalogue)
        self.membership = Membership(catalogue)
        self.option = cache(self._option)
        self._phrase = cache(self._find_phrase)
        self.is_person = cache(self._is_person)
        self.is_plural = cache(self._is_plural)
        self._is_single = cache(self._is_mostly_single)

    def _option(self, entity: int) -> str:
        if self.facts.about == "values":
            value = self.mentions.value(entity, self.facts.links[0])
            return value if self.captions.is_symbol(entity) else spelling.capitalised(value)
        name = required(self.captions.name(entity))
        return name if len(name) == 1 else spelling.capitalised(name)  # the "s" block

    def subject(self, entity: int) -> str:
        """An option as a sentence names it."""
        if self.facts.about == "values":
            return self.mentions.cited(entity, self.facts.links[0])
        return self.mentions.subject(entity)

    def of(self, conditions: Sequence[Condition], entity: int, noun: str = "") -> list[Clause]:
        """A clause for each property, and any that reads backwards last. `noun` is what the stem calls the entity."""
        clauses: list[Clause] = []
        sorts = {self.phrasebook.sort(condition.facet.predicate) for condition in conditions}
        is_pair = len(conditions) == 2 and sorts <= {None, Sort.TEXT}
        for facet, group in groupby(conditions, key=lambda condition: condition.facet):
            for phrase, targets in self._phrases(facet, [condition.target for condition in group], entity):
                names = self.named(facet, targets, f"{noun} {phrase.predicate}")
                # Two properties may read the same.
                if clauses and clauses[-1].phrase == phrase and is_pair and not phrase.fronted:
                    names.insert(0, clauses.pop().names)
                # "has blue and green eyes", where "both" would be in the way.
                joined = self.wording.listed if is_attributive(phrase.predicate) else self.wording.both
                clauses.append(Clause(phrase, joined(names), facet.kind == "type", self.phrasebook.is_past(facet)))
        return sorted(clauses, key=lambda clause: bool(clause.phrase.relative))

    def _phrases(self, facet: Facet, targets: Sequence[int], entity: int) -> list[tuple[Phrase, Sequence[int]]]:
        """One phrase for all the targets, if it suits them all; otherwise one for each."""
        if len(targets) == 1:
            return [(self.phrase(facet, targets, entity), targets)]
        each = [(self.phrase(facet, [target], entity), [target]) for target in targets]
        is_uniform = len({phrase.predicate for phrase, _ in each}) == 1
        if not is_uniform and (facet.kind == "type" or not (each[0][0].noun or each[0][0].relative)):
            return list(each)
        return [(self.phrase(facet, targets, entity), targets)]

    def phrase(self, facet: Facet, targets: Sequence[int], entity: int) -> Phrase:
        """The phrase that ties the entity to these targets."""
        return self._phrase(facet, tuple(targets), entity)

    def _find_phrase(self, facet: Facet, targets: tuple[int, ...], entity: int) -> Phrase:
        if facet.kind == "type":
            return Phrase(self.membership.predicate(targets[0], entity))
        setting = self.setting(facet, targets, entity)
        phrase = self.phrasebook.phrase(facet, setting)
        if phrase is None:
            raise UnwordableError
        if facet.kind == "value" and self.mentions.plain(facet, targets[0]) == "1" and is_attributive(phrase.predicate):
            before, _, things = phrase.predicate.partition(f"{SLOT} ")
            return Phrase(f"{before}{SLOT} {english.singular(things)}")
        if named_last := re.fullmatch(r"(.* )the \{\} (\w+)", phrase.predicate):
            if all(_is_whole(self.mentions.plain(facet, target), named_last[2]) for target in targets):
                return Phrase(named_last[1] + SLOT)
            if len(targets) > 1:
                return Phrase(f"{named_last[1]}the {SLOT} {english.plural(named_last[2])}")
        if turned := self._for_its_subject(phrase, facet, targets, entity):
            return turned
        if not (role := self.phrasebook.role(facet)):
            return phrase
        if role.is_owners:
            return self._owners_phrase(phrase, role.noun, facet, targets, role.owner)
        kind = without_slots(self.catalogue.owners.kinds.noun_for(targets[0]))
        name = self.captions.name(entity) or ""
        if english.is_demonym(name.rpartition(" ")[2]) and role.noun in ("nationality", "country", "citizenship"):
            return Phrase(f"is a nationality of {SLOT}", noun="nationality", question=f"What nationality is {SLOT}?")
        is_a_variety = name.endswith(f" {english.head_of(role.noun)}")
        is_adjective = self.captions.is_common(entity) and (english.is_plain_adjective(name) or is_a_variety)
        question = (
            qualities.question(role.noun, name.lower() * is_adjective, role.owner, kind) if len(targets) == 1 else ""
        )
        if setting.plural:
            question = question.replace(f"does {SLOT}", f"do {SLOT}").replace(f"is {SLOT}", f"are {SLOT}")
        return phrase._replace(question=question or phrase.question)

    def _for_its_subject(self, phrase: Phrase, facet: Facet, targets: Sequence[int], entity: int) -> Phrase | None:
        """One property may link several kinds of thing, and need another verb for some."""
        if facet.kind == "value" or not idioms.may_be_bettered(phrase.predicate) or self.phrasebook.authored(facet):
            return None
        is_forward = not phrase.relative
        subject, target = (entity, targets[0]) if is_forward else (targets[0], entity)
        nouns = (self.captions.peers.kinds(subject), self.captions.peers.kinds(target))
        verb = idioms.better_verb(phrase.relative or phrase.predicate, *nouns, self.captions.name(target) or "")
        return verb.phrase(is_forward, self.setting(facet, targets, entity)) if verb else None

    def _owners_phrase(self, phrase: Phrase, role: str, facet: Facet, targets: Sequence[int], owner: End) -> Phrase:
        """How it is said that something has a role depends on the sort of word that fills it."""
        forms = {self.mentions.form(facet, target) for target in targets}
        names = [self.mentions.plain(facet, target).lower() for target in targets]
        head = english.head_of(role)
        said = head if Form.NAME not in forms or self.facts.about == "classes" else role
        if all(name.endswith(f" {said}") for name in names) and head in phrase.predicate:
            # "has static typing" needs no "as its typing".
            return Phrase(f"{'belongs to' if phrase.predicate.startswith('belongs') else 'has'} {SLOT}")
        form = forms.pop() if len(forms) == 1 else Form.NOUN if Form.NAME not in forms else Form.NAME
        is_said_well = not phrase.noun and form is not Form.ADJECTIVE  # by an idiom
        if not is_said_well and not is_attributive(phrase.predicate):
            phrase = qualities.described(role, form, names[0], owner) or phrase
        # "Madison is the capital of which state?", but not "A cat is the patronus of which wizard?"
        is_a_name = form is Form.NAME and not role.endswith((" type", " class"))
        return phrase if is_a_name or self.facts.about == "classes" else phrase._replace(lead_in="")

    def setting(self, facet: Facet, targets: Sequence[int], entity: int) -> Setting:
        return Setting(
            several=len(targets) > 1,
            one_target=len(targets) == 1 == len(facet.targets.get(entity, targets)) and self._is_single(facet, True),
            one_holder=self._is_single(facet, False) and len(facet.holders.get(targets[0], NOTHING)) <= 1,
            personal=self.is_person(entity),
            plural=facet.kind != "value" and self.is_plural(targets[0]),
            sort=self._sort_of_the_subject(facet, targets[0], entity),
        )

    def _sort_of_the_subject(self, facet: Facet, target: int, entity: int) -> str:
        """One `country` may serve for all: a city "is in" it, a club "is based in" it, a battle "took place in" it."""
        predicate, forward = self.phrasebook.reading(facet)
        if not self.phrasebook.ends(predicate)[0].is_mixed:
            return ""
        return idioms.sort_of(self.captions.peers.kinds(entity if forward else target))

    def _is_plural(self, entity: int) -> bool:
        """ "insects", "the Everglades" and "the Chicago Bulls", but not "Texas" or "the United States"."""
        if entity not in self.captions.index.named or not self.captions.is_english:
            return False
        name = self.captions.in_sentence(entity)
        is_a_country = "country" in self.captions.peers.kinds(entity) or name.endswith((" States", " Netherlands"))
        is_a_band = name.startswith("The ") and idioms.sort_of(self.captions.peers.kinds(entity)) == "group"
        is_a_noun = self.captions.is_common(entity) or is_a_band or (name.startswith("the ") and not is_a_country)
        return is_a_noun and english.is_plural(name)

    def named(self, facet: Facet, targets: Sequence[int], context: str) -> list[str]:
        """The targets as a clause names them. `context` is the words around, which need not be said twice."""
        if facet.kind == "type":
            return [self.membership.named(cls, context) for cls in targets]
        return self.mentions.named(facet, targets, context)

    def _is_person(self, entity: int) -> bool:
        is_one = entity in self.captions.peers.people and not self.captions.is_common(entity)
        return is_one and idioms.sort_of(self.captions.peers.kinds(entity)) != "group"

    def _is_mostly_single(self, facet: Facet, of_targets: bool) -> bool:
        links = facet.targets if of_targets else facet.holders
        return sum([len(found) == 1 for found in links.values()]) >= MOSTLY * len(links)


def _is_whole(name: str, noun: str) -> bool:
    """Whether a name has no room for the noun after it: "the House of York dynasty", "the Gothic style style"."""
    return " of " in name or name.lower().endswith(f" {noun}") or re.search(r"\d.* [a-z]+$", name) is not None
