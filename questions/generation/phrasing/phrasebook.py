"""The phrase for a property in either direction: the author's, or one worked out from the property's name."""

import re
from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge.names import is_opaque, split_words
from ontologies.knowledge.terms import local_name
from ontologies.knowledge.triples import union
from questions.difficulty.facts import Facet, Facts

from ..material import Material
from ..source.literals import DATED, Sort
from ..wording import SLOT, without_slots
from ..words import dictionary, english, roles, spelling
from ..words.lists import word_list
from . import idioms, languages, shapes, values
from .ends import End, Form, end_of
from .phrases import Idiom, Phrase, Role, Setting, Shape, Span, Verb

LONGEST_LABEL = 7  # words
NEARLY_ALL = 0.8

_FRONTED = re.compile(rf"(do|does|did|is|was|has|can) {re.escape(SLOT)} (?!as |among )")
_DEATH = re.compile(r"\b(died|death\w*|dod|reign end|left office)\b")
_BIRTH = re.compile(r"\b(born|birth\w*|dob|reign start)\b")
_LONG_AGO = re.compile(r"(-\d+|\d{1,3}|0\d{3}|1[0-8]\d\d|190\d)(-\d\d-\d\d|$)")


class Phrasebook:
    def __init__(self, material: Material) -> None:
        self.material = material
        self.captions = material.captions
        self.properties = material.properties
        self.index = material.index
        self.name = cache(self._name)
        self.shape = cache(self._shape)
        self._ends: dict[tuple[Facts, bytes, str], End] = {}

    def end(self, facts: Facts, things: BitMap, arrival: Facet | None = None) -> End:
        """`arrival` leads to the things, unless they are the members."""
        is_a_cell = arrival and arrival.kind != "in" and arrival.predicate in self.properties.columns
        is_a_cell = is_a_cell and 2 * things.intersection_cardinality(self._rows) <= len(things)
        heading = self.name(arrival.predicate) if arrival and is_a_cell else ""
        if (known_as := (facts, things.serialize(), heading)) not in self._ends:
            self._ends[known_as] = end_of(self.material.candidates(facts), things, heading)
        return self._ends[known_as]

    @cached_property
    def _rows(self) -> BitMap:
        return union(map(self.index.members, self.properties.sheets))

    def phrase(self, facet: Facet, own: End, other: End, setting: Setting) -> Phrase | None:
        """What is said of `own` things. None where the property has no name that can be read in this direction."""
        default, text = self.default(facet, own, other, setting), self.authored(facet)
        if not text:
            return default
        if self.properties.sort(facet.predicate) is Sort.BOOLEAN:
            return Phrase(" ".join(text.replace(SLOT, "").split()))
        # "is {} in" ends a question, but "is {} years old" and "has {} moons" are said of the entity.
        if default and _FRONTED.match(text) and (facet.kind == "in" or default.fronted or text.startswith("d")):
            return default._replace(fronted=text, question="")
        return Phrase(text, relative=text if text.startswith(SLOT) else "")

    def authored(self, facet: Facet) -> str:
        """The author's phrase for this direction of the property, or for the other direction of its inverse."""
        own, other = ("in", "out") if facet.kind == "in" else ("out", "in")
        choices = [(facet.predicate, own), *((inverse, other) for inverse in self.index.inverses(facet.predicate))]
        return next(filter(None, (self._authored(predicate, direction) for predicate, direction in choices)), "")

    def default(self, facet: Facet, own: End, other: End, setting: Setting) -> Phrase | None:
        predicate, forward = self._reading(facet, own, other)
        sort, wording = self.properties.sort(predicate), self.captions.wording
        if not (name := self.name(predicate)):
            return None
        if sort is Sort.BOOLEAN:
            return (values.boolean_phrase(name) if self.captions.is_english else Phrase(name)) if forward else None
        subject, target = (own, other) if forward else (other, own)
        if not self.captions.is_english:
            is_noun = bool(sort) or predicate in self.properties.columns or name.split()[-1] in target.nouns
            dated = languages.of_a_year(name, forward, wording) if sort in DATED else None
            return dated or languages.phrase(name, forward, is_noun, setting.one_holder, wording)
        # The author's way of saying it forwards is the best guide to saying it backwards.
        told = "" if forward else self._authored(predicate, "out")
        name = told.removesuffix(SLOT).strip() if re.fullmatch(r"[\w' -]+ \{\}", told) else name
        shape = self.shape(predicate, name, subject, target)
        phrase = shape.phrase(forward, setting)
        role = shape.role if isinstance(shape, Idiom) else shape
        if not isinstance(role, Role) or role.is_measure or sort in DATED:
            return phrase
        noun = english.singular(role.noun)
        if forward == role.is_subject:
            return phrase._replace(question=(shape is role and idioms.question(noun, other, own)) or phrase.question)
        if shape is role and (said := idioms.described(noun, own, other)):
            return said
        # "Madison is the capital of which state?", but not "Arid is the climate of which planet?"
        return phrase if other.form in (Form.NAME, Form.NOUN) else phrase._replace(lead_in="")

    def doubt(self, facet: Facet, own: End, other: End) -> str:
        """Why a phrase may not be good English; "" if it should be."""
        predicate, forward = self._reading(facet, own, other)
        name, sort = self.name(predicate), self.properties.sort(predicate)
        if self.authored(facet) or self.captions.is_renamed(predicate) or not self.captions.is_english:
            return ""
        shape = self.shape(predicate, name, *((own, other) if forward else (other, own)))
        is_empty = name.rstrip(" 0123456789") in word_list("empty-properties") and not isinstance(shape, Idiom)
        is_a_stuff = english.is_mass(name) or not (
            english.must_be_counted(name) or english.is_plural(name)
        )  # "is milk"
        is_a_label = sort is Sort.BOOLEAN and (not english.verb_of(name.split()[0]) if " " in name else is_a_stuff)
        if is_empty or is_a_label or not all(map(_is_a_word, re.split("[ -]", name))):
            return f"“{name}” does not say plainly what it means."
        is_bare_date = isinstance(shape, Verb) and shape.verb == "dates" and "work" not in (own.sort, other.sort)
        is_bare_date = is_bare_date and Form.NAMELESS not in (own.form, other.form)
        if is_bare_date or (isinstance(shape, Span) and english.is_form(shape.noun, "VBN")):
            return f"“{name}” does not say what happened then."
        if sort in DATED and isinstance(shape, Role) and not _names_a_date(shape.noun):
            return f"“{name}” does not say plainly what happened then."
        if not isinstance(shape, Role) or shape.is_subject:
            return ""
        head = english.head_of(shape.noun)
        if predicate in self.properties.columns or sort:
            is_a_role = english.is_noun(head) or not english.is_word(head) or head in ("spouse", "capital")
        else:  # "the film of Ida Marsh" says nothing
            is_a_role = roles.is_a_role(shape.noun) or own.mostly_ends_in(head) or other.mostly_ends_in(head)
        return "" if is_a_role else f"“the {shape.noun} of” may not be how it is said."

    def is_past(self, things: BitMap, own: End, other: End) -> bool:
        """Whether a fact is of past events, or of people who have nearly all died, but not of their works."""
        if "work" in (own.sort, other.sort) or not self.captions.is_english:
            return False
        dead, living = self._lives
        gone, known = things.intersection_cardinality(dead), things.intersection_cardinality(dead | living)
        return own.sort == "event" or (own.sort == "person" and gone > NEARLY_ALL * known and 3 * gone > len(things))

    @cached_property
    def _lives(self) -> tuple[BitMap, BitMap]:
        """Who has died, or was born too long ago to be living; and who was born since."""
        index, words, text = self.index, self.properties.words, self.captions.names.of
        dead = union(BitMap(index.relation(p).subjects) for p in index.properties if _DEATH.search(words(p)))
        births = [pair for p in index.data_properties if _BIRTH.search(words(p)) for pair in index.subjects(p).items()]
        long_ago = union(born for date, born in births if _LONG_AGO.match(text(date) or ""))
        return dead | long_ago, union(born for _, born in births) - dead - long_ago

    def _reading(self, facet: Facet, own: End, other: End) -> tuple[int, bool]:
        """The property whose name gives the facet's phrase, and whether it is read forwards."""
        predicate, forward = facet.predicate, facet.kind != "in"
        inverse = next((p for p in self.index.inverses(predicate) if self.captions.given(p)), None)
        if inverse is None or inverse == predicate:
            return predicate, forward or inverse is not None
        ahead, behind = (predicate, inverse) if forward else (inverse, predicate)
        # Forwards is better than backwards, except that `hasRiver` says less than its inverse `flowsThrough`.
        is_bare = self.name(ahead).rpartition(" ")[2] in other.nouns and self.captions.is_english
        if is_bare and isinstance(self.shape(behind, self.name(behind) or "has", other, own), Verb | Idiom):
            return behind, False
        return ahead, True

    def _shape(self, predicate: int, name: str, subject: End, target: End) -> Shape:
        sort = self.properties.sort(predicate)
        if sort in DATED or "year" in target.nouns:
            return values.date_shape(name, "in", subject)
        if sort in (Sort.COUNT, Sort.MEASURE):
            return values.number_shape(name, subject, sort is Sort.COUNT)
        if predicate not in self.properties.columns:
            return shapes.link_shape(name, subject, target)
        shape = shapes.link_shape(name, subject, target, is_a_heading=True)
        if isinstance(shape, Idiom) and not shape.kind:  # Two columns must never share one phrase.
            others = (
                shapes.link_shape(self.name(p), subject, target, True)
                for p in self.properties.columns
                if p != predicate
            )
            return shape.role if any(isinstance(s, Idiom) and s.owner == shape.owner for s in others) else shape
        return shape

    def _authored(self, predicate: int, direction: str) -> str:
        phrases = self.captions.wording.phrases
        iris = (str(self.index.terms[predicate]), *self.index.aliases(predicate))
        return next((phrases[iri][direction] for iri in iris if direction in phrases.get(iri, ())), "")

    def _name(self, predicate: int) -> str:
        """In lower case, but for acronyms and names. A label that is a whole description gives way."""
        name, iri = self.captions.given(predicate) or "", str(self.index.terms[predicate])
        is_amiss = name.count(" ") > LONGEST_LABEL or (name == "name" and predicate in self.index.object_properties)
        if is_amiss and not (self.captions.is_renamed(predicate) or is_opaque(iri)):
            name = split_words(local_name(iri))
        if column := self.properties.columns.get(predicate):  # "Hebrew name" is more than "name".
            first = re.split(r"[\W_]", column.heading)[0].lower()
            is_lost = len(first) > 3 and first != "english" and first not in name.lower() and spelling.is_proper(first)
            name = f"{first.title()} {name}" if is_lost and not self.captions.is_renamed(predicate) else name
        if name[:1].islower() and any(word.islower() for word in name.split()[1:]):
            return without_slots(name)
        return without_slots(" ".join(map(_as_a_word, name.split())))


def _names_a_date(role: str) -> bool:
    """ "accession year" or "date of entry", but not "statehood" or "relative year"."""
    found = re.fullmatch(r"(\w+) (?:year|date)|(?:year|date) of (?:\w+ )?(\w+)", role)
    return bool(found and english.is_noun(word := found[1] or found[2]) and not english.is_adjective(word))


def _as_a_word(word: str) -> str:
    if (word[1:] != word[1:].lower() and not word.istitle()) or re.fullmatch(r"[A-Z]\d*", word):
        return word
    return word.capitalize() if len(word) > 4 and spelling.is_proper(word) else word.lower()


def _is_a_word(word: str) -> bool:
    """A long word that no dictionary has is a term of the subject, and a short one an abbreviation."""
    if word.isupper() or word.isdigit() or word in english.FUNCTION_WORDS | english.BE:
        return True
    return (
        word.isalpha()
        and bool(re.search("[aeiouy]", word.lower()))
        and (len(word) > 6 or (len(word) > 2 and bool(dictionary.is_known(word) or english.verb_of(word))))
    )
