"""How English words are spelt and cased."""

import re
from functools import lru_cache

from . import english
from .lexicon import entry
from .lists import word_list

_BRITISH = [pair.split(">") for pair in sorted(word_list("british-spellings"))]
_TECHNICAL = re.compile(rf"[a-z]{{3,}}({'|'.join(sorted(word_list('technical-endings')))})s?")


def is_listed(word: str) -> bool:
    """Whether the dictionary has a word in just this case."""
    return word in entry(word).spellings


@lru_cache(maxsize=50_000)
def is_ordinary(word: str) -> bool:
    """Whether a word can be written in lower case: "herbivore" and "ruby", but not "Thai"."""
    word = word.lower()
    if is_listed(word):
        return True
    if english.is_word(word):
        return not is_listed(word.capitalize()) or english.is_plain_adjective(word)
    return not proper_form(word) and any(is_listed(word.replace(uk, us)) for uk, us in _BRITISH if uk in word)


def proper_form(word: str) -> str:
    """A word as it is spelt where it is a name ("Thai", "Ruby", "McCoy", "UK"), or "" if it is never one."""
    forms = [form for form in entry(word).spellings if form[0].isupper() and len(form) == len(word)]
    return forms[-1] if forms else ""  # "Ada" sorts after "ADA"


def are_ordinary(name: str) -> bool:
    return all(map(is_ordinary, re.split(r"[ -]+", name)))


def is_known(word: str) -> bool:
    return is_ordinary(word) or bool(proper_form(word))


def is_technical(word: str) -> bool:
    """Whether a word that is no known name ends as learned words do: "naloxone", "epicranial", "bradycardia"."""
    return bool(_TECHNICAL.fullmatch(word.lower())) and not proper_form(word)


def can_be_counted(noun: str) -> bool:
    """Whether a word is a singular noun that has a plural. The dictionary knows far more of them than the tables."""
    is_noun = english.is_noun(noun) or (not english.is_word(noun) and f"{noun}'s" in entry(noun).spellings)
    is_one = english.is_one_thing(noun) and not english.is_adjective(noun)
    return is_noun and is_one and is_ordinary(english.plural(noun))


def needs_an_article(noun: str) -> bool:
    return can_be_counted(noun) and english.must_be_counted(noun)
