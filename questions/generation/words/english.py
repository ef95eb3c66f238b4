"""English words: their parts of speech and their forms."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from .lexicon import entry
from .lists import word_list


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PREPOSITIONS = word_list("prepositions")
ARTICLES = word_set("a an the")
BE = word_set("is are was were")
MODALS = word_set("can could may might must should will")
FUNCTION_WORDS = PREPOSITIONS | ARTICLES | MODALS | word_set("and or but its their his her this that not no")

PEOPLE = word_list("people")
AREAS = word_list("areas")
LANDMARKS = word_list("landmarks")
CREATURES = word_list("creatures")
STUFFS = word_list("stuffs")
BODY_PARTS = word_list("body-parts")
COLOURS = word_list("colours")
WORKS = word_list("works")

# Chemicals and ailments that the tables lack: "dystrophin", "cytosine", "phenylketonuria".
_TECHNICAL_MASS = re.compile(r"\w{3,}(ine?|ase|ose|ide|ol|uria|emia|trophy)(-\w{1,2})?")
_ABSTRACT = re.compile(r".*(ing|ion|ment|ity|ety|ness|ance|ence|ism|cy|sis|ics|work|ware)")
_UNCOUNTED = re.compile(
    r"management|\w{3,}(ing|ness|ism|ics|ology|graphy|ware|ity|ation|ance|ence|ency|[yeo]sis|itis|onomy|apy|osophy)"
)
_TECHNICAL_VERB = re.compile(r"([a-z]{4,}(?:at|et|i[sz]))e[sd]")  # "phosphorylates", which the tables lack
_REGULAR_PLURAL = re.compile(r"(?!means)\w{3,}([^aiousc]|[^i]c)s")
ROOT_LENGTH = 5
_ENDING = re.compile(r"(?<=\w{4})(ing|ed|er|ian|an|n|e)$")
_DEMONYM = re.compile(r"\w{3,}(ian|ican|ean|ese|ish)|french|dutch|greek|swiss|thai|german|cuban|czech|welsh|irish")
_VOWEL_SOUND = re.compile(r"[FHLMNRSX](?![a-z]|[AEIOU][A-Z]{2})|8|1[18](?!\d)|(?i:hour|hono|honest|heir|[aeiou])")
_CONSONANT_SOUND = re.compile(r"U(?![a-z])|(?i:eu|ewe|one\b|once|uni(?!m|nt|nf|de)|u[bkrstv][aeiou])")


def is_word(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or bool(entry(word).lemmas)


def are_words(name: str) -> bool:
    return all(map(is_word, re.split(r"[ ,-]+", name)))


def is_noun(word: str) -> bool:
    return "NOUN" in entry(word).lemmas


def is_adjective(word: str) -> bool:
    known = entry(word).lemmas
    return "ADJ" in known if known else word.endswith(("able", "ible", "ous", "ful", "less", "ical", "ic"))


def is_plain_adjective(text: str) -> bool:
    """ "Red", "very dry" or "light brown", but not "Joseph Black"."""
    words = text.lower().split()
    return 0 < len(words) < 3 and "ADJ" in entry(words[-1]).lemmas and is_word(words[0])


def is_demonym(word: str) -> bool:
    """ "Italian" or "Thai". The tables list none of them, but do list "amphibian" and "fish"."""
    word = word.rpartition("-")[2]
    return bool(_DEMONYM.fullmatch(word.lower())) and (not entry(word).lemmas or word.lower() in ("polish", "english"))


def is_adverb(word: str) -> bool:
    return word in ("first", "also", "often", "always") or (word.endswith("ly") and "ADV" in entry(word).lemmas)


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    """The same for "sort" and "sorting", and for "Brazil" and "Brazilian"."""
    return _ENDING.sub("", word.removesuffix("s"))[:ROOT_LENGTH]


def verb_of(word: str) -> str:
    """The verb that the word is a form of, or ""."""
    if not (known := entry(word).lemmas):
        return found[1] + "e" if (found := _TECHNICAL_VERB.fullmatch(word)) else ""
    return next(iter(known.get("VERB", ())), "")


def conjugate(verb: str, tag: str) -> str:
    """A form by its Penn tag: VBZ "writes", VBD "wrote", VBN "written"."""
    forms = _forms(verb)
    return (forms.get(tag) or forms.get("VBD") or (verb,))[0]


def is_form(word: str, tag: str) -> bool:
    forms = _forms(verb) if (verb := verb_of(word)) else {}
    if tag == "VBN" and word in forms.get("VBD", ()):
        return word.endswith("ed") or word in forms.get("VBN", [word])  # "proved" serves as well as "proven"
    return word in forms.get(tag, ())


def _forms(verb: str) -> Mapping[str, Sequence[str]]:
    return entry(verb).inflections or ({"VBZ": [f"{verb}s"], "VBD": [f"{verb}d"]} if verb.endswith("e") else {})


def in_the_past(phrase: str) -> str:
    """With its first verb in the past, if that is in the present: "What nationality is {}?", "lives in {}"."""
    words = phrase.split(" ")
    for place, word in enumerate(words):
        if word in ("was", "were", "did", "had"):
            break
        if word in ("is", "are", "has", "does", "do") or (place == 0 and is_form(word, "VBZ")):
            past = {"is": "was", "are": "were"}.get(word) or conjugate(verb_of(word), "VBD")
            return " ".join([*words[:place], past, *words[place + 1 :]])
    return phrase


def said_of_several(predicate: str) -> str:
    """ "lives in a nest" gives "live in a nest", and "is a fruit" gives "are fruits"."""
    verb, _, rest = predicate.partition(" ")
    agreeing = {"is": "are", "was": "were"}.get(verb) or (verb_of(verb) if is_form(verb, "VBZ") else verb)
    noun = re.fullmatch(r"an? ([a-z -]+)", rest) if verb in BE and " of " not in rest else None
    return joined(agreeing, plural(noun[1]) if noun else rest)


def is_plural(noun: str) -> bool:
    return singular(noun) != noun


@lru_cache(maxsize=10_000)
def singular(noun: str) -> str:
    """The singular of a noun phrase: "points of view" gives "point of view"."""
    before, head, after = _around_head(noun)
    known, word = entry(head).lemmas.get("NOUN", ()), head.lower()
    if head.isupper():  # "DBMS"
        return noun
    if (word[:-1] in known or not entry(head).lemmas) and _REGULAR_PLURAL.fullmatch(word):
        return before + (head[:-3] + "y" if word.endswith("ies") and not known else head[:-1]) + after
    return noun if not known or word in known else before + head[0] + known[0][1:] + after


def is_counted(noun: str) -> bool:
    """Whether a singular noun can take an article."""
    return is_noun(noun) and not (is_adjective(noun) or is_plural(noun) or _ABSTRACT.fullmatch(noun))


def must_be_counted(noun: str) -> bool:
    """A noun that can do without an article is listed as one of its own plurals."""
    return noun not in entry(noun).inflections.get("NNS", ())


def is_mass(noun: str) -> bool:
    """Whether a noun phrase in the singular takes no article: "fresh water", "photography", "static typing"."""
    head = head_of(noun)
    is_technical = bool(_TECHNICAL_MASS.fullmatch(head)) and not entry(head).lemmas
    return head in word_list("mass-nouns") or is_abstract(noun) or is_technical


def is_one_thing(word: str) -> bool:
    return not (is_plural(word) or is_mass(word) or describes(word))


def is_abstract(noun: str) -> bool:
    head = head_of(noun)
    return bool(_UNCOUNTED.fullmatch(head)) and head not in word_list("counted-abstract-nouns")


def is_uncountable(noun: str) -> bool:
    """Most mass nouns can name one of their own kinds, as in "a hard cheese". These cannot."""
    return head_of(noun).endswith("ware") or head_of(noun) in word_list("uncountable-nouns")


def plural(noun: str) -> str:
    before, head, after = _around_head(singular(noun))
    if head.lower() in word_list("same-in-the-plural") or head.endswith(("fish", "plankton")):
        return before + head + after
    forms = entry(head).inflections.get("NNS") or (head + ("es" if head.endswith(("s", "x", "ch", "sh")) else "s"),)
    return before + forms[0] + after


@lru_cache(maxsize=10_000)
def head_of(noun: str) -> str:
    """The word that says what a noun phrase is, in lower case: "task" in "task on graphs"."""
    tool = " ".join(noun.lower().split()[-2:])
    return tool if tool in word_list("tools-named-as-people") else _around_head(noun)[1].lower()


def _around_head(noun: str) -> tuple[str, str, str]:
    words = noun.split(" ")
    end = next((place for place, word in enumerate(words) if place and word in PREPOSITIONS), len(words))
    return "".join(word + " " for word in words[: end - 1]), words[end - 1], "".join(" " + word for word in words[end:])


def article(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase) and not _CONSONANT_SOUND.match(phrase) else "a"


def with_article(noun: str) -> str:
    return f"{article(noun)} {noun}"


def indefinite(noun: str) -> str:
    """ "a cat", "water" or "insects"."""
    return noun if is_mass(noun) or is_plural(noun) or describes(noun) else with_article(noun)


def joined(*parts: str) -> str:
    return " ".join(" ".join(parts).split())


def describes(name: str) -> bool:
    """Whether a class's name is an adjective, as "cold-blooded" is, and so takes no article."""
    head = head_of(name).rpartition("-")[2]
    return not is_noun(head) and (is_adjective(head) or is_form(head, "VBN"))
