"""How a property reads, for the page where an author rephrases it."""

from contextlib import suppress
from itertools import islice

from questions.difficulty.facts import Condition, Facet, Facts

from .catalogue import Catalogue
from .draft import Draft
from .library import Library
from .source.literals import Sort
from .writing.mentions import UnwordableError
from .writing.phrases import Setting

ENTITIES_TRIED = 50


def phrasing(library: Library, predicate: int | None) -> dict[str, dict[str, str]]:
    views = library.views
    for facts in (views.individuals, views.classes):
        # Of a date's two facets the later, by year, is the one that is asked.
        facets = {facet.kind: facet for facet in facts.links if facet.predicate == predicate}
        if "value" in facets:
            if (sort := library.phrasebook.sort(facets["value"].predicate)) is None:
                return {}
            if sort is Sort.BOOLEAN:
                return {"out": _direction(library, facts, facets["value"])}
            values = views.values(next(facet for facet in facts.links if facet.predicate == predicate))
            return {
                "out": _direction(library, facts, facets["value"]),
                "in": _direction(library, values, values.links[0]),
            }
        if facets:
            forward = facets["out"]
            backward = facets.get("in") or Facet("in", forward.predicate, {}, {})
            return {"out": _direction(library, facts, forward), "in": _direction(library, facts, backward)}
    return {}


def _direction(library: Library, facts: Facts, facet: Facet) -> dict[str, str]:
    phrasebook, writer = library.phrasebook, library.writer(facts)
    draft = _example(library.catalogue(facts), facet)
    setting = writer.clauses.setting(facet, [draft.asked[0].target], draft.key) if draft else Setting()
    phrase = phrasebook.default(facet, setting)
    default = (phrase.fronted or phrase.predicate) if phrase else ""
    example = ""
    with suppress(UnwordableError):
        example = writer.stem(draft) if draft else ""
    return {"phrase": phrasebook.authored(facet) or default, "default": default, "example": example}


def _example(catalogue: Catalogue, facet: Facet) -> Draft | None:
    """A stem on the facet's first fit fact. It needs no distractors, so every property in use has one."""
    facts = catalogue.facts
    pairs = ((key, target) for key in islice(facet.users, ENTITIES_TRIED) for target in facet.targets[key][:3])
    fit = [(key, target) for key, target in pairs if facet.kind == "value" or catalogue.captions.name(target)]
    if not fit:
        return None
    key, target = next((pair for pair in fit if catalogue.is_askable(Condition(facet, pair[1]))), fit[0])
    home = catalogue.kinds.home(facet, key)
    naming = None if home is None else Condition(facts.typing, home)
    return Draft(facts, naming, (Condition(facet, target),), (key,), 0)
