"""Reading an English property's name as a role or a verb, from its words alone."""

import re
from itertools import dropwhile

from ..wording import SLOT
from ..words import english
from ..words.english import ARTICLES, BE, MODALS, PREPOSITIONS, joined
from ..words.lists import word_list
from ..words.patterns import word_table
from .phrases import Role, Verb


def as_named(name: str, subjects: frozenset[str], objects: frozenset[str]) -> Role | Verb:
    """`subjects` and `objects` are the nouns for what it links, which a name need not repeat."""
    aliases = word_table("property-aliases").get(name.removeprefix("has "))
    words = words_of(aliases[0][1] if aliases else name)
    if len(words) > 2 and words[0] in subjects and (words[1] in ("is", "has", "in") or _is_a_clause(words[1:])):
        words = words[1:]  # cityIsInRegion
    adverbs = []
    while len(words) > 1 and english.is_adverb(words[0]) and _is_finite(words[1:]):
        adverbs.append(words.pop(0))
    first, rest = words[0], words[1:]
    if first in ("has", "have"):
        return _having(rest, objects) if rest else Verb("", "has", SLOT)
    if found := re.fullmatch(r"(is )?(an? )?(?P<noun>part|member) of \w.*", " ".join(words)):
        return Role(found["noun"], is_subject=True)
    if not rest and english.is_plural(first) and english.singular(first) in objects | word_list("roles-of-many"):
        return Role(first)
    if first in BE:
        be = "was" if first in ("was", "were") else "is"
        return _being(be, rest, objects, stated=name.startswith("is ")) if rest else Verb("", be, SLOT)
    if first in MODALS or _is_finite(words):
        verb = english.conjugate(first, "VBZ") if english.verb_of(first) == first and first not in MODALS else first
        infinitive = rest[: first in MODALS]  # the "lead" of `canLeadTo` is no noun
        return Verb(" ".join(adverbs), verb, joined(*infinitive, _complement(rest[len(infinitive) :], objects)))
    word = rest[0] if rest and english.is_adverb(first) else first
    is_description = (english.is_adjective(word) or english.is_form(word, "VBN")) and set(rest) & (
        PREPOSITIONS - {"of"}
    )
    ends_as_one = english.is_form(word, "VBN") or words[-1] in PREPOSITIONS | objects
    if first in PREPOSITIONS or words[-1] == "of" or (is_description and ends_as_one):
        return _being("is", [*adverbs, *words], objects, stated=False)
    if words[-1] in PREPOSITIONS and not _is_a_clause(rest or words):
        is_one = len(words) > 1 and words[-2] in english.PEOPLE  # coachFor
        return _being("is", words, objects, stated=False) if is_one else _having(words, objects)
    # planetDiameter says no more than diameter, but releaseYear more than year.
    is_own = len(words) > 1 and first in subjects and rest[0] not in PREPOSITIONS
    return Role(" ".join(rest if is_own else words))


def with_its_article(words: list[str]) -> str:
    """What comes between a verb and its preposition: "shares a border with"."""
    noun = " ".join(words)
    is_counted = len(words) == 1 and noun not in word_list("set-phrases") and english.is_counted(noun)
    return english.indefinite(noun) if is_counted else noun


def counted(words: list[str], as_noun: bool = False) -> str:
    """The words with "a" or "an", if they are a singular noun that lacks one."""
    text, head = " ".join(words), english.head_of(" ".join(words))
    is_noun = as_noun or (english.is_noun(head) and not english.is_adjective(head))
    return english.indefinite(text) if is_noun and words[0] not in ARTICLES | PREPOSITIONS else text


def words_of(name: str) -> list[str]:
    return name.strip(" :?.").split() or [name]


def is_intransitive(word: str) -> bool:
    return english.verb_of(word) in word_list("verbs-intransitive")


def _is_a_clause(words: list[str]) -> bool:
    """ "based on" or "starts during"."""
    return words[-1] in PREPOSITIONS - {"of"} and (english.is_form(words[0], "VBN") or _is_finite(words))


def _having(words: list[str], objects: frozenset[str]) -> Role | Verb:
    if words[0] == "been" and len(words) > 1:
        return Verb("", "was", joined(*words[1:], SLOT))
    is_perfect = english.is_form(words[0], "VBN") and (not english.is_noun(words[0]) or words[0] == "won")
    if is_perfect and (len(words) == 1 or words[-1] in PREPOSITIONS - {"of"} or words[0] in ("won", "received")):
        return Verb("", english.conjugate(english.verb_of(words[0]), "VBD"), _complement(words[1:], objects))
    bare = list(dropwhile(lambda word: word in (*ARTICLES, "as"), words)) or words
    if len(bare) > 1 and bare[-1] == "of":
        return Role(" ".join(bare[:-1]), is_measure=True)
    if len(bare) > 1 and bare[-1] in PREPOSITIONS:
        return Verb("", "has", joined(counted(words[:-1], as_noun=True), words[-1], SLOT))
    return Role(" ".join(bare))


def _being(be: str, words: list[str], objects: frozenset[str], stated: bool) -> Role | Verb:
    place = max((place for place, word in enumerate(words) if word in PREPOSITIONS), default=len(words))
    before, after = words[:place], words[place:]
    last = before[-1] if before else ""
    is_participle = english.is_form(last, "VBN") and not (english.is_noun(last) and after[:1] == ["of"])
    is_noun = not is_participle and not _is_description(before, after[:1] == ["of"])
    if is_noun and after[:1] in ([], ["of"]) and (len(after) < 2 or after[-1] in objects) and be == "is":
        return Role(" ".join(word for word in before if word not in ARTICLES) or last, is_subject=bool(after))
    if not stated and is_participle and is_intransitive(last) and after[:1] != ["by"]:
        return Verb(" ".join(before[:-1]), english.conjugate(english.verb_of(last), "VBD"), _complement(after, objects))
    return Verb(
        "", be, joined(counted(before, as_noun=True) if is_noun else " ".join(before), _complement(after, objects))
    )


def _is_description(words: list[str], before_of: bool) -> bool:
    """Whether words that follow "is" do without an article: "native", "chiefly used to implement", "north"."""
    if not words or any(word in PREPOSITIONS for word in words):
        return not before_of or not words
    last = words[-1]
    if before_of:
        return last.endswith(("north", "south", "east", "west")) or (
            english.is_adjective(last) and not english.is_noun(last)
        )
    return (english.is_adjective(last) and last not in word_table("role-prepositions")) or english.is_form(last, "VBG")


def _is_finite(words: list[str]) -> bool:
    """Whether a name starts with an active verb, and not with a noun or a participle that is spelt like one."""
    first, following = words[0], words[1] if len(words) > 1 else ""
    verb = english.verb_of(first)
    if not verb or first in BE or first in PREPOSITIONS:
        return False
    if english.is_form(first, "VBZ"):
        return following != "of" or not english.is_noun(first)
    if first == verb:
        has_preposition = len(words) == 2 and following in ("to", "on", "with", "into", "through", "in")
        return has_preposition and (not english.is_adjective(first) or is_intransitive(first))
    if not english.is_form(first, "VBD") or (not following and english.is_noun(first) and first[-2:] != "ed"):
        return False
    if not english.is_form(first, "VBN") or following in ARTICLES or not following:
        return True
    return first in ("won", "received") or (following in PREPOSITIONS - {"by"} and is_intransitive(first))


def _complement(words: list[str], objects: frozenset[str]) -> str:
    """What follows a verb, with the slot: `in shelter` gives "in {}", and `as a course` "{} as a course"."""
    if words[:1] == ["as"] and len(words) > 2 and words[1] in ARTICLES:
        return joined(SLOT, *words)
    start = max((place + 1 for place, word in enumerate(words) if word in PREPOSITIONS), default=0)
    tail = words[start:]
    lead = [with_its_article(words[: start - 1]), words[start - 1]] if start else []
    is_infinitive = lead[-1:] == ["to"] and len(tail) == 1 and english.verb_of(tail[0]) == tail[0]
    if tail and english.singular(tail[-1]) in objects:
        return joined(*lead, SLOT)
    if not tail or is_infinitive or (english.is_word(tail[-1]) and not english.is_noun(tail[-1])):
        return joined(*lead, *tail, SLOT)
    return joined(*lead, "the", *(word for word in tail if word not in ARTICLES), SLOT)
