"""The stems that have a frame of their own: definitions, translations, comparisons and "the same … as"."""

import re

from ontologies.knowledge.tabular import headings
from ontologies.knowledge.vocabulary import RDF
from questions.difficulty.facts import Facet

from ..filling.query import Node
from ..phrasing.ends import End, Form
from ..phrasing.phrases import Count, Idiom, Phrase, Role, Span, Verb
from ..source.literals import DATED, Sort
from ..template import LEAST, MATCH, Slot, as_text
from ..wording import SLOT
from ..words import dictionary, english
from ..words.lists import word_list
from ..words.patterns import any_of, word_table
from . import stems
from .sentences import CannotSayError, Sentences


def stem_of(sentences: Sentences) -> str:
    query = sentences.query
    if query.scale:
        return _comparison(sentences)
    if query.plan.form == MATCH and len(query.key.asked) == 1:
        child = query.key.asked[0][1]
        for frame in (_definition, _translation, _unheaded, _reported, _event, _same_as):
            if stem := frame(sentences, query.key, child):
                return stem
    return sentences.stem()


def fact_of(sentences: Sentences) -> str:
    """ "" leaves the explanation to the plain fact, which suits any language."""
    query = sentences.query
    try:
        is_plain = query.scale or any(sentences.end(node).form is Form.NAMELESS for node in query.key.below())
        fact = "" if is_plain else sentences.fact()
        return "" if sentences.doubts else fact
    except CannotSayError:
        return ""


def _definition(sentences: Sentences, key: Node, child: Node) -> str:
    term, prose = (child, key) if sentences.sort(key) is Sort.PROSE else (key, child)
    if sentences.sort(prose) is not Sort.PROSE or not child.is_told or prose.predicate is None:
        return ""
    end, wording, label = sentences.end(term), sentences.wording, sentences.phrasebook.name(prose.predicate)
    noun = as_text(stems.plain_noun(end)) if sentences.captions.is_english else ""
    if 2 * sum(text.endswith("?") for text in sentences.end(prose).names) > len(sentences.end(prose).names):
        if prose is key:
            raise CannotSayError
        return f"{{{Slot(prose.path)}}}"  # The table holds questions already.
    is_of_terms = any_of("glossary-words").search(
        f"{label} {end.noun} {' '.join(sentences.material.properties.row_headings)}"
    )
    is_a_meaning = (is_of_terms and not noun and end.sort != "person") or (label == "meaning" and prose is key)
    if not sentences.captions.is_english or is_a_meaning:
        word, names = (
            ("meaning", sentences.slot(term, "", "bare", "quoted")) if prose is key else ("term", sentences.slot(prose))
        )
        return as_text(wording.word(word)).replace(as_text(SLOT), names)
    is_a_column = prose.predicate in sentences.material.properties.columns
    if is_a_column and english.is_noun(label) and not any_of("definitions").search(label):  # "method", "ingredients"
        are, these = ("are", "these") if english.is_plural(label) else ("is", "this")
        if prose is key:
            return f"What {are} the {label} of {sentences.slot(term)}?"
        return f"Which {noun or 'of these'} has {these} {label}? {sentences.slot(prose)}"
    if prose is key:
        is_a_term = not end.sort  # whose article cannot be told
        return f"Which of these best describes {sentences.slot(term, '', *['bare', 'quoted'] * is_a_term)}?"
    return f"Which {noun or 'of these'} matches this description? {sentences.slot(prose)}"


def _translation(sentences: Sentences, key: Node, child: Node) -> str:
    properties = sentences.material.properties
    foreign = next((node for node in (key, child) if node.predicate in properties.translations), None)
    if not foreign or foreign.predicate is None or not child.is_told or not sentences.wording.in_english:
        return ""
    if not (language := as_text(properties.columns[foreign.predicate].language)):
        return ""
    if foreign is key:
        return f"What is the {language} for {sentences.slot(child, '', 'quoted')}?"
    if named := next(filter(english.is_demonym, properties.row_headings), ""):
        return f"What is the {as_text(named.title())} for {sentences.slot(child)}?"
    return f"What does the {language} {sentences.slot(child)} mean?"


def _unheaded(sentences: Sentences, key: Node, child: Node) -> str:
    column = sentences.material.properties.columns.get(key.asked[0][0].predicate)
    if not (column and headings.is_unnamed(column.heading) and child.is_told and sentences.wording.in_english):
        return ""
    return f"{stems.among(sentences.end(key))} is associated with {sentences.slot(child)}?"


def _reported(sentences: Sentences, key: Node, statement: Node) -> str:
    """A statement that is a node is asked as the fact that it reports."""
    index, told = sentences.material.index, {facet.predicate: node for facet, node in statement.asked}
    said = told.pop(index.number(RDF.predicate) or -1, None)
    if statement.is_told or not said or len(said.extent) != 1 or len(told) != 1:
        return ""
    facet, (other,) = sentences.material.views.reported(said.extent.min()), told.values()
    if key.arrival and index.terms[key.arrival.predicate] == RDF.object:
        facet = Facet("in", facet.predicate, facet.holders, facet.targets)
    return sentences.question([sentences.clause(key, facet, [other])], is_single=True)


def _event(sentences: Sentences, key: Node, row: Node) -> str:
    """Where rows have no name but a sentence, as on a timeline, that sentence is asked for or quoted."""
    if row.is_told or sentences.end(row).form is not Form.NAMELESS or not sentences.captions.is_english:
        return ""
    told = [child for _, child in row.asked]
    prose = next((node for node in (key, *told) if sentences.end(node).form is Form.TEXT), None)
    other = next((node for node in (key, *told) if node is not prose), key)
    if len(told) > 1 or not prose or not other.arrival:
        return _one_of_a_series(sentences, key, row, told)
    label = as_text(sentences.phrasebook.name(other.arrival.predicate))
    if prose is key:
        is_dated = sentences.sort(other) in DATED
        return f"Which of these {'happened in' if is_dated else 'is associated with'} {sentences.slot(other)}?"
    asked = (
        "In which year did this happen"
        if sentences.sort(key) in DATED
        else f"Which {label} is associated with this event"
    )
    return f"{asked}? {sentences.slot(prose)}"


def _one_of_a_series(sentences: Sentences, key: Node, row: Node, told: list[Node]) -> str:
    """With no noun to say "the 1971 chemistry prize" by: "Who was the winner for chemistry in 1971?"."""
    if not key.arrival or key.source is not row or any(node.source is not row for node in told):
        return ""
    noun = as_text(sentences.end(row).noun)
    if sentences.sort(key) in DATED and told[0].arrival:
        (facet, chief), others = row.asked[0], [sentences.slot(node, "", "bare") for node in told[1:]]
        clause = sentences.clause(row, facet, [chief])
        if clause.phrase.fronted and noun:
            return english.joined("In which year", clause.told(clause.phrase.fronted), "the", *others, noun) + "?"
        role = _role(sentences, facet)
        if facet.kind == "in" or not english.is_noun(english.head_of(role)):
            raise CannotSayError
        of_what = ["of the", *others, noun] if noun else [f"for {other}" for other in others]
        return english.joined("In which year was", clause.names, "the", _titled(sentences, row, role), *of_what) + "?"
    if len(told) == 1 and sentences.sort(told[0]) not in DATED:
        role = _role(sentences, key.arrival)
        is_a_role = key.arrival.kind != "in" and english.is_noun(role.split()[-1])
        what = as_text(role if is_a_role else sentences.end(key).noun) or "of these"
        return f"Which {what} is associated with {sentences.slot(told[0])}?"
    if noun or key.arrival.kind == "in":
        return ""
    dates = [f"in {sentences.slot(node)}" for node in told if sentences.sort(node) in DATED]
    others = [sentences.slot(node) for node in told if sentences.sort(node) not in DATED]
    label = _role(sentences, key.arrival)
    if not english.is_noun(english.head_of(label)) or label.split()[-1] in english.PREPOSITIONS:
        return ""
    word = "Who" if sentences.end(key).sort == "person" else "What"
    for_what = f"for {sentences.wording.listed(others)}" if others else ""
    role = _titled(sentences, row, label)
    return english.joined(word, "was the" if dates else "is the", role, for_what, *dates) + "?"


def _role(sentences: Sentences, facet: Facet) -> str:
    return sentences.phrasebook.name(facet.predicate).removeprefix("has ")


def _titled(sentences: Sentences, row: Node, role: str) -> str:
    """A file of winners is called after what they won, which is no noun but can stand before one: "Nobel laureate"."""
    end = sentences.end(row)
    title = "" if end.noun or end.cls is None else sentences.captions.given(end.cls) or ""
    is_fit = title.isalpha() and headings.is_a("participant", role) and not dictionary.is_ordinary(title)
    return as_text(f"{title.capitalize()} {role}" if is_fit else role)


def _same_as(sentences: Sentences, key: Node, between: Node) -> str:
    facet = key.asked[0][0]
    if between.is_told or len(between.asked) > 1 or not sentences.captions.is_english:
        return ""
    back, other = between.asked[0]
    if back.predicate != facet.predicate or (back.kind == "in") == (facet.kind == "in") or not other.is_told:
        return ""
    clause, values = sentences.clause(key, facet, [between], by_name=True), sentences.end(between)
    shape = sentences.phrasebook.shape(
        facet.predicate, sentences.phrasebook.name(facet.predicate), sentences.end(key), values
    )
    role = shape.role if isinstance(shape, Idiom) else shape
    verb = clause.phrase.predicate.partition(SLOT)[0].removesuffix("the ")
    if facet.kind != "in" and isinstance(role, Role) and not role.is_subject:
        noun = (shape.kind if isinstance(shape, Idiom) and "from" in verb else "") or english.singular(role.noun)
        if english.head_of(role.noun) in word_list("ranks"):
            verb = "belongs to "
        said = f"{verb if re.fullmatch('is (in|from) |belongs to |[a-z]{3,}s ', verb) else 'has '}the same {noun}"
    elif numbered := re.fullmatch(r"is in (\w+) ", verb):
        said = f"is in the same {numbered[1]}"
    elif verb.endswith((" by ", " in ", " to ")) and (noun := "person" if values.sort == "person" else values.noun):
        said = f"{verb}the same {noun}"
    else:
        raise CannotSayError
    return (
        f"{stems.among(sentences.end(key))} {clause._replace(names=sentences.slot(other)).told(f'{said} as {SLOT}')}?"
    )


def _comparison(sentences: Sentences) -> str:
    query, wording = sentences.query, sentences.wording
    measure, is_least = query.at(query.plan.by), query.plan.form == LEAST
    assert measure.arrival and measure.source
    predicate, owner = measure.arrival.predicate, sentences.end(measure.source)
    name = sentences.phrasebook.name(predicate)
    if query.key.asked:
        raise CannotSayError
    if not sentences.captions.is_english:
        return as_text(wording.word(query.plan.form)).replace(as_text(SLOT), f"“{as_text(name)}”")
    sentences.doubts += filter(None, [sentences.phrasebook.doubt(measure.arrival, owner, sentences.end(measure))])
    shape, which = (
        sentences.phrasebook.shape(predicate, name, owner, sentences.end(measure)),
        stems.among(sentences.end(query.key)),
    )
    when = "first" if is_least else "most recently"
    if owner.form is Form.NAMELESS and sentences.sort(measure) in DATED:
        return f"Which of these happened {when}?"
    if isinstance(shape, Verb) and sentences.sort(measure) in DATED and shape.verb != "dates":
        said = english.joined(shape.adverbs, shape.verb, shape.rest.removesuffix(f"in {SLOT}"), when)
    elif isinstance(shape, Verb) and shape.verb == "dates":
        said = "came first" if is_least else "is the most recent"
    elif isinstance(shape, Span):
        return f"Whose {as_text(shape.noun)} {english.conjugate(shape.verb, 'VBD')} {when}?"
    elif isinstance(shape, Count):
        said = f"has the {'fewest' if is_least else 'most'} {shape.things}"
    else:
        usual = ("latest", "earliest") if sentences.sort(measure) in DATED else ("highest", "lowest")
        superlative = (sentences.material.properties.superlatives(predicate) or usual)[is_least]
        said = _outdoing(shape.noun if isinstance(shape, Role) else name, superlative, owner, is_least)
    is_past = sentences.phrasebook.is_past(query.key.extent, owner, owner) and said.startswith("has ")
    which = "Which of these" if stems.echoes(Phrase(said), owner.noun) else which  # "inventions was invented"
    return f"{which} {as_text(english.in_the_past(said) if is_past else said)}?"


def _outdoing(measure: str, superlative: str, owner: End, is_least: bool) -> str:
    """ "is the longest", "is closest to the Sun" or "has the highest melting point"."""
    if measure == "height" and owner.sort in ("person", "creature"):
        return f"is the {'shortest' if is_least else 'tallest'}"
    if rows := word_table("measure-adjectives").get(measure):
        return f"is the {rows[0][1 + is_least]}"
    if found := re.fullmatch(r"(?:average |mean )?distance (?:from|to) (?:the )?(\w+)", measure):
        return f"is {'closest to' if is_least else 'farthest from'} the {found[1]}"
    return f"has the {superlative} {measure.removeprefix('length of ')}"
