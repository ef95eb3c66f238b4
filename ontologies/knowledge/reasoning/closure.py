"""The engine that rules run on. Each rule sees each new fact once, in batches, until nothing is new."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from pyroaring import BitMap

from config.errors import InputError

from ..terms import local_name
from ..triples import NOTHING, Pair, Relation, Relations, Terms, column


class Links:
    """One property's pairs, growing. Its look-ups cost nothing until a rule needs them."""

    def __init__(self, stated: Relation) -> None:
        self.pairs = Relation(column(stated.subjects), column(stated.objects))
        self.stated = len(stated)
        self._known: set[int] | None = None
        self._steps: dict[bool, tuple[int, defaultdict[int, list[int]]]] = {}

    def add(self, pairs: Iterable[Pair], room: int) -> int:
        """Add the new pairs and count them, stopping as soon as there are more than `room`."""
        if self._known is None:
            self._known = {subject << 32 | value for subject, value in self.pairs}
        known, before = self._known, len(self.pairs)
        add_subject, add_object = self.pairs.subjects.append, self.pairs.objects.append
        for subject, value in pairs:
            if (key := subject << 32 | value) not in known:
                known.add(key)
                add_subject(subject)
                add_object(value)
                if (room := room - 1) < 0:
                    break
        return len(self.pairs) - before

    def steps(self, backward: bool = False) -> Mapping[int, list[int]]:
        """Each subject's objects or, backward, each object's subjects."""
        done, steps = self._steps.get(backward) or (0, defaultdict(list))
        if done < len(self.pairs):
            fresh = self.pairs.after(done)
            for start, end in fresh.inverse() if backward else fresh:
                steps[start].append(end)
            self._steps[backward] = len(self.pairs), steps
        return steps

    def follow(self, starts: Iterable[int], backward: bool = False) -> BitMap:
        steps = self.steps(backward)
        return BitMap([end for start in starts for end in steps.get(start, ())])


class Closure:
    def __init__(self, terms: Terms, relations: Relations, allowance: int) -> None:
        self.terms = terms
        self.all_links: dict[int, Links] = {}
        self.all_members: defaultdict[int, BitMap] = defaultdict(BitMap)
        self.when_linked: defaultdict[int, list[Callable[[Relation], None]]] = defaultdict(list)
        self.when_member: defaultdict[int, list[Callable[[BitMap], None]]] = defaultdict(list)
        self._stated = relations
        self._allowance = allowance
        self._inferred = 0
        self._new_links = dict.fromkeys(relations, 0)
        self._new_members: defaultdict[int, BitMap] = defaultdict(BitMap)

    def links(self, prop: int) -> Links:
        if prop not in self.all_links:
            self.all_links[prop] = Links(self._stated.get(prop) or Relation())
        return self.all_links[prop]

    def members(self, cls: int) -> BitMap:
        return self.all_members.get(cls, NOTHING)

    def add_links(self, prop: int, pairs: Iterable[Pair]) -> None:
        links = self.links(prop)
        if added := links.add(pairs, self._allowance - self._inferred):
            self._new_links.setdefault(prop, len(links.pairs) - added)
            self._spend(added, prop)

    def add_members(self, cls: int, entities: BitMap) -> None:
        if fresh := entities - self.members(cls) - self.terms.literals:
            self.all_members[cls] |= fresh
            self._new_members[cls] |= fresh
            self._spend(len(fresh), cls)

    def run(self) -> None:
        while self._new_links or self._new_members:
            while self._new_members:
                for cls in list(self._new_members):
                    entities = self._new_members.pop(cls)
                    for member_rule in self.when_member.get(cls, ()):
                        member_rule(entities)
            for prop in list(self._new_links):
                start = self._new_links.pop(prop)
                if link_rules := self.when_linked.get(prop):
                    pairs = self.links(prop).pairs.after(start)
                    for link_rule in link_rules:
                        link_rule(pairs)

    def _spend(self, count: int, cause: int) -> None:
        self._inferred += count
        if self._inferred > self._allowance:
            name = "an unnamed class" if cause in self.terms.blanks else f"“{local_name(str(self.terms[cause]))}”"
            raise InputError(
                f"Reasoning would add more than {self._allowance:,} facts, the limit for an ontology of this size. "
                f"It was stopped at {name}. The usual causes are a very long chain of sub-classes, or a property "
                "that is transitive or defined by a chain and links thousands of things to each other."
            )
