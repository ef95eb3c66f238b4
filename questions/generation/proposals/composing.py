"""Plans that are made on demand, and never listed: for a size or a pattern, and for a question that has no template."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from questions.difficulty.facts import KINDS, NO_PROPERTY, Facet, Facts

from ..distractors.choosing import pick
from ..filling.draft import Draft
from ..material import Material
from ..request import Pattern
from ..source.literals import Sort
from ..template import Plan, Slot
from .links import Link, Links
from .rules import ITSELF, slot

# How often a further condition uses a property that is in the stem already: "both Texas and Oklahoma".
SAME_FACET = 0.35


def plans_for(links: Links, size: int, pattern: Pattern | None, draws: int) -> list[Plan]:
    """Plans of this size, and of these kinds if it matters. Each is read off a real thing, so it has a question."""
    material, random = links.material, Random(0)
    asked = [link for link in links.all if link.sort not in (Sort.MEASURE, Sort.PROSE, Sort.BOOLEAN)]
    found = [
        Plan(link.about, slot(link), (ITSELF,))
        for link in asked
        if link.sort and size == 1 and pattern in (None, ("in",))
    ]
    for facts in dict.fromkeys(
        [
            material.views.individuals,
            *(link.facts for link in asked),
            *[material.views.classes] * material.has_a_taxonomy,
        ]
    ):
        facets = [facts.typing, *_facets(facts, [link for link in asked if link.facts is facts])]
        facets = [facet for facet in facets if facet.targets and (pattern is None or facet.kind in pattern)]
        for draw in range(draws if facets else 0):
            lead = facets[draw % len(facets)]
            found += _read_off(material, facts, facets, lead, size, pattern, random)
    return list(dict.fromkeys(found))


def plan_of(material: Material, draft: Draft) -> Plan:
    """What a question asks that was made of plain conditions."""
    facets = [condition.facet for condition in draft.asked]
    if draft.facts.owners:
        return Plan("", Slot((_step(material, draft.facts, facets[0]).lstrip("^"),)), (ITSELF,))
    return _plan(material, draft.facts, draft.naming.target if draft.naming else None, facets)


def _facets(facts: Facts, links: Sequence[Link]) -> Iterator[Facet]:
    for link in {link.facet: link for link in links}.values():
        dated = (f for f in facts.links if f.by_year and f.predicate == link.facet.predicate)
        yield next(dated, link.facet)
        yield from filter(None, [facts.facet("in", link.facet.predicate)] if link.sort is None else [])


def _read_off(
    material: Material,
    facts: Facts,
    facets: list[Facet],
    lead: Facet,
    size: int,
    pattern: Pattern | None,
    random: Random,
) -> Iterator[Plan]:
    key, kinds = pick(lead.users, random), material.candidates(facts).kinds
    cls = None if lead.kind == "type" else kinds.home(lead, key)
    chosen, wanted = [lead], Counter(pattern or KINDS * size)
    wanted.subtract([lead.kind, *["type"] * (cls is not None)])
    while len(chosen) + (cls is not None) < size:
        open_to = [
            f
            for f in facets[1 if facets[0].kind == "type" else 0 :]
            if wanted[f.kind] > 0 and len(f.targets.get(key, ())) > chosen.count(f)
        ]
        if not open_to:
            return
        chosen.append(chosen[-1] if chosen[-1] in open_to and random.random() < SAME_FACET else random.choice(open_to))
        wanted[chosen[-1].kind] -= 1
    if len(chosen) + (cls is not None) == size and min(wanted.values()) >= 0:
        yield _plan(material, facts, cls, sorted(chosen, key=lambda f: (KINDS.index(f.kind), f.predicate)))


def _plan(material: Material, facts: Facts, cls: int | None, facets: list[Facet]) -> Plan:
    told, tells, uses = [], [], Counter[Facet]()
    for facet in facets:
        uses[facet] += 1
        path = (_step(material, facts, facet) + (f"#{uses[facet]}" if uses[facet] > 1 else ""),)
        if material.properties.sort(facet.predicate) is Sort.BOOLEAN:
            tells.append((path, ("true",)))
        else:
            told.append(Slot(path, ("year",) * facet.by_year))
    about = "" if cls is None else material.properties.short_name(cls)
    return Plan(about, ITSELF, tuple(told), tells=tuple(tells))


def _step(material: Material, facts: Facts, facet: Facet) -> str:
    if facet.predicate == NO_PROPERTY:
        return "broader" if facts.about == "classes" else "type"
    return "^" * (facet.kind == "in") + material.properties.short_name(facet.predicate)
