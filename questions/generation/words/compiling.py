"""Everything that the two libraries know of English words, gathered through their public interfaces.

Importing and asking them takes seconds, so `lexicon` does it once and keeps the result.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from lemminflect import getAllInflections, getAllLemmas
from spylls.hunspell import Dictionary

from .lists import word_list

_TAGS = ("NNS", "VBD", "VBN", "VBG", "VBZ")


def entries() -> Iterator[tuple[str, list[str], dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]]:
    """Each word in lower case, with its spellings, its lemmas and its inflections."""
    spellings = defaultdict(set)
    for form in _spellings():
        spellings[form.removesuffix("'s").lower()].add(form)
    # lemminflect cannot list its words, so it is asked about the dictionary's, and about all that those lead to.
    swaps = [pair.split(">") for pair in word_list("british-spellings")]
    waiting = {*spellings, *(word.replace(us, uk) for word in spellings for uk, us in swaps if us in word)}
    asked = set(waiting)
    while waiting:
        word = waiting.pop()
        # It files pronouns under nouns, but does not inflect them.
        lemmas = {p: forms for p, forms in getAllLemmas(word).items() if p != "NOUN" or getAllInflections(forms[0], p)}
        inflections = {tag: forms for tag, forms in getAllInflections(word).items() if tag in _TAGS}
        if word in spellings or lemmas:
            yield word, sorted(spellings.get(word, ())), lemmas, inflections
        found = {form for forms in (*lemmas.values(), *inflections.values()) for form in forms} - asked
        waiting |= found
        asked |= found


def _spellings() -> Iterator[str]:
    """Hunspell lists stems, each with flags for the prefixes and suffixes that it takes."""
    dictionary = Dictionary.from_files("en_US")
    for word in dictionary.dic.words:
        suffixes = (suffix for flag in word.flags for suffix in dictionary.aff.SFX.get(flag, ()))
        fitting = (suffix for suffix in suffixes if re.search(f"{suffix.condition}$", word.stem))
        forms = [word.stem, *(word.stem.removesuffix(suffix.strip) + suffix.add for suffix in fitting)]
        prefixes = ["", *(prefix.add for flag in word.flags for prefix in dictionary.aff.PFX.get(flag, ()))]
        yield from (prefix + form for prefix in prefixes for form in forms)
