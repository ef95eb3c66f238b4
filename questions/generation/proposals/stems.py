"""Putting clauses together into a question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..phrasing.ends import End, Form
from ..phrasing.phrases import Phrase
from ..template import as_text
from ..wording import SLOT, Wording
from ..words import english
from ..words.lists import word_list

_ANYWHERE = ("", "place", "location", "area", "shelter", "habitat")
_NEVER_LAST = ("during", "within", "via", "among", "throughout")  # "During which war was it fought?"
_PASSIVE = re.compile(r"was \w+ (by|in) ")


class Clause(NamedTuple):
    phrase: Phrase
    names: str  # what goes in its slot, as a template would have it
    is_past: bool = False

    def told(self, form: str = "") -> str:
        form = form or self.phrase.predicate
        return as_text(english.in_the_past(form) if self.is_past else form).replace(as_text(SLOT), self.names)


def framed(clauses: Sequence[Clause], noun: str, wording: Wording) -> str:
    """A stem in the fixed words, which serve any language."""
    *others, last = clauses
    frame = "which" if noun else "which_of_these"
    if wording.in_english and "that {conditions}" in wording.word(frame):  # "Pick the state that it flows through."
        conditions = predicates(clauses, wording).replace("is one that ", "that " if others else "")
    elif last.phrase.fronted and not others:
        conditions = last.told(last.phrase.fronted)
    elif last.phrase.fronted and last.phrase.relative and noun:
        conditions = f"that {predicates(others, wording)} {last.told(last.phrase.fronted)}"
    else:
        conditions = predicates(clauses, wording)
    return wording.fill(frame, conditions=conditions, **{"class": as_text(noun)})


def in_english(clauses: Sequence[Clause], answers: End, is_single: bool, is_dated: bool, wording: Wording) -> str:
    """A stem as people would put it, which is not always with "Which"."""
    first, noun = clauses[0], plain_noun(answers)
    # "Which city is the largest city of Ohio?" and "Which director directed it?" name their class once too often.
    if noun and any(echoes(clause.phrase, noun) for clause in clauses):
        noun = ""
    if len(clauses) > 1:
        return framed(clauses, noun, wording)
    if is_single and (stem := _in_the_year(first) if is_dated else _with_a_question_word(first, answers, noun)):
        return stem
    if (kind := first.phrase.kind) and (kind not in _ANYWHERE or not noun) and not echoes(first.phrase, kind):
        noun = noun if answers.sort and noun else kind
    if first.phrase.lead_in and (lead_in := first.told(first.phrase.lead_in)):
        return f"{lead_in[0].upper()}{lead_in[1:]} which {as_text(noun) or 'of these'}?"
    rest, _, preposition = first.told(first.phrase.fronted).rpartition(" ")
    if first.phrase.fronted and noun and preposition in _NEVER_LAST:
        return f"{preposition.capitalize()} which {as_text(noun)} {rest}?"
    return framed(clauses, noun or "of these people" * (answers.sort == "person"), wording)


def among(answers: End) -> str:
    """ "Which of these rivers"."""
    noun = plain_noun(answers)
    return f"Which of these {as_text(english.plural(noun))}" if noun else "Which of these"


def plain_noun(answers: End) -> str:
    return "" if english.head_of(answers.noun) in word_list("generic-nouns") else answers.noun


def predicates(clauses: Sequence[Clause], wording: Wording) -> str:
    """All that the clauses say of one subject."""
    first, *rest = told = [clause.told() for clause in clauses]
    if rest and wording.in_english and clauses[0].phrase.predicate == f"is {SLOT}" and first.endswith("|a}"):
        more = predicates(clauses[1:], wording)  # "is a comedy directed by Ida Marsh"
        return f"{first} {more[4:]}" if len(rest) == 1 and _PASSIVE.match(more) else f"{first} and {more}"
    if rest and (all(map(_PASSIVE.match, told)) or all(" as " in text and text[:2] == "ha" for text in told)):
        told[1:] = [text.partition(" ")[2] for text in rest]
    return wording.listed(told)


def denied(clause: Clause) -> str:
    """ "is NOT in {}", "does NOT border {}"; "" where the clause does not start with its verb."""
    verb, _, rest = clause.told().partition(" ")
    if clause.phrase.relative or not verb.isalpha():
        return ""
    if verb in english.BE | english.MODALS:
        return f"{verb} NOT {rest}"
    auxiliary = "does" if verb.endswith("s") else "did"
    return f"{auxiliary} NOT {english.verb_of(verb)} {rest}" if english.verb_of(verb) else ""


def _with_a_question_word(clause: Clause, answers: End, noun: str) -> str:
    """A stem that starts with "Who", "What", "Where" or "How", where English has such a word."""
    phrase = clause.phrase
    if phrase.question and not (phrase.question.startswith("Where") and (noun or phrase.kind) not in _ANYWHERE):
        return clause.told(phrase.question)
    is_a_role = phrase.predicate.startswith("is the ")
    role = phrase.noun if is_a_role else phrase.kind
    if (answers.sort == "person" and role not in english.AREAS) or english.head_of(role) in english.PEOPLE:
        is_anyone = not noun or is_a_role or phrase.fronted or phrase.predicate.partition(" ")[0].endswith("ed")
        return f"Who {clause.told(phrase.fronted)}?" if is_anyone else ""
    if noun in ("place", "location") and phrase.fronted.endswith(" from"):
        return f"Where {clause.told(phrase.fronted)}?"
    if phrase.fronted and not noun and not phrase.kind and answers.form is not Form.NAME:
        return f"What {clause.told(phrase.fronted)}?"
    return f"What {clause.told()}?" if is_a_role and not (noun and answers.sort) else ""


def _in_the_year(clause: Clause) -> str:
    rest, _, preposition = clause.told(clause.phrase.fronted).rpartition(" ")
    if clause.phrase.fronted and preposition in ("in", "from"):
        return f"{preposition.capitalize()} which year {rest}?"
    return clause.told(clause.phrase.question) if clause.phrase.question else f"What {clause.told()}?"


def echoes(phrase: Phrase, noun: str) -> bool:
    head = english.head_of(noun)
    if phrase.predicate.startswith("is ") and phrase.noun:
        return english.head_of(phrase.noun) == head or phrase.noun.startswith(f"{noun} ")
    verbs = filter(None, map(english.verb_of, phrase.predicate.split()))
    return any(verb.removesuffix("e") == re.sub(r"(er|or|ion|ment|n?ing|e)$", "", head) for verb in verbs)
