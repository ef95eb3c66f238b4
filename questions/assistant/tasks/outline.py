"""A source in few enough words for a request: its kinds of thing, their properties, and a sample of its facts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pyroaring import BitMap

from config.phrases import counted
from ontologies.knowledge import Literal
from ontologies.knowledge.triples import spread
from ontologies.knowledge.vocabulary import RDF
from questions.generation import Generator
from questions.generation.naming.garbled import Fault
from questions.generation.proposals.links import Link
from questions.generation.proposals.proposer import Proposer

from .replies import as_json, shortened

LONGEST_NAME = 80
BEYOND_MENDING = (Fault.CODE, Fault.MADE_UP)


class Detail(NamedTuple):
    properties: int  # in all, the weightiest first
    values: int  # of a property whose values repeat, which are those that may overlap
    samples: int  # of any other
    members: int  # shown with all their facts
    longest: int  # characters of a value
    lines: int  # of the hierarchy, the garbled names and the built-in templates


DETAILS = (
    Detail(200, 30, 6, 3, 160, 30),
    Detail(120, 20, 4, 2, 100, 20),
    Detail(80, 12, 3, 1, 70, 12),
    Detail(60, 6, 2, 1, 50, 8),
    Detail(40, 3, 2, 0, 40, 6),
    Detail(20, 2, 1, 0, 30, 3),
    Detail(6, 1, 1, 0, 30, 0),
)


class Outline:
    def __init__(self, generator: Generator) -> None:
        self.generator, self.material = generator, generator.material
        self.proposer = Proposer(self.material)
        links = self.proposer.links
        self.links = [link for link in links.every if link.facet.predicate not in self.material.barred]
        self.ranked = sorted(self.links, key=lambda link: (link.facet.predicate in links.passed_over, -link.weight))

    def within(self, room: int, with_proposals: bool) -> str:
        """As much detail as fits."""
        for detail in DETAILS:
            parts = [*self._groups(detail), *self._reported(detail), *self._hierarchy(detail), *self._garbled(detail)]
            text = "\n".join([*parts, *(self._proposals(detail) if with_proposals else ())]).strip()
            if len(text) <= room:
                return text
        return text[:room].rpartition("\n")[0]

    def _groups(self, detail: Detail) -> Iterator[str]:
        shown, groups = set(self.ranked[: detail.properties]), defaultdict(list)
        for link in self.links:
            if link in shown:
                groups[link.about].append(link)
        for about, links in groups.items():
            members = BitMap.union(*(link.members for link in links))
            called = f'"about": {as_json(about)}' if about else 'No "about" is needed'
            called += f". The noun for one is {as_json(noun)}" if (noun := links[0].owners.noun) else ""
            names = self._names(spread(members, 2 * detail.samples), detail)
            yield f"\n## {called}. {len(members):,} members, " + (
                f"such as {names}" if names else "which have no names"
            )
            yield from (self._property(link, detail) for link in links)
            for member in spread(members, detail.members) if detail.members else ():
                facts = {link.step: link.facet.targets.get(member, BitMap())[:4] for link in links}
                told = [f"{step}: {names}" for step, ends in facts.items() if (names := self._names(ends, detail))]
                yield f"One member: {self._names([member], detail) or '(no name)'}. {'; '.join(told)}"
        if left_out := len(self.links) - len(shown):
            yield f"\n({left_out:,} lesser properties are not shown.)"

    def _property(self, link: Link, detail: Detail) -> str:
        ends, properties = link.facet.targets_of(link.members), self.material.properties
        label, unit = self.material.label(link.facet.predicate), properties.unit(link.facet.predicate)
        leads_to = {other.about for other in self.links if 2 * ends.intersection_cardinality(other.members) > len(ends)}
        notes = [
            as_json(shortened(label, LONGEST_NAME)),
            link.sort.name.lower() if link.sort else "",
            f"in {unit}" if unit else "",
            f"leads to {' or '.join(sorted(filter(None, leads_to))) or 'other members'}" if leads_to else "",
            f"{len(link.members):,} have it",
            "one each" if link.facet.has_one_target else "some have several",
            counted(len(ends), "value"),
        ]
        sample = spread(ends, detail.values if link.sharing >= 2 else detail.samples)
        values = self._names(sample, detail) or "nodes with no name"
        return f"- {link.step} ({', '.join(filter(None, notes))}): {values}{', …' * (len(sample) < len(ends))}"

    def _hierarchy(self, detail: Detail) -> Iterator[str]:
        if self.material.properties.sheets:
            return
        views, short_name = self.material.views, self.material.properties.short_name
        if self.material.has_a_taxonomy:
            heading = 'Classes. The members of one are the terms below it, and "broader" leads up from a term'
            below = {cls: views.classes.members(cls) for cls in views.children}
        else:
            heading = 'Classes, for "about" and "among". "type" leads from a member to its classes'
            below = dict(views.individuals.typing.holders)
        named = [cls for cls in below if self.material.captions.given(cls) and cls not in self.material.barred]
        if largest := sorted(named, key=lambda cls: -len(below[cls]))[: detail.lines]:
            yield f"\n## {heading}"
        for cls in largest:
            sample = self._names(spread(below[cls], detail.samples), detail)
            yield f"- {short_name(cls)} ({len(below[cls]):,}): {sample}"

    def _reported(self, detail: Detail) -> Iterator[str]:
        """Facts that stand on `rdf:Statement` nodes, where no property of a member leads."""
        index = self.material.index
        reported = {p: self.material.views.reported(p) for p in BitMap(index.pairs(RDF.predicate).objects)}
        if commonest := sorted(reported, key=lambda p: -len(reported[p].targets))[: detail.lines]:
            yield '\n## Statements. Ask with the paths "subject" and "object", and "tells": {"predicate": one of these}'
        for predicate in commonest:
            pairs = islice(reported[predicate].targets.items(), 2)
            told = "; ".join(f"{self._names([one], detail)} to {self._names(ends[:2], detail)}" for one, ends in pairs)
            yield f"- {as_json(self.name(predicate))} ({len(reported[predicate].targets):,} subjects): {told}"

    def _garbled(self, detail: Detail) -> Iterator[str]:
        terms = BitMap(term for term, fault in self.generator.glossary.garbled.items() if fault not in BEYOND_MENDING)
        names = [
            name for term in spread(terms, 2 * detail.lines + 1) if 0 < len(name := self.name(term)) < LONGEST_NAME
        ]
        if names:
            yield f"\n## Names that look garbled, and are not asked until they are mended\n{as_json(names)}"

    def _proposals(self, detail: Detail) -> Iterator[str]:
        if proposals := self.proposer.proposals[: detail.lines]:
            yield "\n## What simple rules propose. These paths work; the words and the choice may be poor"
        for template, _ in proposals:
            yield as_json({name: value for name, value in template.as_json().items() if name not in ("id", "fact")})

    def name(self, term: int) -> str:
        """As a question would show it; "" if it has none."""
        value = self.material.views.term(term)
        if isinstance(value, Literal) and term not in self.generator.glossary.values:
            return value.text
        return self.material.captions.name(term) or ""

    def _names(self, terms: Iterable[int], detail: Detail) -> str:
        return ", ".join(as_json(shortened(name, detail.longest)) for term in terms if (name := self.name(term)))
