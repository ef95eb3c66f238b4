"""What grammar needs to know of the things at one end of a property. It is judged once, from a few of them."""

import re
from collections import Counter
from enum import Enum, auto
from statistics import mode
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.triples import spread

from ..distractors.candidates import Candidates
from ..source.literals import Sort
from ..words import english, spelling
from ..words.lists import word_list

SAMPLED = 16
LONGEST_NOUN = 3  # words
MOST = 0.75
SENTENCE = 6  # words

_STRUNG = re.compile(r" (1[5-9]|20)\d\d\b| 0\d+$|(?=[a-f]*\d)[\da-f]{8}")


class Form(Enum):
    """What part a name can play in a sentence."""

    NAME = auto()
    NOUN = auto()  # "cat"
    ADJECTIVE = auto()  # "dark red"
    ACTION = auto()  # "heals minor injuries"
    TEXT = auto()  # anything longer, which is best quoted
    NAMELESS = auto()


class End(NamedTuple):
    cls: int | None = None  # the class that most of them are in
    noun: str = ""  # what a stem can call one
    nouns: frozenset[str] = frozenset()  # the head nouns of their classes
    sort: str = ""  # person, group, work, place, creature or event
    form: Form = Form.NAME
    names: tuple[str, ...] = ()
    size: int = 0

    def mostly_ends_in(self, word: str) -> bool:
        return 2 * sum(name.lower().endswith(f" {word}") for name in self.names) > len(self.names)


def end_of(candidates: Candidates, things: BitMap, heading: str) -> End:
    """`heading` is that of the column in which the things stand, if they are its cells and not rows."""
    captions, facts = candidates.captions, candidates.facts
    defined = candidates.evidence.rivals.defined if facts.about == "classes" and not facts.owners else BitMap()
    sample = spread((things - defined) or things, SAMPLED)
    names = tuple(filter(None, map(candidates.text, sample)))
    made_up = [thing for thing in sample if _is_made_up(candidates, thing)]
    form = _form(candidates, sample) if 2 * (len(names) - len(made_up)) > len(sample) else Form.NAMELESS
    cls, noun, nouns = None, "", frozenset([english.head_of(english.singular(heading))] if heading else [])
    if not (facts.owners or heading):
        of_blanks = (candidates.index.types(thing) for thing in sample & candidates.index.terms.blanks)
        cls = next((types.min() for types in of_blanks if types), candidates.kinds.class_of(things))
        noun = _noun(candidates, cls) if cls is not None else candidates.headings.over(sample)
        classes = (c for thing in sample for c in facts.types(thing) or captions.peers.classes_of(thing))
        heads = Counter(map(captions.head, classes)) if noun else {}
        nouns = frozenset(head for head, count in heads.items() if 2 * count > len(sample))
        nouns = frozenset([english.head_of(noun)]) if noun and candidates.properties.sheets else nouns
    if not nouns and names and (head := mode(english.head_of(name) for name in names)) in word_list("events"):
        nouns = frozenset([head] * (2 * sum(english.head_of(name) == head for name in names) > len(names)))
    if form is Form.NAMELESS and " " in noun and candidates.properties.sheets and captions.is_english:
        noun = noun if captions.is_renamed(cls or 0) else spelling.title_case(noun)  # "the 1977 Super Bowl"
    sort = next((sort for sort, usual in _sorts().items() if nouns & usual), "person" * _are_people(candidates, sample))
    return End(cls, noun, nouns, sort, form, names, len(things))


def _is_made_up(candidates: Candidates, thing: int) -> bool:
    """Whether an identifier only strings together what its node links: `award_1971_chemistry`."""
    is_bare = thing in candidates.index.individuals and not candidates.captions.names.is_labelled(thing)
    return is_bare and bool(_STRUNG.search(candidates.text(thing))) and len(candidates.facts.profile(thing)) > 2


def _noun(candidates: Candidates, cls: int) -> str:
    """A file's name is no noun."""
    sheet, noun = candidates.properties.sheets.get(cls), candidates.captions.noun(cls) or ""
    is_known = not sheet or sheet.has_noun or candidates.captions.is_renamed(cls)
    return noun if is_known and noun.count(" ") <= LONGEST_NOUN else ""


def _sorts() -> dict[str, frozenset[str]]:
    """The first that fits is taken."""
    places = english.AREAS | english.LANDMARKS | {"university"}
    sorts = {"group": word_list("groups"), "person": english.PEOPLE, "work": english.WORKS | {"work"}, "place": places}
    return sorts | {"creature": english.CREATURES, "event": word_list("events")}


def _are_people(candidates: Candidates, sample: BitMap) -> bool:
    return 2 * sample.intersection_cardinality(candidates.captions.peers.people) > len(sample)


def _form(candidates: Candidates, sample: BitMap) -> Form:
    """One "Rose" may be a flower, a colour or a girl, but the others tell which."""
    captions, facts = candidates.captions, candidates.facts
    sort = candidates.properties.sort(facts.links[0].predicate) if facts.about == "values" else Sort.TEXT
    if sort is not Sort.TEXT or not captions.is_english:
        return Form.TEXT if sort is Sort.PROSE else Form.NAME

    names = {thing: name for thing in sample if (name := candidates.text(thing))}
    words = [name.lower().split() for name in names.values()]
    if 2 * sum(name.endswith(".") and name.count(" ") > 1 for name in names.values()) > len(names):
        return Form.TEXT
    if 2 * sum(map(english.is_demonym, names.values())) > len(names):
        return Form.ADJECTIVE
    if 4 * sum(
        len(own) >= SENTENCE and name[-1].islower() for own, name in zip(words, names.values(), strict=True)
    ) > len(names):
        return Form.TEXT
    if 2 * len({own[0] for own in words if own[1:2] not in ([], ["of"]) and english.is_form(own[0], "VBZ")}) > len(
        words
    ):
        return Form.ACTION
    verbs = [name for name in names.values() if name.islower() and english.verb_of(name)]
    if len(verbs) > MOST * len(names) and 4 * sum(not english.is_noun(verb) for verb in verbs) > len(verbs):
        return Form.TEXT  # They are spoken of as words.
    common = [name.lower() for thing, name in names.items() if captions.is_common(thing)]
    if 2 * len(common) < len(names):
        return Form.NAME
    adjectives = (
        name.count(" ") < 2 and (english.is_plain_adjective(name) or english.describes(name)) for name in common
    )
    return Form.ADJECTIVE if 3 * sum(adjectives) >= 2 * len(common) else Form.NOUN
