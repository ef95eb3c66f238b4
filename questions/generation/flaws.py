"""Faults in how a multiple-choice question is written, whoever wrote it.

After Haladyna, Downing and Rodriguez's item-writing guidelines. Each check reads the text alone.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from .words.english import article, root, word_set

# Too common to point at an option.
_FILLER = word_set(
    "the and for are was has its his her one who how why did not can but all any"
    " which these that with from following what have whose"
)
_HIDDEN_LENGTH = 4
_LONGEST_SYMBOL = 4  # whose case is its meaning: "Tt" is not "TT"

_WORD = re.compile(r"[^\W\d_]{3,}|\d{3,}|\b[^\W\d_]{1,2}-?\d\w*|\b\d[^\W\d_]{1,2}\b")
_TOKEN = re.compile(r"[^\s,;:.?!\"“”]+(?:\.\d+)?")
_NEGATIVE = re.compile(r"\b(not|never|except|cannot|incorrect|untrue|neither|is false|least likely)\b|n['’]t\b", re.I)
_QUOTATION = re.compile("“[^“”]{20,}”")
_CATCH_ALL = re.compile(
    r"(all|none|both|neither|any) (of )?(the )?(above|these|them|those|below|options|answers)\b"
    r"|(both )?[a-e] (and|&) [a-e]$",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(\d+(?:\.\d+)?) ?(?:-|–|to) ?(\d+(?:\.\d+)?)(\D*)")
_HEDGE = re.compile(r"(about|approximately|roughly|usually|often|sometimes|generally) (?=\S*\d|(?-i:[a-z]))", re.I)
_FORMS: dict[str, Callable[[str], bool]] = {
    "figures": lambda text: any(map(str.isdigit, text)),
    "brackets": lambda text: "(" in text,
    "quotation marks": lambda text: '"' in text or "“" in text,
    "a hedge": lambda text: bool(_HEDGE.match(text)),
    "a capital first letter": lambda text: not text[0].islower(),
    "a full stop at the end": lambda text: text.endswith("."),
}


class Flaw(NamedTuple):
    code: str
    message: str


class _Reading(NamedTuple):
    text: str
    words: frozenset[str]
    roots: frozenset[str]
    plain: str  # its tokens in lower case, with a space before and after each
    forms: tuple[bool, ...]


def flaws(stem: str, options: Sequence[str], answer: int) -> list[Flaw]:
    """Every flaw found. A question still being typed is checked as far as it goes."""
    question = _read(stem)
    readings = [_read_option(option.strip()) for option in options if option.strip()]
    found = [*_negative(question), *_named_in_stem(question, readings), *_catch_all(readings), *_overlaps(readings)]
    if 0 <= answer < len(options) and options[answer].strip() and len(readings) > 1:
        key = _read_option(options[answer].strip())
        others = list(readings)
        others.remove(key)
        found += [*_stands_out(key, others), *_grammar(question, key, others)]
        if not _lists_them_all(question, readings):
            found += _shared_word(question, key, others)
    return found


def _read(text: str) -> _Reading:
    folded = text.casefold()
    words = frozenset([_bare(word) for word in _WORD.findall(folded) if word not in _FILLER])
    roots = frozenset(map(root, words))
    return _Reading(text, words, roots, f" {' '.join(_TOKEN.findall(folded))} ", ())


def _bare(word: str) -> str:
    return word.rstrip("s") if len(word) > 4 else word


@lru_cache(maxsize=20_000)
def _read_option(text: str) -> _Reading:
    reading = _read(text)
    plain = re.sub(r"^ (an?|the) (?=\S)", " ", reading.plain) if reading.plain.strip() else f" {text} "
    return reading._replace(plain=plain, forms=tuple([bool(text) and has(text) for has in _FORMS.values()]))


def is_negative(stem: str) -> bool:
    return any(_negative(_read(stem)))


def _negative(stem: _Reading) -> Iterator[Flaw]:
    if found := _NEGATIVE.search(_QUOTATION.sub("", stem.text)):
        word = "not" if found[0].lower() in ("n't", "n’t") else found[0]
        yield Flaw("negative_stem", f"The stem is negative (“{word}”), which is easily misread. Ask what is true.")


def _lists_them_all(stem: _Reading, options: list[_Reading]) -> bool:
    """ "Which is larger, Mars or Venus?" gives neither away."""
    return " or " in stem.plain and all(option.plain in stem.plain for option in options)


def _named_in_stem(stem: _Reading, options: list[_Reading]) -> Iterator[Flaw]:
    for option in options:
        # A lone letter or figure turns up in a stem by chance.
        if option.plain in stem.plain and len(option.plain.strip()) > 1 and not _lists_them_all(stem, options):
            yield Flaw("option_in_stem", f"The option “{option.text}” is named in the stem.")


def _catch_all(options: list[_Reading]) -> Iterator[Flaw]:
    for option in options:
        if _CATCH_ALL.match(option.text):
            yield Flaw("all_of_the_above", f"“{option.text}” rewards partial knowledge.")


def _overlaps(options: list[_Reading]) -> Iterator[Flaw]:
    for first, second in combinations(options, 2):
        if len(first.text) <= _LONGEST_SYMBOL and first.text != second.text and first.plain == second.plain:
            continue
        if first.plain == second.plain:
            yield Flaw("repeated_option", f"The option “{second.text}” is given twice.")
        elif first.plain in second.plain or second.plain in first.plain or _ranges_meet(first.text, second.text):
            yield Flaw("overlapping_options", f"The options “{first.text}” and “{second.text}” overlap.")


def _ranges_meet(first: str, second: str) -> bool:
    if not (one := _RANGE.fullmatch(first)) or not (other := _RANGE.fullmatch(second)) or one[3] != other[3]:
        return False
    return float(one[1]) <= float(other[2]) and float(other[1]) <= float(one[2])


def _shared_word(stem: _Reading, key: _Reading, others: list[_Reading]) -> Iterator[Flaw]:
    cues = (stem.words & key.words).difference(*[other.words for other in others])
    cues = cues or (stem.roots & key.roots).difference(*[other.roots for other in others])
    cues = cues or _hidden_cues(stem, key, others)
    if cues:
        word = next((word for word in _WORD.findall(key.text) if min(cues) in word.casefold()), min(cues))
        yield Flaw("shared_word", f"“{word}” echoes the stem in the key alone, which gives it away.")
    elif len(stem.words & key.words) > max([1, *(len(stem.words & other.words) for other in others)]):
        yield Flaw("shared_word", "The key repeats more of the stem's words than any distractor does.")


def _hidden_cues(stem: _Reading, key: _Reading, others: list[_Reading]) -> frozenset[str]:
    """Where a short key and a word of the stem hold each other: "inedible" and "edibility", "wet" and "wetness"."""
    if len(key.words) > 2:
        return frozenset()
    starts = [
        root[:_HIDDEN_LENGTH]
        for root in stem.roots
        if len(root) >= _HIDDEN_LENGTH and root[:_HIDDEN_LENGTH] in key.plain
    ]
    starts += [word for word in key.words if f" {word}" in stem.plain]
    starts += [word for word in stem.words if f" {word}" in key.plain]
    return frozenset([start for start in starts if not any(start in other.plain for other in others)])


def _stands_out(key: _Reading, others: list[_Reading]) -> Iterator[Flaw]:
    length, lengths = len(key.text), [len(other.text) for other in others]
    if length > max(1.6 * max(lengths), max(lengths) + 12):
        yield Flaw("key_length", "The key is much longer than every distractor.")
    elif min(lengths) > max(2.5 * length, length + 15):
        yield Flaw("key_length", "The key is much shorter than every distractor.")
    # Of two options, either is the odd one out.
    if len(others) > 1 and any(other.forms != key.forms for other in others):
        for place, form in enumerate(_FORMS):
            if all(other.forms[place] != key.forms[place] for other in others):
                yield Flaw(
                    "key_form", f"The key is the only option {'with' if key.forms[place] else 'without'} {form}."
                )


def _grammar(stem: _Reading, key: _Reading, others: list[_Reading]) -> Iterator[Flaw]:
    lead_in = stem.text.rstrip(" _.…:?").rpartition(" ")[2]
    if (
        lead_in in ("a", "an")
        and lead_in == article(key.text)
        and any(article(other.text) != lead_in for other in others)
    ):
        yield Flaw("grammatical_cue", f"The stem ends in “{lead_in}”, which does not fit every distractor.")
    wants_plural = lead_in in ("are", "were") or stem.plain.startswith((" what are ", " which of these are "))
    if wants_plural and _looks_plural(key) and not any(map(_looks_plural, others)):
        yield Flaw("grammatical_cue", "The stem asks for a plural, and only the key is one.")


def _looks_plural(option: _Reading) -> bool:
    return " and " in option.plain or re.search(r"[^siu]s $", option.plain) is not None
