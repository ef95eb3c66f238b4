"""The facts that a source holds, as links from a kind of thing: how central each is, or why it is not asked."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log1p

from pyroaring import BitMap

from ontologies.knowledge.names import name_properties
from ontologies.knowledge.triples import spread
from ontologies.knowledge.vocabulary import FOAF, OBO, RDF, SKOS
from questions.difficulty import own_column
from questions.difficulty.facts import Facet, Facts

from ..distractors.lists import Extent
from ..filling.slots import LONGEST_PROSE
from ..filling.steps import Step, start, step
from ..phrasing.ends import End
from ..phrasing.phrasebook import Phrasebook
from ..source.literals import ORDERED, Sort
from ..source.properties import DEFINITIONS
from ..words.patterns import any_of

SAMPLED = 40
# Fewer of a property's users than this are not worth a template of their own.
SMALLEST_SHARE = 0.12
FEWEST_VALUES = 2
# Each column counts for this much less than the one before it.
DECLINE = 0.93
MINOR = 0.3
FEWEST_DEFINITIONS = 12
FEWEST_TAGS = 10
MOST_TEXTS = 2

_CODE = re.compile(r"[A-Z\d.+#_-]+|[A-Za-z]{2}|#\w+|\.\w+|\d.*\d[A-Za-z]?|.*\d[a-z]\d.*")
_CATALOGUING = (SKOS.base, "http://www.w3.org/2008/05/skos-xl#", *FOAF.each("focus primaryTopic isPrimaryTopicOf"))


@dataclass(eq=False)
class Link:
    """One property, as the members of one class have it."""

    phrasebook: Phrasebook
    about: str
    step: str
    facts: Facts
    way: Step
    sort: Sort | None
    members: BitMap
    extent: Extent
    weight: float = 1
    doubt: str = ""  # why it may not be worth asking

    @property
    def facet(self) -> Facet:
        return self.way.there

    @cached_property
    def owners(self) -> End:
        return self.phrasebook.end(self.facts, self.members)

    @cached_property
    def values(self) -> End:
        return self.phrasebook.end(self.way.beyond, self.facet.targets_of(self.members), self.facet)

    @cached_property
    def sharing(self) -> float:
        """How many members have a value, on average."""
        ends = spread(self.facet.targets_of(self.members), 200)
        return sum(self.facet.holders[end].intersection_cardinality(self.members) for end in ends) / len(ends)

    @property
    def is_whole(self) -> bool:
        return self.extent in (Extent.SINGLE, Extent.WHOLE)

    @property
    def is_a_category(self) -> bool:
        is_named = self.sort in (None, Sort.TEXT, Sort.COUNT)
        return is_named and self.is_whole and self.facet.has_one_target and self.sharing >= 2


class Links:
    def __init__(self, phrasebook: Phrasebook) -> None:
        self.phrasebook = phrasebook
        self.material = material = phrasebook.material
        self.index = material.index
        self.properties = material.properties
        self.passed_over: dict[int, str] = {}  # by property, with the reason
        self.anecdotal: set[int] = set()
        self.every = [link for predicate in self.properties_in_order for link in self._of(predicate)]
        self.all = [link for link in self.every if link.facet.predicate not in self.passed_over]
        self._weigh()

    @cached_property
    def properties_in_order(self) -> list[int]:
        index, columns = self.index, self.properties.columns
        own = [p for p in index.properties - BitMap(name_properties(index)) if p not in columns]
        standard = [p for p in index.numbers(DEFINITIONS) - index.properties if not columns and index.relation(p)]
        return sorted(columns, key=lambda p: columns[p].position) + own + standard

    def _of(self, predicate: int) -> Iterator[Link]:
        views = self.material.views
        facts, _ = start(self.material, predicate, False, None, of_terms=False)
        found = step(views, facts, predicate, False, with_blanks=True)
        if reason := self._reason(predicate, found.there if found else None):
            self.passed_over[predicate] = reason
        if not found or (reason and predicate in self.index.annotation_properties):
            return
        facet, candidates = found.there, self.material.candidates(facts)
        extent = Extent.WHOLE if reason else candidates.lists.extent(facet)
        if extent is Extent.ANECDOTAL:
            self.anecdotal.add(predicate)
            self.passed_over[predicate] = "Its lists look like a few examples, so no option would be surely wrong."
        elif not reason and not candidates.evidence.can_decide(facet):
            self.passed_over[predicate] = "More values may follow from the source's rules than could be worked out."
        name, sort = self.properties.short_name(predicate), self.properties.sort(predicate)
        for cls, members in self._by_class(facts, facet):
            about = "" if cls is None or list(self.properties.sheets) == [cls] else self.properties.short_name(cls)
            yield Link(self.phrasebook, about, name, facts, found, sort, members, extent)

    def _reason(self, predicate: int, facet: Facet | None) -> str:
        index, column = self.index, self.properties.columns.get(predicate)
        sort, name = self.properties.sort(predicate), self.properties.words(predicate).removeprefix("has ")
        if predicate in self.material.barred:
            return "It is switched off." if predicate in self.material.switched_off else "It is marked as retired."
        if own_column.direction(name):
            return "It is taken to say how hard each question is."
        if column and column.reason:
            return column.reason
        if index.terms[predicate] in (SKOS.broader, SKOS.narrower) or not facet:
            return "It is asked as what falls under what." if facet else "It has no values."
        if sort is Sort.NOTE or (predicate in index.annotation_properties and sort is not Sort.PROSE):
            return "It holds codes, links, other names or remarks."
        if not self.material.captions.given(predicate) and sort is not Sort.PROSE:
            return "It has no name."
        is_arranging = any(str(index.terms[p]).startswith(_CATALOGUING) for p in index.superproperties(predicate))
        is_idle = any_of("record-keeping").fullmatch(name) and not self.phrasebook.authored(facet)
        if (is_arranging and sort is not Sort.PROSE) or (is_idle and not (column and name in ("status", "source"))):
            return "It is about the record more than the thing, or can be told from a name."
        if len(facet.holders) < FEWEST_VALUES:
            return "Everything has the same value."
        stated = len(index.told.relation(predicate))
        for inverse in index.inverses(predicate) - BitMap([predicate]):
            if (len(index.told.relation(inverse)), predicate) > (stated, inverse) and facet.kind == "out":
                return f"It is asked as “{self.material.label(inverse)}”, which tells the same facts."
        return ""

    def _by_class(self, facts: Facts, facet: Facet) -> Iterator[tuple[int | None, BitMap]]:
        kinds, sample = self.material.candidates(facts).kinds, spread(facet.users, SAMPLED)
        for sheet in self.properties.sheets:
            if members := self.index.holders(RDF.type, sheet) & facet.users:
                yield sheet, members
        if self.properties.sheets:
            return
        if (cls := kinds.class_of(facet.users)) is not None or facts.about == "classes":
            yield cls, facet.users if cls is None else facet.users & facts.members(cls)
            return
        homes = Counter(kinds.home(facet, user) for user in sample)
        usual = [cls for cls, count in homes.most_common() if cls is not None and count > SMALLEST_SHARE * len(sample)]
        yield from ((cls, facet.users & facts.members(cls)) for cls in usual) if usual else [(None, facet.users)]

    def _weigh(self) -> None:
        """By how many things have it and, in a table, by how far to the left it stands."""
        largest = max((len(link.members) for link in self.all), default=1)
        columns = Counter[str]()
        for link in self.all:
            if self.properties.sheets:
                link.weight = (len(link.members) / largest) ** 0.5 * DECLINE ** columns[link.about]
            else:
                link.weight = (log1p(len(link.members)) / log1p(largest)) ** 1.5
            link.doubt = self._doubt(link)
            link.weight *= MINOR if link.doubt else 1
            columns[link.about] += not link.doubt
            if link.sort in ORDERED and not self.properties.sheets:
                link.weight *= 0.6

    def _doubt(self, link: Link) -> str:
        predicate, translations = link.facet.predicate, self.properties.translations
        words = self.properties.words(predicate)
        if self.phrasebook.authored(link.facet):
            return ""
        if any_of("minor-properties").search(words) or (predicate in translations and len(translations) > 2):
            return "It may be more detail than a test would ask for."
        if link.sort is Sort.PROSE and (doubt := self._doubt_of_texts(link)):
            return doubt
        is_familiar = self.properties.superlatives(predicate) or self.properties.unit(predicate)
        if link.sort is Sort.MEASURE and not is_familiar:
            return "It may not be worth comparing by."
        if link.extent is Extent.OPEN and len(link.facet.holders) < FEWEST_TAGS:
            return "Its few values are shared so widely that any of them may have been left off a list."
        are_codes = 2 * sum(bool(_CODE.fullmatch(name)) for name in link.values.names) > len(link.values.names)
        if are_codes and link.sort not in ORDERED and not any_of("code-headings").search(words):
            return "Its values look like codes."
        return ""

    def _doubt_of_texts(self, link: Link) -> str:
        if self.properties.columns:
            texts = [other for other in self.all if other.sort is Sort.PROSE and other.about == link.about]
            is_late = link in texts[MOST_TEXTS:]
            return "It may be a remark, as other columns of sentences come before it." if is_late else ""
        if not self._is_a_definition(link):
            return "Its texts may be remarks or whole articles, and not definitions."
        if _follow_a_formula(link.values.names):
            return "Its definitions follow a formula, as if they were written for machines."
        return ""

    def _is_a_definition(self, link: Link) -> bool:
        """Of an ontology's comments and descriptions, the commonest, where those are many and short."""
        if self.index.terms[link.facet.predicate] in (SKOS.definition, OBO.IAO_0000115):
            return len(link.facet.users) >= FEWEST_DEFINITIONS
        most = max(len(other.facet.users) for other in self.all if other.sort is Sort.PROSE)
        are_short = 4 * sum(len(text) > LONGEST_PROSE for text in link.values.names) < len(link.values.names)
        return are_short and len(link.facet.users) == most >= FEWEST_DEFINITIONS


def _follow_a_formula(texts: Sequence[str]) -> bool:
    """Whether half of them have the same five words in a row."""
    runs = Counter(
        run for words in map(str.split, texts) for run in {tuple(words[n : n + 5]) for n in range(len(words) - 4)}
    )
    return 2 * max(runs.values(), default=0) >= len(texts) > 2
