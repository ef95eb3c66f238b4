"""One step of a path: from the entities of one view, by a property or by class, to those of another."""

from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.vocabulary import RDF
from questions.difficulty.facts import NO_PROPERTY, Facet, Facts

from ..material import Material
from ..source.literals import Sort
from ..source.views import Views


class Step(NamedTuple):
    there: Facet
    back: Facet | None
    beyond: Facts  # the view of what it leads to


def step(views: Views, facts: Facts, predicate: int, backwards: bool, with_blanks: bool) -> Step | None:
    """None where no fact lies that way. NO_PROPERTY leads to an entity's classes."""
    if owners := facts.owners:  # From a value or a class, the only way is back.
        if not backwards or predicate != (link := facts.links[0]).predicate:
            return None
        back = owners.typing if predicate == NO_PROPERTY else views.facet(owners, predicate, False, with_blanks)
        return Step(link, back, owners)
    if predicate == NO_PROPERTY:
        kinds = views.kinds(facts)
        return None if backwards or not kinds.entities else Step(facts.typing, kinds.links[0], kinds)
    if not (facet := views.facet(facts, predicate, backwards, with_blanks)) or not facet.targets:
        return None
    if facet.kind == "value":
        values = views.values(facet, facts)
        return Step(facet, values.links[0], values)
    return Step(facet, views.facet(facts, predicate, not backwards, with_blanks), facts)


def start(material: Material, predicate: int, backwards: bool, cls: int | None, of_terms: bool) -> tuple[Facts, BitMap]:
    """The view in which more of a class's members take a first step, and those that do.

    `of_terms` settles it for the step to a thing's classes, which both views have.
    """
    views = material.views

    def users(facts: Facts) -> BitMap:
        found = step(views, facts, predicate, backwards, with_blanks=True)
        takers = found.there.users if found else BitMap()
        return takers if cls is None else takers & members_of(material, facts, cls)

    individuals = BitMap() if predicate == NO_PROPERTY and of_terms else users(views.individuals)
    if individuals and (predicate == NO_PROPERTY or not material.has_a_taxonomy):
        return views.individuals, individuals
    terms = users(views.classes)
    # Concepts are in both, and only a definition needs to know what lies above them.
    wins_a_tie = material.properties.sort(predicate) is Sort.PROSE
    return (views.classes, terms) if len(terms) + wins_a_tie > len(individuals) else (views.individuals, individuals)


def members_of(material: Material, facts: Facts, cls: int) -> BitMap:
    """A class's individuals, with any that have no name; or else its descendants."""
    index = material.index
    if facts is not material.views.individuals:
        return facts.members(cls)
    return index.holders(RDF.type, cls) & (index.individuals | index.terms.blanks)
