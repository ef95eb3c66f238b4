"""A template's paths through one source, as a tree. It hangs from the key, so its branches are conditions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise

from pyroaring import BitMap

from config.errors import InputError
from ontologies.knowledge import Literal
from ontologies.knowledge.vocabulary import RDF, SKOS
from questions.difficulty.facts import KINDS, NO_PROPERTY, AnyCondition, Condition, Facet, Facts, Via

from ..distractors.scales import Scale
from ..material import Material
from ..source import literals
from ..template import LEAST, MATCH, Path, Plan, Slot
from .steps import members_of, start, step

CLASS_STEPS = ("type", "broader")

Edge = tuple[int, bool, str]  # a property, whether it is read backwards, and "#2" for a second value of it
Route = tuple[Edge, ...]


@dataclass(eq=False)
class Node:
    path: Path
    facts: Facts  # the view of the things that can stand here
    source: "Node | None" = None  # the node before it on its path
    arrival: Facet | None = None  # from there
    limit: BitMap | None = None
    is_told: bool = False
    children: "list[tuple[Facet, Node]]" = field(default_factory=list)  # those further from the key

    @cached_property
    def asked(self) -> "list[tuple[Facet, Node]]":
        """The branches that the stem tells something of."""
        return [(facet, child) for facet, child in self.children if child.is_told or child.asked]

    @cached_property
    def extent(self) -> BitMap:
        """All that its path reaches from the members."""
        reached = self.arrival.targets_of(self.source.extent) if self.source and self.arrival else self.facts.entities
        return reached if self.limit is None else self.limit & reached if self.source else self.limit

    @property
    def predicate(self) -> int | None:
        """The property whose values stand here, or NO_PROPERTY for classes."""
        return self.facts.links[0].predicate if self.facts.owners else None

    def way_to(self, other: "Node") -> list[Facet]:
        """The steps down to a node that hangs from this one."""
        ways = ([facet, *child.way_to(other)] for facet, child in self.children if other in child.below())
        return next(ways, [])

    def way_from_the_member(self) -> list[Facet]:
        return [*self.source.way_from_the_member(), self.arrival] if self.source and self.arrival else []

    def below(self) -> Iterator["Node"]:
        yield self
        for _, child in self.children:
            yield from child.below()


Bound = dict[Node, int]


class Query:
    def __init__(self, material: Material, plan: Plan, shown: Sequence[Path] = ()) -> None:
        """`shown` are further paths, which an explanation follows."""
        self.material = material
        self.plan = plan
        self._nodes: dict[Route, Node] = {}
        self._returns: dict[Node, Facet | None] = {}
        told = {self._route(slot.path): slot for slot in plan.told} | {self._route(p): Slot(p) for p, _ in plan.tells}
        answer = self._route(plan.answer.path)
        if answer in told:
            raise InputError("Its stem shows its own answer.")
        paths = [*(slot.path for slot in told.values()), plan.answer.path, plan.by, *dict(plan.where), *shown]
        self.member, about = self._members(next(path for path in paths if self._route(path)))
        self._nodes[()] = self.member
        for path in paths:
            self._reach(path, told, answer)
        for route in told:
            self._nodes[route].is_told = True
        for path, values in (*plan.where, *plan.tells):
            node = self.at(path)
            node.limit = self._named(node, values)
        self.key = self._nodes[answer]
        self._hang_from_the_key()
        self.naming = self._naming(self._class(plan.among) if plan.among else None if answer else about)
        self.scale = self._scale() if plan.by else None
        self.by = tuple(self.scale.steps) if self.scale else ()

    def at(self, path: Path) -> Node:
        is_answer = path == ("answer",) and self.material.properties.property_named("answer") is None
        return self.key if is_answer else self._nodes[self._route(path)]

    @cached_property
    def has_prose(self) -> bool:
        shown = (node.predicate for node in self.key.below() if node.is_told or node is self.key)
        return literals.Sort.PROSE in [self.material.properties.sort(p) for p in shown if p is not None]

    @property
    def size(self) -> int:
        return len(self.key.asked) + bool(self.naming)

    @property
    def joins_facts(self) -> bool:
        """Whether it takes more than one look-up to answer."""
        return self.plan.form != MATCH or sum(len(node.asked) for node in self.key.below()) > 1

    @property
    def kinds(self) -> tuple[str, ...]:
        """Its pattern."""
        kinds = [facet.kind if child.is_told else "via" for facet, child in self.key.asked] + ["type"] * bool(
            self.naming
        )
        return tuple(sorted(kinds, key=(*KINDS, "via").index))

    def way_back(self, node: Node) -> Facet | None:
        """From a node to the one before it on its path."""
        return self._returns.get(node)

    def allowed(self, limits: Mapping[Node, BitMap]) -> dict[Node, BitMap]:
        """For each node that matters, what can stand there with all that hangs from it filled."""
        found: dict[Node, BitMap] = {}
        for node in reversed(list(self.key.below())):
            sets = [facet.holders_of(found[child]) for facet, child in node.children if child in found]
            sets += [limit for limit in (node.limit, limits.get(node)) if limit is not None]
            if sets or node.is_told:
                found[node] = BitMap.intersection(node.extent, *sets) if sets else node.extent
        return found

    def conditions(self, bound: Bound, node: Node | None = None) -> tuple[AnyCondition, ...]:
        return tuple(
            Condition(facet, bound[child]) if child.is_told else Via(facet, self.conditions(bound, child), child.facts)
            for facet, child in (node or self.key).asked
        )

    def _route(self, path: Path) -> Route:
        properties, route = self.material.properties, []
        for written in path:
            name, *copy = re.split(r"#(?=\d+$)", written.removeprefix("^"))
            predicate = properties.property_named(name)
            if name in CLASS_STEPS and predicate in (None, self.material.index.number(SKOS.broader)):
                predicate = NO_PROPERTY
            if predicate is not None:
                route.append((predicate, written[0] == "^", "".join(copy)))
            elif not properties.names_the_rows(name):
                raise InputError(self._unknown(name))
        return tuple(route)

    def _unknown(self, name: str) -> str:
        properties = self.material.properties
        known = [properties.short_name(p) for p in properties.columns or self.material.index.properties[:1000]]
        hint = "".join(f" Did you mean “{close}”?" for close in get_close_matches(name, known, 1))
        return f"There is no {'column' if properties.columns else 'property'} called “{name}”.{hint}"

    def _class(self, name: str) -> int:
        if (cls := self.material.properties.class_named(name)) is None:
            raise InputError(f"There is no class or sheet called “{name}”.")
        return cls

    def _members(self, first: Path) -> tuple[Node, int | None]:
        """A class's individuals, or else its descendants. With no class, whatever the first path starts from."""
        index, cls = self.material.index, self._class(self.plan.about) if self.plan.about else None
        predicate, backwards, _ = self._route(first)[0]
        facts, users = start(self.material, predicate, backwards, cls, first[0] == "broader")
        sheets = [sheet for sheet in self.material.properties.sheets if index.holders(RDF.type, sheet).intersect(users)]
        cls = sheets[0] if cls is None and len(sheets) == 1 else cls
        return Node((), facts, limit=users if cls is None else members_of(self.material, facts, cls)), cls

    def _reach(self, path: Path, told: Mapping[Route, Slot], answer: Route) -> None:
        route, views = self._route(path), self.material.views
        written = tuple(name for name in path if self._route((name,)))
        for before, after in pairwise(route[:length] for length in range(len(route) + 1)):
            if after in self._nodes:
                continue
            source, (predicate, backwards, _) = self._nodes[before], after[-1]
            passes_through = any(end not in told and end != answer for end in (before, after))
            if not (found := step(views, source.facts, predicate, backwards, with_blanks=passes_through)):
                raise InputError(f"No fact lies along “{Slot(written[: len(after)])}”.")
            there = found.there
            if after in told and told[after].filters:
                there = views.by_year(there) or there
            node = self._nodes[after] = Node(written[: len(after)], found.beyond, source, there)
            self._returns[node] = found.back

    def _hang_from_the_key(self) -> None:
        towards_the_member, node = set(), self.key
        while node.source:
            if not (back := self._returns[node]):
                raise InputError(f"What “{Slot(node.path)}” leads to cannot be asked for.")
            node.children.append((back, node.source))
            towards_the_member.add(node)
            node = node.source
        for node in self._nodes.values():
            if node.source and node.arrival and node not in towards_the_member:
                node.source.children.append((node.arrival, node))

    def _named(self, node: Node, values: Sequence[str]) -> BitMap:
        views, captions, found = self.material.views, self.material.captions, BitMap()
        spellings = {}
        for thing in node.arrival.ends if node.arrival else node.extent:
            term = views.term(thing)
            own = (term.text, literals.meaning(term)) if isinstance(term, Literal) else (term, captions.names.of(thing))
            spellings[thing] = {name.casefold() for name in (*own, captions.given(thing)) if name}
        for value in values:
            wanted = {"yes": "true", "no": "false"}.get(name := value.strip("<>").casefold(), name)
            if not (things := [thing for thing, names in spellings.items() if name in names or wanted in names]):
                raise InputError(f"“{Slot(node.path)}” never has the value “{value}”.")
            found.update(things)
        return found

    def _naming(self, cls: int | None) -> Condition | None:
        facts = self.key.facts
        has_a_class = any(facet.kind == "type" for facet, _ in self.key.asked)
        return None if cls is None or facts.owners or has_a_class else Condition(facts.typing, cls)

    def _scale(self) -> Scale:
        steps = self.key.way_to(self.at(self.plan.by))
        if not steps or self.material.properties.sort(steps[-1].predicate) not in literals.ORDERED:
            raise InputError(f"“{Slot(self.plan.by)}” is no number or date that the answer has.")
        return Scale(steps, self.material.properties, self.plan.form == LEAST)
