"""What is worth asking of a source: plans, each with a weight, made from the shape of its facts."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from ontologies.knowledge.vocabulary import RDF

from ..material import Material
from ..phrasing.ends import Form
from ..source.literals import DATED, Sort
from ..template import EXCEPT, LEAST, MOST, Plan, Slot
from .links import Link

FEWEST_OPTIONS = 3
FEWEST_STATEMENTS = 8
# Of the plans that join two links, only the weightiest few of each kind are proposed.
MOST_JOINED = 3
FEWEST_OF_A_SORT = 4
ITSELF = Slot(())


Role = tuple[Slot, Link]  # of something that a nameless node links, as seen from that node


class Idea(NamedTuple):
    plan: Plan
    weight: float
    doubt: str = ""


def ideas(material: Material, links: Sequence[Link]) -> Iterator[Idea]:
    named = [link for link in links if link.owners.form is not Form.NAMELESS and link.values.form is not Form.NAMELESS]
    for link in named:
        yield from (Idea(plan, link.weight * share, link.doubt) for plan, share in _of_one_link(link))
    central = [link for link in named if not link.doubt and link.sort in (None, Sort.TEXT)][:40]
    central = sorted(central, key=lambda link: -link.weight)[:12]
    for joined in (_two_facts, _two_steps):
        yield from sorted(joined(central), key=lambda idea: -idea.weight)[:MOST_JOINED]
    yield from _through_nameless_nodes(links)
    yield from _of_classes(material)
    yield from _of_statements(material)


def slot(*links: Link, backwards: bool = False) -> Slot:
    path = tuple("^" * backwards + link.step for link in links)
    return Slot(path, ("year",) * (links[-1].sort is Sort.DATE))


def _of_one_link(link: Link) -> Iterator[tuple[Plan, float]]:
    """Each with its share of the link's weight."""
    about, value, facet = link.about, slot(link), link.facet
    if link.sort is Sort.BOOLEAN:
        true = ((value.path, ("true",)),)
        yield from [(Plan(about, ITSELF, tells=true), 0.3), (Plan(about, ITSELF, form=EXCEPT, tells=true), 0.2)]
        return
    if link.sort in (Sort.MEASURE, *DATED) and facet.has_one_target:
        is_familiar = link.phrasebook.properties.superlatives(facet.predicate)
        shares = (0.2, 0.35) if link.sort in DATED else (0.6, 0.35) if is_familiar else (0.25, 0.1)
        yield from (
            (Plan(about, ITSELF, form=form, by=value.path), share)
            for form, share in zip((MOST, LEAST), shares, strict=True)
        )
    if link.sort is Sort.MEASURE:
        return
    is_mutual = facet.targets == facet.holders
    if link.values.size >= FEWEST_OPTIONS and not is_mutual:
        yield Plan(about, value, (ITSELF,)), 0.6 if link.sort in DATED else 1
    yield Plan(about, ITSELF, (value,)), 0.4 if link.sort in DATED else 0.75
    if link.is_whole and link.sharing >= 2 and link.sort in (None, Sort.TEXT):
        yield Plan(about, ITSELF, (value,), EXCEPT), 0.5 if link.is_a_category else 0.2
    if link.is_a_category and link.values.size >= FEWEST_OPTIONS and link.facts.about == "individuals":
        is_vague = link.phrasebook.name(facet.predicate) in ("category", "type", "kind", "group")  # "the same type"
        yield Plan(about, Slot((link.step, f"^{link.step}")), (ITSELF,)), 0.1 if is_vague and link.sort is None else 0.5
    if link.is_whole and not facet.has_one_target and link.sharing >= 2 and link.sort is None:
        yield Plan(about, ITSELF, (value, Slot((f"{link.step}#2",)))), 0.3


def _two_facts(links: Sequence[Link]) -> Iterator[Idea]:
    """One fact picks among the many that another fits."""
    for wide, other in permutations(links, 2):
        is_pair = wide.is_a_category and other.is_whole and wide.about == other.about and wide.sharing > other.sharing
        if is_pair and other.sharing >= 1.5 and wide.members.intersect(other.members) and not _go_together(wide, other):
            yield Idea(Plan(wide.about, ITSELF, (slot(wide), slot(other))), 0.35 * min(wide.weight, other.weight))


def _two_steps(links: Sequence[Link]) -> Iterator[Idea]:
    """The value of a value; or, in one table, from a column that singles out a row to another column."""
    for first, second in permutations(links, 2):
        if not (first.facet.has_one_target and second.facet.has_one_target and first.is_whole and second.is_whole):
            continue
        weight = 0.3 * min(first.weight, second.weight)
        if second.values.size < FEWEST_OPTIONS or first.facts.about == "classes":
            continue
        reached = first.facet.targets_of(first.members)
        if 2 * reached.intersection_cardinality(second.members) > len(reached):
            yield Idea(Plan(first.about, slot(first, second), (ITSELF,)), weight)
        elif (
            first.about == second.about and first.sharing < 1.1 and first.values.form is Form.NAME and first.owners.noun
        ):
            yield Idea(
                Plan(first.about, slot(second), (slot(first),)), weight / 2, "It may be a roundabout way to ask."
            )


def _go_together(wide: Link, other: Link) -> bool:
    """Whether a value of the other nearly settles the wide one, which then adds nothing."""
    ends = other.facet.targets_of(other.members)[:50]
    return 3 * sum(len(wide.facet.targets_of(other.facet.holders[end])) > 1 for end in ends) < len(ends)


def _through_nameless_nodes(links: Sequence[Link]) -> Iterator[Idea]:
    """An award or a line of a timeline has no name, and is known by what it links: any of those may be asked."""
    by_node: dict[tuple[str, int], list[Role]] = {}
    for link in links:
        if link.owners.form is Form.NAMELESS and link.sort not in (Sort.MEASURE, Sort.BOOLEAN):
            by_node.setdefault((link.about, 0 if link.about else link.members.min()), []).append((slot(link), link))
    for (about, _), roles in by_node.items():
        nodes = roles[0][1].members
        roles += [
            (slot(link, backwards=True), link)
            for link in links
            if link.values.form is Form.NAMELESS and link.facet.ends.intersect(nodes)
        ]
        later_dates = [role for role in roles if role[1].sort in DATED][1:]
        roles = [role for role in roles if role not in later_dates]
        prose = next((role for role in roles if role[1].values.form is Form.TEXT and role[1].sharing < 2), None)
        for role in roles:
            others = [other for other in roles if other is not role]
            yield from _of_an_event(about, role, prose) if prose else _of_a_role(about, role, others)


def _of_an_event(about: str, role: Role, prose: Role) -> Iterator[Idea]:
    """A node that a sentence tells of."""
    (value, link), sentence = role, prose[0]
    if role is not prose:
        yield Idea(Plan(about, value, (sentence,)), link.weight, link.doubt)
    if link.sort in DATED:
        yield Idea(Plan(about, sentence, (value,)), link.weight / 2)
        yield from (Idea(Plan(about, sentence, form=form, by=value.path), link.weight / 3) for form in (LEAST, MOST))


def _of_a_role(about: str, role: Role, others: list[Role]) -> Iterator[Idea]:
    """A node is told by its date and category, or else by another that it links; its date, by whom it is most about."""
    answer, link = role
    dates = [slot for slot, other in others if other.sort in DATED][:1]
    named = [other for other in others if other[1].sort in (None, Sort.TEXT)]
    is_enough = any(other.sort in DATED and other.sharing < 1.2 for _, other in (role, *others))  # one a year
    categories = [slot for slot, other in named if _sorts_them(other, slot) and not is_enough][:1]
    if link.sort in DATED:
        chief = [other for other in named if other[0] not in categories]
        chief.sort(key=lambda other: ("person" not in (other[1].values.sort, other[1].owners.sort), -other[1].weight))
        for who, _ in chief[:1]:
            yield Idea(Plan(about, answer, (who, *categories)), 0.6 * link.weight)
    elif link.sort in (None, Sort.TEXT) and not _sorts_them(link, answer):
        doubt = link.doubt * (answer.path[0][0] != "^")
        if dates or categories:
            yield Idea(Plan(about, answer, (*dates, *categories)), 1.5 * link.weight, doubt)
        partners = [slot for slot, other in named if not dates and not _sorts_them(other, slot)][:MOST_JOINED]
        yield from (Idea(Plan(about, answer, (partner,)), link.weight, doubt) for partner in partners)


def _sorts_them(link: Link, slot: Slot) -> bool:
    return slot.path[0][0] != "^" and link.sharing >= FEWEST_OF_A_SORT and link.values.sort != "person"


def _of_classes(material: Material) -> Iterator[Idea]:
    views = material.views
    if len(views.individuals.typing.holders) > 1 and not material.properties.sheets:
        kind, weight = (Slot(("type",)),), min(1, len(views.individuals.typing.holders) / 15)
        yield from (Idea(Plan("", ITSELF, kind), 1.5 * weight), Idea(Plan("", ITSELF, kind, EXCEPT), weight / 3))
    if material.has_a_taxonomy and views.classes.typing.targets:
        heading = Slot(("broader",))
        yield Idea(Plan("", ITSELF, (heading,)), 1.5)
        yield Idea(Plan("", heading, (ITSELF,)), 0.7)
        is_tangled = material.candidates(views.classes).headings.is_tangled
        yield Idea(Plan("", ITSELF, (heading,), EXCEPT), 0.5, "Its terms are filed loosely." * is_tangled)


def _of_statements(material: Material) -> Iterator[Idea]:
    """A source may only report its facts, each as a node with a subject, a predicate and an object."""
    index = material.index
    by_property = index.subjects(index.number(RDF.predicate))
    for predicate, statements in by_property.items():
        if len(statements) < FEWEST_STATEMENTS or index.relation(predicate) or predicate not in index.properties:
            continue
        facet, said = material.views.reported(predicate), ((("predicate",), (str(index.terms[predicate]),)),)
        # Only the end that has one answer is asked, as what is reported is seldom all that is true.
        ends = [("subject", "object", facet.has_one_holder), ("object", "subject", facet.has_one_target)]
        for answer, told, is_one in ends:
            plan = Plan("", Slot((answer,)), (Slot((told,)),), where=said, tells=said)
            yield from [Idea(plan, len(statements) / max(map(len, by_property.values())))] * is_one
