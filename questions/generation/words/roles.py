"""Which nouns English lets stand in "the … of something": its capital or its symptom, but not its film or its fact."""

import re

from . import dictionary, english
from .lists import word_list

LONGEST = 4  # words

_QUALITY_OR_CALLING = re.compile(r"\w{3,}(ness|ity)|\w{4,}ist")
_DOER = re.compile(r"(\w{3,}?)[eo]r")


def is_a_role(noun: str) -> bool:
    words = noun.lower().split()
    if not 0 < len(words) <= LONGEST:
        return False
    if " ".join(words) in word_list("role-compounds") or (len(words) > 1 and _singles_one_out(words[0])):
        return True
    if not english.PREPOSITIONS.intersection(words) <= {"of", "at"}:
        return False
    head = english.singular(english.head_of(" ".join(words))).replace("-", " ").rpartition(" ")[2]
    if "of" in words:  # "the mode of action of aspirin", but not "a unit of system of the watt"
        return head in word_list("roles-before-of")
    is_listed = head in english.PEOPLE or head in word_list("roles")
    return head not in word_list("not-roles") and (is_listed or _is_made_to_be_one(head))


def _singles_one_out(adjective: str) -> bool:
    """Anything can be a place's "deepest" or "main" one."""
    is_superlative = adjective.endswith("est") and english.is_adjective(adjective) and not english.is_noun(adjective)
    return is_superlative or adjective in word_list("singling-out")


def _is_made_to_be_one(noun: str) -> bool:
    """What a verb's doer is called, or an adjective's quality: "inhibitor", "lyricist", "toxicity"."""
    if doer := _DOER.fullmatch(noun):
        return any(english.verb_of(verb) == verb for verb in (doer[1], f"{doer[1]}e"))
    return bool(_QUALITY_OR_CALLING.fullmatch(noun)) and dictionary.is_ordinary(noun)
