"""The ways in which English ties two things together, and the phrase that each gives in either direction."""

import re
from typing import NamedTuple

from ..wording import SLOT
from ..words import english
from ..words.english import BE, MODALS, PREPOSITIONS, joined
from ..words.lists import word_list
from ..words.patterns import word_table

_PASSIVES = {"contained": "found in", "included": "included in"}


class Phrase(NamedTuple):
    """How a condition reads, with `{}` where its target goes."""

    predicate: str  # "flows through {}"
    fronted: str = ""  # as it ends a question, where that is more natural: "does {} flow through"
    relative: str = ""  # where there is no natural predicate, the words before the entity: "{} flows through"
    noun: str = ""  # what it calls the entity or the target: "capital"
    lead_in: str = ""  # the words before "which state?", where that is more natural: "{} is the capital of"
    question: str = ""  # the whole stem, where there is one answer and no class to name: "Where does {} live?"
    kind: str = ""  # what to call the entity if it has no class: "continent"


class Setting(NamedTuple):
    """What grammar needs to know about the facts being told."""

    several: bool = False  # the slot holds more than one target
    one_target: bool = True  # the entity has no other target
    one_holder: bool = True  # no other entity has this target
    personal: bool = False  # the entity is a person


class Role(NamedTuple):
    """A noun: `hasCapital` or `capital`; or, with `is_subject`, `isCapitalOf` or `capitalOf`."""

    noun: str
    is_subject: bool = False
    is_measure: bool = False  # "has a running time of"

    def phrase(self, forward: bool, setting: Setting) -> Phrase:
        noun = english.singular(self.noun)
        if forward == self.is_subject:
            return Phrase(f"is {self._named(setting.one_holder)} {SLOT}", noun=noun)
        if self.is_measure and not setting.several:
            return Phrase(f"has {english.with_article(noun)} of {SLOT}", noun=noun)
        lead_in = f"{SLOT} {'are' if setting.several else 'is'} {self._named(setting.one_target, setting.several)}"
        if setting.several:
            return Phrase(f"has {SLOT} as {self._nouns}", noun=noun, lead_in=lead_in)
        article = "their" if setting.personal else "its"
        named = f"{article} {noun}" if setting.one_target and self._may_be_only else english.indefinite(noun)
        return Phrase(f"has {SLOT} as {named}", noun=noun, lead_in=lead_in)

    def _named(self, is_the_one: bool, several: bool = False) -> str:
        """ "the capital of", "a member of" or "members of"."""
        noun = english.singular(self.noun)
        named = f"the {noun}" if is_the_one and self._may_be_only else english.indefinite(noun)
        _, preposition = word_table("role-prepositions").get(english.head_of(noun), [["", "of"]])[0]
        named = "part" if noun == "part" else self._nouns if several else named
        return f"{named} {preposition}"

    @property
    def _nouns(self) -> str:
        return english.plural(self.noun)

    @property
    def _may_be_only(self) -> bool:
        return english.singular(self.noun) not in word_list("roles-of-many")


class Verb(NamedTuple):
    """A finite verb and what surrounds it: "typically | relies | on {}", "was | directed by {}"."""

    adverbs: str
    verb: str
    rest: str

    @classmethod
    def of(cls, predicate: str) -> "Verb":
        words = predicate.split(" ")
        adverb = words.pop(0) if words[0] in ("first", "last") else ""
        return cls(adverb, words[0], " ".join(words[1:]))

    def phrase(self, forward: bool, setting: Setting) -> Phrase:
        if forward or (self.verb == "is" and self.rest.partition(" ")[0] in word_list("mutual-adjectives")):
            return Phrase(joined(self.adverbs, self.verb, self.rest))
        rest, kind = self._around_the_slot()
        if active := self._active():
            return Phrase(active)
        fronted, relative = self._asked(rest, setting.several), self._told(rest, setting.several)
        if not rest and self.verb not in BE | MODALS | {"has"}:
            be = "is" if self.verb.endswith("s") else "was"
            participle = english.conjugate(english.verb_of(self.verb), "VBN")
            passive = _PASSIVES.get(participle, f"{participle} by")
            return Phrase(joined(be, self.adverbs, passive, SLOT), fronted, kind=kind)
        *_, word, preposition = fronted.split()
        is_a_place = preposition in ("in", "at") and word in word_list("verbs-of-place")
        question = f"Where {fronted.rpartition(' ')[0]}?" if is_a_place else ""
        if preposition == "from" and word in (SLOT, "come", "hail"):
            question = f"Where {fronted}?"
        return Phrase(f"is one that {relative}", fronted, relative, question=question, kind=kind)

    def _around_the_slot(self) -> tuple[str, str]:
        """The words after the verb, and any noun that goes with the slot: "language" in "speaks the language {}"."""
        before, _, after = self.rest.partition(SLOT)
        named = re.fullmatch(r"(.*?)(?:\bthe |(?<=\bin ))(\w[\w ]*) ", before)
        if named and named[2].split()[-1] not in PREPOSITIONS | {"the"}:
            return named[1].strip(), named[2].removeprefix("the ")
        return joined(before.removesuffix("the "), "" if before.endswith("the ") else after), ""

    def _active(self) -> str:
        """A passive turned round: "was directed by {}" gives "directed {}"."""
        *adverbs, participle = self.rest.removesuffix(f"by {SLOT}").split() or [""]
        is_passive = self.verb in BE and self.rest.endswith(f" by {SLOT}") and english.is_form(participle, "VBN")
        if not is_passive or not all(word == "being" or english.is_adverb(word) for word in adverbs):
            return ""
        verb = english.conjugate(english.verb_of(participle), "VBD" if self.verb == "was" else "VBZ")
        return joined(self.adverbs, *(word for word in adverbs if word != "being"), verb, SLOT)

    def _asked(self, rest: str, is_plural: bool) -> str:
        if self.verb in BE | MODALS:
            return joined(self._agreeing(is_plural), SLOT, self.adverbs, rest)
        auxiliary = "did" if not self.verb.endswith("s") else "do" if is_plural else "does"
        return joined(auxiliary, SLOT, self.adverbs, english.verb_of(self.verb) or self.verb[:-1], rest)

    def _told(self, rest: str, is_plural: bool) -> str:
        return joined(SLOT, self.adverbs, self._agreeing(is_plural), rest)

    def _agreeing(self, is_plural: bool) -> str:
        return english.said_of_several(self.verb) if is_plural else self.verb


class Idiom(NamedTuple):
    """A role that is said in other words: a country "is in" its continent, and does not have it as one."""

    role: Role
    owner: Verb | Role | None  # what is said of whatever has the role; None reads `filler` backwards
    filler: Verb | Role | None  # and of whatever fills it; None reads `owner` backwards
    kind: str = ""  # what to call that, if it has no class

    def phrase(self, forward: bool, setting: Setting) -> Phrase:
        is_owners = forward != self.role.is_subject
        own, other = (self.owner, self.filler) if is_owners else (self.filler, self.owner)
        phrase = own.phrase(True, setting) if own else other.phrase(False, setting) if other else Phrase("")
        return phrase if is_owners or phrase.noun else phrase._replace(kind=self.kind)


class Count(NamedTuple):
    """A number of things: `legs`, `numberOfMoons`."""

    things: str

    def phrase(self, forward: bool, setting: Setting) -> Phrase:
        if forward:
            return Phrase(f"has {SLOT} {self.things}")
        question = f"How many {self.things} does {SLOT} have?"
        return Phrase(f"is the number of {self.things} of {SLOT}", question=question)


class Span(NamedTuple):
    """One end of something that lasts: `reignStart`."""

    noun: str
    verb: str  # "begin" or "end"
    preposition: str

    def phrase(self, forward: bool, setting: Setting) -> Phrase:
        past = f"{english.conjugate(self.verb, 'VBD')} {self.preposition}"
        if forward:
            question = f"Whose {self.noun} {past} {SLOT}?" if setting.personal else ""
            return Phrase(f"had {english.with_article(self.noun)} that {past} {SLOT}", question=question)
        relative = f"the {self.noun} of {SLOT} {past}"
        fronted = f"did the {self.noun} of {SLOT} {self.verb} {self.preposition}"
        return Phrase(f"is one that {relative}", fronted, relative)


Shape = Role | Verb | Idiom | Count | Span
