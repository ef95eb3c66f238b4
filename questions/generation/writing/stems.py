"""Putting clauses together into a question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..source.literals import Sort
from ..wording import SLOT, Wording
from ..words import english, spelling
from . import idioms
from .phrases import Phrase

LONGEST_NOUN = 5  # words

# Classes that "who" and "where" say as well as their names do.
_ANYONE = english.word_set("person human people")
_ANYWHERE = english.word_set("place location area settlement shelter habitat home")
# They come first: "During which war was it fought?"
_NEVER_LAST = english.word_set("during within via among throughout")

# schema.org's names for them.
_OF_MUSIC = {"music album": "album", "music recording": "track", "music group": "group", "music composition": "work"}

_PERSONAL_VERB = re.compile(
    r"(directed|wrote|composed|painted|invented|discovered|edited|sang|acted|starred|is married to|is a child of"
    r"|manufacture[sd]|publishe[sd]|develop(s|ed)|designed|created|founded|owns|teaches)\b"
)
# Clauses of one of these sorts say their verb once: "was written by X and produced by Y".
_SORTS = re.compile(r"(was \w+ (?:by|in) )|(has .+ as )|(has (?!both ))|(is (?:an?|the) )|(is [\w-]+$)|(is in )")
# Their heads say enough: "populated place", "disease by location", "major Arcana card".
_BUREAUCRATIC = re.compile(r"\w+(al|ic|ed) (person|place|area)|\w+ by \w+|[a-z]+ [A-Z][a-z]+ [a-z]+")
_SAME_VERB = re.compile(r"((?:was )?\w+ )(?:at|by|from|on) \{\}\|\1in \{\}")
_FOR_WHAT = re.compile(r"(used|needed|known|famous|responsible|stand) for$")
_DERIVED = re.compile(r"(er|or|ion|ment|n?ing|e)$")
_NOUN_CLAUSE = re.compile(r"is (?:an? |a (?:kind|form) of )(?P<noun>.+)")


class Clause(NamedTuple):
    phrase: Phrase
    names: str
    is_class: bool = False
    is_past: bool = False

    def told(self, template: str = "") -> str:
        template = template or self.phrase.predicate
        return (english.in_the_past(template) if self.is_past else template).replace(SLOT, self.names)


class Answers(NamedTuple):
    """What a stem may take for granted about its right answers."""

    noun: str  # the naming class, or ""
    is_single: bool = False
    is_a_person: bool = False
    is_a_thing: bool = False  # named by a common noun
    is_anyone: bool = False  # the class is a person's, and the broadest there is
    is_authored: bool = False  # the author named the class
    sort: Sort | None = None  # where they are values


def framed(clauses: Sequence[Clause], noun: str, wording: Wording) -> str:
    """A stem in the fixed words, which serve any language."""
    *others, last = clauses
    frame = "which" if noun else "which_of_these"
    if wording.in_english and "that {conditions}" in wording.word(
        frame
    ):  # "Pick the state that the Red flows through."
        conditions = predicates(clauses, wording).replace("is one that ", "that " if others else "")
    elif last.phrase.fronted and not others:
        conditions = last.told(last.phrase.fronted)
    elif last.phrase.fronted and last.phrase.relative and noun:
        conditions = f"that {predicates(others, wording)} {last.told(last.phrase.fronted)}"
    else:
        conditions = predicates(clauses, wording)
    return wording.fill(frame, conditions=conditions, **{"class": noun})


def in_english(clauses: Sequence[Clause], answers: Answers, wording: Wording) -> str:
    """A stem as people would put it, which is not always with "Which"."""
    first, noun = clauses[0], answers.noun if answers.is_authored else _plainer(answers.noun)
    # "Which city is the largest city of Ohio?" and "Which director directed it?" name their class once too often.
    if noun and any(_echoes(clause.phrase, noun, len(clauses)) for clause in clauses):
        noun = ""
    if len(clauses) == 1 and not first.is_class:
        if own_words := _with_a_question_word(first, answers, noun):
            return own_words
        if first.phrase.kind and (not answers.noun or not _is_concrete(answers.noun)):
            noun = noun if noun and first.phrase.kind in _ANYWHERE else first.phrase.kind
        if first.phrase.lead_in and not noun and (turned := re.fullmatch(r"\{\} (is|are) (.+)", first.phrase.lead_in)):
            which = "What" if answers.is_a_thing and answers.is_single else "Which of these"
            return first.told(f"{which} {turned[1]} {SLOT} {turned[2]}?")
        if first.phrase.lead_in and noun:
            which = "which of these people" if noun in _ANYONE else f"which {noun}"
            return spelling.capitalised(f"{first.told(first.phrase.lead_in)} {which}?")
        rest, _, preposition = first.told(first.phrase.fronted).rpartition(" ")
        if first.phrase.fronted and noun and preposition in _NEVER_LAST:
            return f"{preposition.capitalize()} which {noun} {rest}?"
    is_fronted = any(clause.phrase.relative for clause in clauses) and len(clauses) > 1
    return framed(clauses, "of these people" if noun in _ANYONE and not is_fronted else noun, wording)


def predicates(clauses: Sequence[Clause], wording: Wording) -> str:
    """All that the clauses say of one subject."""
    first, *rest = clauses
    if first.is_class and rest and wording.in_english and (noun := _NOUN_CLAUSE.fullmatch(first.told())):
        return _qualified(first.told(), noun["noun"], rest, wording)
    told = [clause.told() for clause in clauses]
    if len(clauses) == 2 and first.phrase == rest[0].phrase and first.phrase.predicate.endswith(f" in {SLOT}"):
        return " in ".join([first.told(), rest[0].names])  # "was born in Ulm in 1879"
    if len(clauses) == 2 and (same := _SAME_VERB.fullmatch("|".join(c.phrase.predicate for c in clauses))):
        return f"{told[0]} {told[1].removeprefix(same[1])}"  # "was launched from Baikonur in 1965"
    sorts = {found and found.lastindex for found in map(_SORTS.match, told)}
    if len(sorts) == 1 and sorts.pop() and not any(" and " in text for text in told[:-1]):
        told[1:] = [text.partition(" ")[2] for text in told[1:]]
    return wording.listed(told)


def _qualified(told: str, noun: str, clauses: Sequence[Clause], wording: Wording) -> str:
    """ "is a comedy" with more said of it: "is a comedy directed by Ida Marsh", "is a wine with a full body"."""
    rest, head = predicates(clauses, wording), english.head_of(noun)
    if len(clauses) > 1:
        return f"{told} that {rest}" if not clauses[0].is_class else f"{told} and {rest}"
    if same_noun := re.match(rf"is (?:an?|the) {re.escape(head)} (?=\w+ )", rest):
        return f"{told} {rest[same_noun.end() :]}"
    if re.match(r"is (an?|the) ", rest):
        return f"{told} and {rest.removeprefix('is ')}"
    if re.match(r"has (?!.* as )", rest):
        return f"{told} with {rest.removeprefix('has ')}"
    if re.match(r"(is|was) (one that |(first )?\w+ed (by|in) |(written|made|born|built) |(in|on|from|by) )", rest):
        return f"{told} {rest.partition(' ')[2].removeprefix('one ')}"
    return f"{told} {'who' if head in english.PEOPLE else 'that'} {rest}"


def _with_a_question_word(clause: Clause, answers: Answers, noun: str) -> str:
    """A stem that starts with "Who", "What", "Where", "When" or "How", where English has such a word."""
    phrase = clause.phrase
    if not answers.is_single:
        return ""
    if answers.sort in (Sort.YEAR, Sort.DATE) and phrase.fronted:
        return _when(clause.told(phrase.fronted), answers.sort)
    has_better_noun = phrase.question.startswith("Where") and {noun or phrase.kind} - {""} - _ANYWHERE
    if phrase.question and not has_better_noun:
        return clause.told(phrase.question)
    # "Which city is the capital", but "What is the running time", whatever class its values are in.
    is_named = noun and noun not in _ANYONE and not answers.is_anyone
    if is_named and (_is_concrete(noun) or not phrase.predicate.startswith("is the ")):
        return ""
    role = phrase.noun if phrase.predicate.startswith("is ") else phrase.kind
    is_a_person = answers.is_a_person or not english.PEOPLE.isdisjoint(map(english.head_of, (role, answers.noun)))
    if is_a_person or _PERSONAL_VERB.match(phrase.predicate):
        return f"Who {clause.told(phrase.fronted)}?"
    if phrase.fronted and not noun and not phrase.kind and (answers.is_a_thing or _FOR_WHAT.search(phrase.fronted)):
        return f"What {clause.told(phrase.fronted)}?"
    return f"What {clause.told()}?" if phrase.predicate.startswith("is the ") else ""


def _plainer(noun: str) -> str:
    """ "album" for "music album", and "person" for "person in tennis"."""
    head = english.head_of(noun)
    if head == "location":  # "Which discovery location was it discovered in?"
        return "place"
    if noun in ("man", "woman", "male", "female", "royalty"):  # "Which man is a child of"
        return "person"
    if head in ("equipment", "furniture", "machinery"):
        return f"piece of {noun}"
    if _BUREAUCRATIC.fullmatch(noun):
        return head
    if noun.count(" ") >= LONGEST_NOUN or "/" in noun:
        return ""
    return head if head in _ANYONE and noun.startswith(head) else _OF_MUSIC.get(noun, noun)


def _is_concrete(noun: str) -> bool:
    return bool(idioms.sort_of(frozenset([english.head_of(noun)])))


def _echoes(phrase: Phrase, noun: str, clauses: int) -> bool:
    if phrase.predicate.startswith("is ") and phrase.noun:
        return english.head_of(phrase.noun) == english.head_of(noun) or phrase.noun.startswith(f"{noun} ")
    if " " in noun and english.head_of(noun) in english.PEOPLE:
        return clauses == 1 and noun.rpartition(" ")[0] in phrase.predicate  # "Which Nobel winner won the Nobel Prize"
    root = _DERIVED.sub("", noun.partition(" ")[0])
    verbs = filter(None, map(english.verb_of, phrase.predicate.split()))
    is_its_noun = english.head_of(noun).endswith("tion")  # "Which observation was observed"
    return clauses == 1 and any(
        verb.removesuffix("e") == root or (is_its_noun and verb[:6] == noun[:6]) for verb in verbs
    )


def _when(question: str, sort: Sort) -> str:
    rest, _, preposition = question.rpartition(" ")
    if preposition not in ("in", "on", "at", "from"):
        return ""
    if sort is Sort.DATE:
        return f"When {question if preposition == 'from' else rest}?"
    return f"{preposition.capitalize()} which year {rest}?"
