"""One step of a path: from the entities of one view, by a property or by class, to those of another."""

from typing import NamedTuple

from questions.difficulty.facts import NO_PROPERTY, Facet, Facts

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
