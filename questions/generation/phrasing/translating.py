"""Which language an ontology's questions are framed in: its own, where that is not English."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from ontologies.knowledge import Literal, layout
from ontologies.knowledge.vocabulary import SKOS

from ..naming.captions import Captions
from ..wording import Wording
from ..words.patterns import is_in_english, unaccented
from .languages import languages

SAMPLED_NAMES = 200
SMALL_WORDS = 0.04  # the least share of a language's text that its commonest prepositions make up


def translated(captions: Captions) -> Wording | None:
    """The wording with the fixed words of the ontology's own language, if that is one of these and English is not."""
    wording, index = captions.wording, captions.index
    phrases = " ".join(phrase for by_direction in wording.phrases.values() for phrase in by_direction.values())
    if wording.in_english and is_in_english(f"{phrases} {wording.words.get('which', '')}"):
        return None
    if wording.language == "en" and (tag := _language_of_definitions(captions)):
        return replace(wording, language=tag, words={**languages()[tag].words, **wording.words})
    properties = (index.object_properties | index.data_properties) - index.terms.starting_with((SKOS.base,))
    if captions.is_english and any(map(index.relation, properties)) and not captions.views.concepts:
        return None
    tag = wording.language if wording.language != "en" else _own_language(captions)
    if tag == "en" or not (language := languages().get(tag.partition("-")[0])) or _has_english_properties(captions):
        return None
    return replace(wording, language=tag, words={**language.words, **wording.words})


def _language_of_definitions(captions: Captions) -> str:
    """A glossary's two headings tell little ("Begriff", "Definition"), but its sentences do. "" for English."""
    columns = (p for p, column in layout.columns(captions.index).items() if column.holds is layout.Holds.DEFINITIONS)
    cells = (cell for p in islice(columns, 1) for cell in captions.views.sample(captions.index.relation(p).objects))
    text = " ".join(cell.text[:200] for cell in cells).lower()
    if not text or is_in_english(text):
        return ""
    words = Counter(text.split())
    votes = {tag: sum(words[word] for word in (*own.links, own.be)) for tag, own in languages().items()}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] > SMALL_WORDS * words.total() else ""


def _has_english_properties(captions: Captions) -> bool:
    """Labels may be translated for the classes alone, and English phrases then need an English frame."""
    return captions.is_english and bool(captions.views.classes.links)


def _own_language(captions: Captions) -> str:
    """The language of most labels, or else the one whose small words the properties' names are made of."""
    index = captions.index
    labels = [index.terms[value] for p in captions.names.properties for value in index.relation(p).objects]
    tags = Counter(label.language.lower() for label in labels if isinstance(label, Literal))
    commonest = max(tags, key=tags.__getitem__, default="")
    # A few translations among English identifiers are not the ontology's language.
    is_usual = 2 * tags[commonest] >= len(index.classes) or not captions.has_english_vocabulary
    if (
        commonest
        and is_usual
        and not any(tag.partition("-")[0] == "en" and 2 * tags[tag] > tags[commonest] for tag in tags)
    ):
        return commonest
    if captions.has_english_vocabulary:
        return "en"
    terms = (index.object_properties | index.data_properties | index.classes)[:SAMPLED_NAMES]
    names = [(captions.given(term) or "").lower().split() for term in terms]
    votes: Counter[str] = Counter()
    for tag, language in languages().items():
        starts = (language.has, unaccented(language.be), language.be)
        votes[tag] = sum(
            3 * (words[0] in starts or words[0] in language.nouns) + len(set(language.links).intersection(words))
            for words in names
            if words
        )
    tag, count = votes.most_common(1)[0]
    return tag if count else "en"
