"""The shape of a property that links two things: its name, in the voice and tense that suit what it links."""

from itertools import pairwise

from ..wording import SLOT
from ..words import english
from ..words.english import PREPOSITIONS
from ..words.lists import word_list
from ..words.patterns import word_table
from . import idioms
from .ends import End
from .parsing import as_named, words_of
from .phrases import Idiom, Role, Shape, Verb

# At the end of a name, these say no more than that it has a value: `containedInPlace`.
_ANYTHING = english.AREAS | {"place", "location", "entity", "thing", "item", "person", "year"}


def link_shape(name: str, subject: End, target: End, is_a_heading: bool = False) -> Shape:
    """The shape of the name of a property that leads from `subject` to `target`."""
    shape: Shape = as_named(name, subject.nouns, target.nouns | _ANYTHING)
    if is_a_heading and isinstance(shape, Verb) and _is_a_noun_in_a_table(words_of(name)):
        shape = Role(name)
    if isinstance(shape, Role):
        shape = idioms.for_role(shape, *((target, subject) if shape.is_subject else (subject, target)))
    of_people = not {subject.sort, target.sort}.isdisjoint(("person", "work", "event"))
    if isinstance(shape, Idiom) and isinstance(shape.owner, Verb):
        return shape._replace(owner=_in_its_tense(shape.owner, of_people))
    if not isinstance(shape, Verb):
        return shape
    verb, _, after = name.partition(" ")
    is_a_deed = english.is_form(verb, "VBD") and english.verb_of(verb) in word_list("verbs-intransitive-of-people")
    if subject.sort == "person" and is_a_deed and after in PREPOSITIONS - {"by"}:
        return Verb("", verb, f"{after} {SLOT}")  # A course is taught there, but she taught there.
    is_over = english.verb_of(verb) not in word_list("verbs-lasting")
    if (shape.verb, after, target.sort) == ("is", "by", "person") and is_over:
        return shape._replace(verb="was")
    return _in_its_tense(shape, of_people)


def _is_a_noun_in_a_table(words: list[str]) -> bool:
    """People head columns with nouns: "Uses", "Functions", "Shells"."""
    is_a_verb = words[0] in word_list("verbs-as-headings") or not english.is_noun(words[0])
    return not is_a_verb and words[-1] not in PREPOSITIONS and " ".join(words) not in word_table("property-aliases")


def _in_its_tense(shape: Verb, of_people: bool) -> Verb:
    """A name seldom minds its tense: `writes` and `isWrittenBy` both tell of the past."""
    once = word_list("verbs-done-once") | (word_list("verbs-done-once-by-people") if of_people else frozenset())
    if shape.verb != "is":
        is_past = of_people and english.verb_of(shape.verb) in once and shape.rest == SLOT and not shape.adverbs
        return shape._replace(verb=english.conjugate(english.verb_of(shape.verb), "VBD")) if is_past else shape
    for word, following in pairwise(shape.rest.split()):
        if following in PREPOSITIONS or following == SLOT:
            is_event = english.is_form(word, "VBN") and english.verb_of(word) in once
            is_state = following in ("of", "from", "with", "for")  # "is made of"
            return shape._replace(verb="was") if (is_event and not is_state) or shape.rest[:6] == "first " else shape
    return shape
