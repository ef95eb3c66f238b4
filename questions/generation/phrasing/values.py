"""The shape of a data property that holds a number, a date, or a yes or a no."""

import re

from ..wording import SLOT
from ..words import dictionary, english
from ..words.english import BE, MODALS, PREPOSITIONS, joined
from ..words.patterns import word_table
from .ends import End
from .parsing import as_named, counted, is_intransitive, with_its_article, words_of
from .phrases import Count, Phrase, Role, Shape, Span, Verb

_NUMBERED = re.compile(r"(has |(is )?in )?(?P<noun>group|period|season|generation|chapter)( number)?")
_NUMBER_OF = re.compile(r"(has )?(total )?(number|num|no|nr|count|amount)( of)? (?P<things>.+)|(?P<thing>.+) count")
_DATING = ("has", "is", "year", "date", "of", "the", "in", "on", "at")


def number_shape(name: str, subject: End, is_a_count: bool) -> Shape:
    """The shape of a property that counts something, as `legs` does, or measures it, as `height` does."""
    if (found := _NUMBER_OF.fullmatch(name)) and english.is_noun(english.head_of(found["things"] or found["thing"])):
        return Count(english.plural(found["things"] or found["thing"]))
    if is_a_count and (numbered := _NUMBERED.fullmatch(name)):
        return Verb.of(f"is in {numbered['noun']} {SLOT}")
    shape = as_named(name, subject.nouns, frozenset())
    noun = shape.noun if isinstance(shape, Role) else name.removeprefix("has ")
    return Count(noun) if english.is_plural(noun) and " " not in noun else Role(noun, is_measure=True)


def date_shape(name: str, preposition: str, subject: End) -> Shape:
    """The shape of a property that dates something: `releaseYear`, `dateOfBirth` and `founded` tell of an event."""
    words = [word for word in words_of(re.sub(r"(?<=\w{3})(date|day|year)\b", " date", name)) if word not in _DATING]
    event = words[1:] if words[:1] and words[0] in subject.nouns else words
    when = f"{preposition} {SLOT}"
    if told := _for_event(event, subject):
        return Verb.of(f"{told} {when}")
    if len(event) == len(set(event)) == 2 and len(ends := {"start", "end"}.intersection(event)) == 1:
        return Span(min(set(event) - ends), "begin" if "start" in ends else "end", preposition)
    *adverbs, last = event or [""]
    if (english.is_form(last, "VBN") or english.is_form(last, "VBD")) and all(map(english.is_adverb, adverbs)):
        if is_intransitive(last) or english.verb_of(last) in ("open", "close", "start", "join"):
            return Verb(" ".join(adverbs), english.conjugate(english.verb_of(last), "VBD"), when)
        return Verb("", "was", joined(*adverbs, last, when))
    if event[1:2] == ["as"] and english.is_form(event[0], "VBN"):  # "established as park"
        return Verb("", "was", joined(event[0], "as", counted(event[2:] or ["such"]), when))
    if _is_a_verb_with_its_object(event):
        return Verb("", event[0], joined(with_its_article(event[1:]), when))
    return Role(re.sub(r"\bdate\b", "year", name.removeprefix("has "))) if event else Verb("", "dates", f"from {SLOT}")


def boolean_phrase(name: str) -> Phrase:
    """What it says of an entity that a yes-or-no property is true."""
    first, *rest = words = words_of(re.sub(r"(?<=\w) (status|flag)$", "", name))
    if first in (*BE, "has") and rest and not (first == "has" and english.is_form(rest[0], "VBN")):
        return Phrase(f"{first} {counted(rest)}")
    if first in (*MODALS, "has") or _is_a_verb_with_its_object(words):
        return Phrase(" ".join(words))
    if english.is_form(first, "VBZ"):
        is_a_verb = rest or not english.is_noun(first) or is_intransitive(first)  # "flies", but not "wings"
        return Phrase(" ".join(words) if is_a_verb else f"has {first}")
    return Phrase(f"is {' '.join(words) if english.is_form(first, 'VBN') else counted(words)}")


def _for_event(words: list[str], subject: End) -> str:
    """What happened on a date, from the other words of its name: "was born" for `birthDate`."""
    if not words:
        known = (word_table("dated-things").get(noun) for noun in sorted(subject.nouns))
        return next((rows[0][1] for rows in known if rows), "took place" * (subject.sort == "event"))
    if subject.sort == "person" and words in (["start"], ["end"]):  # It is not the person that begins.
        return ""
    if len(words) == 2 and words[1] in ("entry", "accession", "admission"):
        return f"joined the {dictionary.proper_form(words[0]) or words[0]}"
    is_first = words[0] in ("first", "original") and " ".join(words) not in word_table("dated-events")
    told = word_table("dated-events").get(" ".join(words[is_first:]), [["", ""]])[0][1]
    return told.replace("was ", "was first ") if is_first else told


def _is_a_verb_with_its_object(words: list[str]) -> bool:
    """Of a date or a yes-or-no property, which leaves no other object: "took office", "turned pro"."""
    is_past = (
        len(words) > 1 and english.is_form(words[0], "VBD") and (words[0] == "left" or not english.is_noun(words[0]))
    )
    return is_past and words[0] not in BE and PREPOSITIONS.isdisjoint(words)
