"""The usual shapes of an English property name, and the phrases that each gives in both directions."""

import re
from typing import NamedTuple

from . import english
from .english import ARTICLES, MODALS, PREPOSITIONS, word_set
from .wording import SLOT

BE = word_set("is are was were")

# Done once and for all, so told in the past: "was directed by", but "is bordered by".
MAKING = word_set(
    "direct produce write create compose design invent publish manufacture make found develop discover paint edit build"
    " record release translate illustrate sing sculpt draw formulate propose prove introduce establish"
)
EVENTS = MAKING | word_set(
    "bear bury kill murder defeat win award sign launch open close educate elect appoint crown inspire influence author"
    " acquire destroy conquer name complete start end shoot film succeed"
)
# Their past forms are active: "acted in", but "is located in".
INTRANSITIVE = word_set(
    "act appear star play live die work study participate compete serve graduate originate occur fight perform belong"
    " contribute collaborate evolve arrive happen travel emigrate migrate debut premiere retire reign rule begin end"
)
LOOSELY = "associated with"
MUTUAL = word_set("associated married related connected adjacent similar equivalent")
EVENT_NOUNS = {
    "birth": "born", "death": "died", "release": "released", "publication": "published", "foundation": "founded",
    "founding": "founded", "invention": "invented", "discovery": "discovered", "creation": "created",
    "introduction": "introduced", "launch": "launched", "completion": "completed", "construction": "built",
    "establishment": "established", "opening": "opened", "production": "produced",
    "inception": "founded", "start": "began", "end": "ended",
}  # fmt: skip
# Names that say one thing and mean another.
IDIOMS = {
    "is a": "is a kind of", "isa": "is a kind of", "starring": "stars", "like": "likes", "own": "owns",
    "related": "is related to", "located": "is located in", "birth place": "born in", "place of birth": "born in",
    "birthplace": "born in", "death place": "died in", "place of death": "died in",
}  # fmt: skip
DIRECTIONS = word_set("north south east west northeast northwest southeast southwest left right upstream downstream")
# There is never just one: "is a member of".
ONE_OF_MANY = word_set("part member instance type kind example subtype variant")
# "is a lake in", not "of".
_WITHIN = word_set("actor actress character participant city town village lake mountain river restaurant")
_NOUNS_FIRST = word_set("prerequisite alternative representative substitute capital")
_UNDERIVED_AGENTS = {"author": "write", "creator": "create"}


class Phrase(NamedTuple):
    """How a condition reads, with `{}` where its target goes."""

    predicate: str  # "flows through {}"
    fronted: str = ""  # as it ends a question, where that is more natural: "does {} flow through"
    relative: str = ""  # where there is no natural predicate, the words before the entity: "{} flows through"
    noun: str = ""  # what it calls the entity or the target: "capital"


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
        noun, is_plural = english.singular(self.noun), english.is_plural(self.noun)
        may_be_only = not is_plural and noun not in ONE_OF_MANY
        if forward == self.is_subject:
            is_the_one = setting.one_holder and may_be_only
            named = "part" if noun == "part" else f"the {noun}" if is_the_one else english.with_article(noun)
            head = english.head_of(noun)
            is_within = head in _WITHIN and (head in english.PEOPLE or not is_the_one)
            return Phrase(f"is {named} {'in' if is_within else 'on' if head == 'track' else 'of'} {SLOT}", noun=noun)
        if noun == "artist":
            return Phrase(f"is by {SLOT}")
        its = "their" if setting.personal else "its"
        if self.is_measure and not setting.several:
            return Phrase(f"has {english.with_article(noun)} of {SLOT}", noun=noun)
        if setting.one_target and may_be_only:
            return Phrase(f"has {SLOT} as {its} {noun}", noun=noun)
        nouns = " or ".join(map(english.plural, noun.split(" or ")))
        return Phrase(f"has {SLOT} among {its} {nouns}", noun=noun)


class Verb(NamedTuple):
    """A finite verb and what surrounds it: "typically | relies | on {}", "was | directed by {}"."""

    adverbs: str
    verb: str
    rest: str

    def phrase(self, forward: bool, setting: Setting) -> Phrase:
        if forward or (self.verb == "is" and self.rest.partition(" ")[0] in MUTUAL):
            return Phrase(_join(self.adverbs, self.verb, self.rest))
        rest = self._rest_without_slot()
        if active := self._active():
            return Phrase(active)
        fronted, relative = self._asked(rest, setting.several), self._told(rest, setting.several)
        if not rest and self.verb not in BE | MODALS | {"has"}:
            be = "is" if self.verb.endswith("s") else "was"
            participle = english.conjugate(english.verb_of(self.verb), "VBN")
            return Phrase(_join(be, self.adverbs, participle, "by", SLOT), fronted)
        return Phrase(f"is one that {relative}", fronted, relative)

    def _rest_without_slot(self) -> str:
        """The slot takes any noun that introduces it along: "speaks the language {}" leaves "speaks"."""
        words = self.rest.replace(SLOT, "").split()
        if self.rest.endswith(SLOT) and "the" in words and words[-1] not in PREPOSITIONS:
            del words[max(place for place, word in enumerate(words) if word == "the") :]
        return " ".join(words)

    def _active(self) -> str:
        """A passive turned round: "was directed by {}" gives "directed {}"."""
        *adverbs, participle = self.rest.removesuffix(f"by {SLOT}").split() or [""]
        is_passive = self.verb in BE and self.rest.endswith(f" by {SLOT}") and english.is_form(participle, "VBN")
        if not is_passive or not all(word == "being" or english.is_adverb(word) for word in adverbs):
            return ""
        verb = english.conjugate(english.verb_of(participle), "VBD" if self.verb == "was" else "VBZ")
        return _join(self.adverbs, *(word for word in adverbs if word != "being"), verb, SLOT)

    def _asked(self, rest: str, several: bool) -> str:
        if self.verb in BE | MODALS:
            return _join(self._agreeing(several), SLOT, self.adverbs, rest)
        auxiliary = "did" if not self.verb.endswith("s") else "do" if several else "does"
        return _join(auxiliary, SLOT, self.adverbs, english.verb_of(self.verb), rest)

    def _told(self, rest: str, several: bool) -> str:
        return _join(SLOT, self.adverbs, self._agreeing(several), rest)

    def _agreeing(self, several: bool) -> str:
        if not several or not self.verb.endswith("s"):
            return self.verb
        return {"is": "are", "was": "were"}.get(self.verb) or english.verb_of(self.verb)


Shape = Role | Verb


def link_shape(name: str, subjects: frozenset[str] = frozenset(), objects: frozenset[str] = frozenset()) -> Shape:
    """The shape of a property's name. `subjects` and `objects` are the nouns for what it links."""
    name = IDIOMS.get(name.removeprefix("has "), name)
    words = _words(re.sub(r"(?<=\w{4}) (string|text|literal)$", "", name))
    if len(words) > 2 and words[0] in subjects and words[1] in ("is", "has"):  # cityIsInRegion
        words = words[1:]
    adverbs = []
    while len(words) > 1 and english.is_adverb(words[0]) and _is_finite(words[1:]):
        adverbs.append(words.pop(0))
    first, rest = words[0], words[1:]
    if first in ("has", "have"):
        return _having(rest) if rest else Verb("", "has", SLOT)
    if first in BE and not rest:
        return Verb("", first, SLOT)
    if first == "same" and words[-1] == "as":
        return Verb("", "has", _join("the", *words, SLOT))
    if not rest and english.is_plural(first) and english.singular(first) in objects | ONE_OF_MANY:
        return Role(first)
    if first in BE:
        return _being("was" if first in ("was", "were") else "is", rest, objects, stated=name.startswith("is "))
    if first in MODALS or _is_finite(words):
        verb = english.conjugate(first, "VBZ") if english.verb_of(first) == first and first not in MODALS else first
        return Verb(" ".join(adverbs), verb, _complement(rest, objects))
    is_description = english.is_adjective(first) or first.endswith("ible") or english.is_form(first, "VBN")
    if first in PREPOSITIONS or words[-1] == "of" or (is_description and set(rest) & (PREPOSITIONS - {"of"})):
        return _being("is", [*adverbs, *words], objects, stated=False)
    if words[-1] in PREPOSITIONS:
        return _having(words)
    # planetDiameter says no more than diameter, but releaseYear more than year.
    return _role(" ".join(rest if rest and first in subjects and rest[0] not in PREPOSITIONS else words))


def date_shape(name: str, preposition: str) -> Shape:
    """The shape of a property that dates something: `releaseYear`, `dateOfBirth` and `founded` tell of an event."""
    words = _words(name)
    event = [word for word in words if word not in ("has", "is", "year", "date", "of", "the", "in", "on", "at")]
    *adverbs, last = event or [""]
    participle = EVENT_NOUNS.get(last, last)
    is_past = english.is_form(participle, "VBN") or english.is_form(participle, "VBD")
    if is_past and all(word == "was" or english.is_adverb(word) for word in adverbs):
        before = " ".join(word for word in adverbs if word != "was")
        if english.verb_of(participle) in INTRANSITIVE:
            return Verb(before, english.conjugate(english.verb_of(participle), "VBD"), f"{preposition} {SLOT}")
        return Verb("", "was", _join(before, participle, preposition, SLOT))
    return link_shape(name) if event else Verb("", "dates", f"from {SLOT}")


def boolean_phrase(name: str) -> Phrase | None:
    """What it says of an entity that a yes-or-no property is true; None if the name does not tell."""
    words = _words(name)
    first, rest = words[0], words[1:]
    if any(character.isdigit() for character in name):
        return None
    if first == "has" and rest and not english.is_form(rest[0], "VBN"):
        return Phrase(f"has {_counted(rest)}")
    if first in BE and rest:
        return Phrase(f"{first} {_counted(rest)}")
    if first in MODALS or first == "has" or (english.is_form(first, "VBZ") and (rest or not english.is_noun(first))):
        return Phrase(" ".join(words))
    if not rest and english.is_plural(first):
        return None  # "flies" and "wings" look alike
    return Phrase(f"is {_counted(words)}")


def _having(words: list[str]) -> Shape:
    if words[0] == "been" and len(words) > 1:
        return Verb("", "was", _join(*words[1:], SLOT))
    if words[0] == "to" and len(words) > 1:
        return Verb("", "must", _join(*words[1:], SLOT))
    if words[0] == "as" and len(words) > 1:
        words = words[1:]
    if english.is_form(words[0], "VBN") and not english.is_noun(words[0]) and set(words[1:]) <= PREPOSITIONS:
        return Verb("", english.conjugate(english.verb_of(words[0]), "VBD"), _join(*words[1:], SLOT))
    bare = words[1:] if words[0] in ARTICLES and len(words) > 1 else words
    if len(bare) > 1 and bare[-1] == "of":
        return Role(" ".join(bare[:-1]), is_measure=True)
    if len(bare) > 1 and bare[-1] in PREPOSITIONS:
        return Verb("", "has", _join(_counted(words[:-1], as_noun=True), words[-1], SLOT))
    return _role(" ".join(bare))


def _being(be: str, words: list[str], objects: frozenset[str], stated: bool) -> Shape:
    place = max((place for place, word in enumerate(words) if word in PREPOSITIONS), default=len(words))
    before, after = words[:place], words[place:]
    last = before[-1] if before else ""
    is_participle = english.is_form(last, "VBN") and not (english.is_noun(last) and after[:1] == ["of"])
    is_noun = not is_participle and not _is_description(before, after[:1] == ["of"])
    if is_noun and after[:1] in ([], ["of"]) and (len(after) < 2 or after[-1] in objects) and be == "is":
        return Role(" ".join(word for word in before if word not in ARTICLES) or last, is_subject=True)
    if is_participle and english.verb_of(last) in EVENTS and after[:1] not in (["of"], ["from"], ["with"], ["for"]):
        be = "was"
    if not stated and is_participle and english.verb_of(last) in INTRANSITIVE and after[:1] != ["by"]:
        return Verb(" ".join(before[:-1]), english.conjugate(english.verb_of(last), "VBD"), _complement(after, objects))
    return Verb(
        "", be, _join(_counted(before, as_noun=True) if is_noun else " ".join(before), _complement(after, objects))
    )


def _is_description(words: list[str], before_of: bool) -> bool:
    """Whether words that follow "is" do without an article: "native", "chiefly used to implement", "taking"."""
    if not words or any(word in PREPOSITIONS for word in words):
        return not before_of or not words
    last = words[-1]
    if before_of:
        return last in DIRECTIONS or (english.is_adjective(last) and not english.is_noun(last))
    is_adjective = (english.is_adjective(last) and last not in _NOUNS_FIRST) or last.endswith("ible")
    return is_adjective or english.is_form(last, "VBG")


def _role(noun: str) -> Shape:
    """A maker is named by what they did: `director` reads "was directed by"."""
    stems = [noun[:-2], noun[:-1]] if noun.endswith(("er", "or")) else []
    verb = _UNDERIVED_AGENTS.get(noun) or next((stem for stem in stems if stem in MAKING), "")
    return Verb("", "was", f"{english.conjugate(verb, 'VBN')} by {SLOT}") if verb else Role(noun)


def _is_finite(words: list[str]) -> bool:
    """Whether a name starts with an active verb, and not with a noun or a participle that is spelt like one."""
    first, following = words[0], words[1] if len(words) > 1 else ""
    verb = english.verb_of(first)
    if not verb or first in BE or first in PREPOSITIONS:
        return False
    if english.is_form(first, "VBZ"):
        return following != "of" or not english.is_noun(first)
    if first == verb:
        has_preposition = len(words) == 2 and following in ("to", "on", "with", "into", "through")
        return not english.is_adjective(first) and (not english.is_noun(first) or has_preposition)
    if not english.is_form(first, "VBD"):
        return False
    if not english.is_form(first, "VBN") or following in ARTICLES or not following:
        return True
    if following not in PREPOSITIONS:
        return first in ("won", "received", "played", "held")  # wonAward, but not relatedWork
    return verb in INTRANSITIVE and following != "by"


def _complement(words: list[str], objects: frozenset[str]) -> str:
    """What follows a verb, with the slot: `in shelter` gives "in {}", and `as a course` "{} as a course"."""
    if words[:1] == ["as"] and len(words) > 2 and words[1] in ARTICLES:
        return _join(SLOT, *words)
    start = max((place + 1 for place, word in enumerate(words) if word in PREPOSITIONS), default=0)
    tail = words[start:]
    is_infinitive = words[start - 1 : start] == ["to"] and len(tail) == 1 and english.verb_of(tail[0]) == tail[0]
    if tail and english.singular(tail[-1]) in objects:
        return _join(*words[:start], SLOT)
    if not tail or is_infinitive or (english.is_word(tail[-1]) and not english.is_noun(tail[-1])):
        return _join(*words, SLOT)
    return _join(*words[:start], "the", *(word for word in tail if word not in ARTICLES), SLOT)


def _counted(words: list[str], as_noun: bool = False) -> str:
    """The words with "a" or "an", if they are a singular noun that lacks one."""
    text, head = " ".join(words), english.head_of(" ".join(words))
    is_noun = as_noun or (english.is_noun(head) and not english.is_adjective(head))
    is_bare = words[0] not in ARTICLES | PREPOSITIONS and not english.is_plural(text)
    return english.with_article(text) if is_noun and is_bare else text


def _words(name: str) -> list[str]:
    return name.strip(" :?.").split() or [name]


def _join(*parts: str) -> str:
    return " ".join(" ".join(parts).split())
