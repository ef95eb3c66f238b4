"""How English names are written: their capitals, their order and their spaces."""

import re
from collections.abc import Callable
from functools import lru_cache

from . import dictionary, english
from .english import FUNCTION_WORDS, PREPOSITIONS
from .lists import word_list

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")

_SMALL_WORDS = PREPOSITIONS | word_list("name-particles") | {"a", "an", "the", "and", "or", "but"}
_NAMED_AFTER_PEOPLE = word_list("named-after-people")
_INITIALS = re.compile(r"(?!(mrs?|ms|dr|[js]n?r|[smf]t|ltd|vs|nth|mc|ng|pt|rd|lb)$)[b-df-hj-np-tv-xz]{2,4}", re.I)
_ROMAN_NUMERAL = re.compile(r"x{0,3}(i{2,3}|iv|vi{1,3}|ix)|xx?(i|v|vi)|xx", re.I)
_LOOSE_HYPHEN = re.compile(
    "|".join(rf"(?<=\b{prefix}) " for prefix in ("non", "co", "multi", "semi", "anti", "pre", "self", "half"))
    + r"|(?<!ly) (?=(based|oriented|related|inspired|level|purpose) \w|(blooded|bodied|born|shaped|grained)\b)"
)


def in_spoken_order(name: str, is_a_person: bool) -> str:
    """A name that was filed as "Virgin Islands, British", "Gambia, The" or "Austen, Jane"."""
    start, _, end = name.partition(", ")
    is_a_first_name = is_a_person and re.fullmatch(r"[\w'’-]+, (?![JS]r\b)[A-Z][\w.-]+( [A-Z][\w-]*\.?)?", name)
    is_filed = end == "The" or end.endswith((" of", " of the")) or (english.is_demonym(end) and " " in start)
    return f"{end} {start}" if is_a_first_name or (is_filed and "," not in end) else name


def as_a_compound(name: str, is_a_class: bool) -> str:
    """With the hyphens that an identifier cannot hold ("non-toxic"), and no plural before a class's noun."""
    start, _, last = (name := _LOOSE_HYPHEN.sub("-", name)).rpartition(" ")
    is_a_noun = is_a_class and english.is_noun(start) and start not in word_list("plural-before-a-noun")
    return f"{english.singular(start)} {last}" if is_a_noun and last not in FUNCTION_WORDS else name


@lru_cache(maxsize=50_000)
def is_proper(word: str) -> bool:
    """Whether a word has a capital wherever it stands."""
    is_only_a_name = bool(dictionary.proper_form(word)) and not dictionary.is_ordinary(word)
    return is_only_a_name or word.lower() in word_list("always-capitalised")


@lru_cache(maxsize=1000)
def common_case(name: str, is_typed: bool = False) -> str:
    """A common noun as it stands within a sentence. Acronyms keep their capitals, and so do likely proper names.

    Of a name that was typed in sentence case only the first word can be in doubt: "Turing Award winner" is left alone.
    """
    if name.islower() and not any(map(is_proper, WORD.findall(name))):
        return name
    is_sentence_case = is_typed and any(w.islower() and w not in FUNCTION_WORDS for w in WORD.findall(name)[1:])
    head = english.head_of(name)
    may_follow_a_name = english.is_noun(head) and not english.is_adjective(head) and head not in english.BODY_PARTS

    def cased(before: str, word: str, after: str) -> str:
        if len(word) == 1 or word[1:] != word[1:].lower() or not word.isascii() or any(map(str.isdigit, word)):
            return word
        if (is_proper(word) and len(word) > 2) or (word.lower() in word_list("name-starters") and is_proper(after)):
            return word if is_typed and dictionary.proper_form(word).isupper() else _as_name(word)
        if is_sentence_case and (before or (after[1:] and after.istitle() and not re.search("[/(]", name))):
            return word
        is_an_eponym = word[-2] in "'’" or (dictionary.proper_form(word) and after.lower() in _NAMED_AFTER_PEOPLE)
        # A word that no dictionary has is a name in "Adelie penguin", but not in "Teres major" or by itself.
        is_before_a_noun = after.lower() == head and may_follow_a_name
        is_a_symbol = len(word) < 3 and (f"-{word}" not in name or dictionary.is_listed(word))  # "Xa", not "Sci-Fi"
        is_a_name = is_a_symbol or is_before_a_noun or before.lower() == "of" or (" " in name and not is_typed)
        is_a_word = dictionary.is_ordinary(word) or dictionary.is_technical(word)
        keeps_its_capital = is_an_eponym or ((is_a_name or english.is_demonym(word)) and not is_a_word)
        return word if keeps_its_capital else word.lower()

    return _recased(name, cased)


def title_case(name: str, keeps_lower_case: bool = False) -> str:
    """A proper name that was typed in lower case, or with every word cased alike: "Bay Of Bengal"."""

    def cased(before: str, word: str, after: str) -> str:
        is_small = word.lower() in _SMALL_WORDS and bool(after) and not word.isupper()
        if before and (is_small or (keeps_lower_case and word.islower())):
            return word.lower()
        return word.upper() if before and _ROMAN_NUMERAL.fullmatch(word) else _as_name(word)

    return _recased(name, cased)


def _recased(name: str, cased: Callable[[str, str, str], str]) -> str:
    """`cased` is given each word between the one before it and the one after."""
    words = ["", *WORD.findall(name), ""]
    recased = map(cased, words, words[1:], words[2:])
    return WORD.sub(lambda _: next(recased), name)


def _as_name(word: str) -> str:
    if word[1:] != word[1:].lower() or word[0].isdigit() or "α" <= word <= "ω":
        return word
    if _INITIALS.fullmatch(word):
        return word if len(word) == 2 and word.istitle() and dictionary.is_listed(word) else word.upper()  # "Mg"
    if len(word) > 3 and word[:2].lower() == "mc":
        return "Mc" + word[2:].capitalize()
    is_listed = (len(word) > 2 or word.lower() == "uk") and is_proper(word)
    return (is_listed and dictionary.proper_form(word)) or word[0].upper() + word[1:]


def capitalised(text: str) -> str:
    """With a capital first letter, unless the first word has its own casing: "iOS", "k-d tree", "α helix"."""
    first = text.partition(" ")[0]
    is_symbol = first not in ("a", "i", text) and re.match(r"[a-zα-ω](-\D|[(^]|$)", first)
    is_plain = first.islower() or re.match(r"[a-z]{3,}-", first)
    return text[0].upper() + text[1:] if is_plain and not is_symbol else text


def separated(text: str) -> str:
    """Words that were run together, with their spaces back: "Dateofbirth" gives "Date of birth"."""
    if dictionary.is_known(text) or dictionary.is_technical(text):
        return text
    best: dict[int, list[str]] = {0: []}  # the fewest words that make up the first so many letters
    for end in range(1, len(text) + 1):
        if ways := [[*words, text[start:end]] for start, words in best.items() if _is_whole_word(text[start:end])]:
            best[end] = min(ways, key=len)
    words = best.get(len(text), [text])
    # "Arthropod a", "design at or" and "cat a comb" are accidents, but "has a capital" is not.
    is_by_chance = words[-1] in ("a", "an", "or") or ("a" in words[1:] and not words[0].endswith("s"))
    return text if is_by_chance else " ".join(words)


def _is_whole_word(text: str) -> bool:
    """The shorter a word, the likelier it is to turn up by chance within another."""
    shortest = 3 if english.verb_of(text) or english.is_plain_adjective(text) else 4 if english.is_word(text) else 5
    return text.lower() in FUNCTION_WORDS or (len(text) >= shortest and dictionary.is_ordinary(text))
