"""Questions in a few other languages, for ontologies that are written in them.

There is no dictionary of them here, so the phrases are ones that need as little agreement as can be.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..wording import SLOT, Wording
from ..words.patterns import unaccented
from .phrases import Phrase, Role, Setting


class Language(NamedTuple):
    words: Mapping[str, str]  # in place of FIXED_WORDS
    what: str  # the question for a role's one filler
    has: str  # the word that starts `hasCapital`
    be: str  # and `isCapitalOf`
    of: str
    has_as: str  # "has {} as its capital"
    links: Sequence[str]  # its commonest prepositions
    nouns: Sequence[str]  # a few that most ontologies have, and that tell it from the others
    verb: str  # how a verb in the third person ends
    participle: str  # and a past participle
    was: str  # the auxiliary before one, where "by" follows
    by: str
    in_which_year: str
    events: Mapping[str, str]  # by a root in the name of a property that dates them
    feminine: str = ""  # how a feminine noun ends, where that tells its article
    articles: Sequence[str] = ("", "")  # masculine, feminine and any before a vowel


@cache
def languages() -> dict[str, Language]:
    import tomllib  # Most sources are in English, and need none of this.

    listed = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
    return {tag: Language(**fields) for tag, fields in listed.items()}


def of_a_year(name: str, forward: bool, wording: Wording) -> Phrase | None:
    """How a property that gives the year of some event reads, if its name tells which."""
    language = _language(wording)
    told = next((told for root, told in language.events.items() if root in name), "") if language else ""
    if not language or not told:
        return None
    asked = re.sub(r" (en|em|nel|in) (?=\{\})", " ", told)
    question = language.in_which_year.replace(SLOT, asked)
    return Phrase(told) if forward else Phrase(f"{language.be} {name} {language.of} {SLOT}", question=question)


def phrase(name: str, forward: bool, is_noun: bool, is_single: bool, wording: Wording) -> Phrase | None:
    """How a property with a name that is not English reads. Only a noun can be read backwards."""
    if (language := _language(wording)) is None:
        if not wording.in_english:
            return Phrase(f"{name} {SLOT}") if forward else None
        return Role(f"“{name}”").phrase(forward, Setting(one_holder=is_single)) if forward or is_noun else None
    first, *rest = words = name.split()
    is_be, is_linked = unaccented(first) == unaccented(language.be), words[-1] in language.links
    if words[-1] == language.of and len(words) > 1 + is_be and (is_be or not _is_verb(first, language)):
        noun, is_owners = " ".join(words[is_be:-1]), not forward
    elif first == language.has and rest and not is_linked and rest[0] not in language.links:
        noun, is_owners = " ".join(rest[len(rest) > 1 and rest[0] in ("como", "come", "pour", "als") :]), forward
    elif (
        not is_be
        and first != language.has
        and not is_linked
        and (not _is_verb(first, language) or (is_noun and not rest))
    ):
        noun, is_owners = name, forward
    else:
        return Phrase(_predicate(words, is_noun, language)) if forward else None
    noun = noun.title() if "{Noun}" in language.has_as else noun
    if is_owners:
        return Phrase(re.sub(r"\{[Nn]oun\}", lambda _: noun, language.has_as), noun=noun)
    predicate = f"{language.be} {_with_article(noun, language) if is_single else noun} {language.of} {SLOT}"
    return Phrase(predicate, question=language.what.replace(SLOT, predicate) if is_single else "")


def naming_noun(noun: str, predicate: str, wording: Wording) -> str:
    """A class's name after "Which", unless the verb would not agree with it, or the predicate says it again."""
    if (language := _language(wording)) is None:
        return noun
    if language.words["which"] != wording.word("which"):
        return as_a_noun(noun, wording)
    is_plural = noun.partition(" ")[0].endswith("s") and not noun.endswith("ís")
    participles = (word for word in predicate.split()[1:3] if _is_verb(word, language, only_past=True))
    disagrees = any(word.endswith(("a", "ée")) != _is_feminine(noun, language) for word in participles)
    return "" if is_plural or disagrees or f" {noun.lower()} " in predicate else noun.lower()


def as_a_noun(name: str, wording: Wording) -> str:
    """A class's name within a sentence, where only German keeps its capital."""
    language = _language(wording)
    is_own = name in wording.names.values() or not language or "{Noun}" in language.has_as
    return name if is_own else name.lower()


def _language(wording: Wording) -> Language | None:
    return None if wording.in_english else languages().get(wording.language.partition("-")[0])


def _with_article(noun: str, language: Language) -> str:
    is_elided = len(language.articles) > 2 and noun[0] in "aeiouéèh"
    return language.articles[2 if is_elided else _is_feminine(noun, language)] + noun


def _is_feminine(noun: str, language: Language) -> bool:
    return bool(language.feminine and re.search(language.feminine, re.split("[ -]", noun.lower())[0]))


def _predicate(words: list[str], names_its_values: bool, language: Language) -> str:
    if names_its_values and len(words) > 1 and words[-1] not in language.links:
        words = words[: max([1, *(place + 1 for place, word in enumerate(words) if word in language.links)])]
    if words[0] in language.links or (_is_verb(words[0], language, only_past=True) and words[-1] in language.links):
        words = [language.was if words[-1] == language.by else language.be, *words]
    return " ".join([language.be if unaccented(words[0]) == unaccented(language.be) else words[0], *words[1:], SLOT])


def _is_verb(word: str, language: Language, only_past: bool = False) -> bool:
    return bool(re.search(language.participle, word) or (not only_past and re.search(language.verb, word)))
