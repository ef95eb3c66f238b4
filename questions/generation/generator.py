"""The question engine's front door."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from pyroaring import BitMap

from config.errors import InputError
from ontologies.knowledge import Index
from ontologies.knowledge.loading import collector_paused

from .batches.batch import Batcher, Question, finished, mixed
from .batches.reference import Ranker
from .batches.shortfall import MOST_TO_MEND, TO_CHECK, shortfall
from .batches.strands import Strand
from .batches.topics import Topics
from .filling.draft import GONE, Draft, Source, draft_of, name_in
from .filling.sampling import Sampler
from .filling.slots import UnwordableError
from .filling.writer import Text
from .material import Material
from .phrasing.translating import translated
from .request import Request
from .review import offers
from .review.account import account
from .review.alternatives import alternatives
from .review.footprints import Footprint
from .review.glossary import Glossary
from .review.objections import Shown, as_shown, objections
from .review.phrasing import phrasing
from .source.handles import handle_of, numbered
from .template import Plan, Selection, Template
from .template_list import Listed, TemplateList
from .wording import FIXED_WORDS, Wording

COMPOSED_DRAWS = 150


class Batch(NamedTuple):
    questions: list[Question]
    shortfall: str  # why there are fewer good ones than were asked for; "" if there are not


class Generator:
    """Questions from one version of a source under one wording and selection. It remembers what it has worked out."""

    def __init__(self, index: Index, wording: Wording | None = None, selection: Selection | None = None) -> None:
        self.index = index
        self.material = Material(index, wording or Wording(), selection or Selection())
        if own_language := translated(self.material.captions):
            self.material = Material(index, own_language, self.material.selection)
        self._templates = TemplateList(self.material)
        self._topics = Topics(self.material)
        self._ranker = Ranker(self._templates)
        self.glossary = Glossary(self._templates)
        self.topic_sizes = self._topics.sizes
        self.yield_of = cache(partial(offers.yield_of, self._templates, self._topics))

    @collector_paused()
    def generate(
        self,
        request: Request,
        bank: Iterable[tuple[Source, int]] = (),
        progress: Callable[[int, int], None] = lambda made, wanted: None,
    ) -> Batch:
        """`bank` holds the source and answer of each question that must not be repeated."""
        batcher = Batcher(request, self._drafts(bank), self._ranker.ranked, self._topics)
        # Most stems name a class, so a pattern without one that finds nothing is tried with it.
        with_class = [("type", *pattern) for pattern in request.kinds if "type" not in pattern]
        questions: list[Question] = []
        for patterns in (request.kinds, with_class) if with_class else (request.kinds,):
            found = batcher.questions([] if questions else list(self._strands(request, patterns, batcher.random)))
            for question in islice(found if request.level else mixed(found), request.count):
                questions.append(question)
                progress(len(questions), request.count)
        to_mend = [self.glossary.entry(term).name for term, _ in batcher.to_mend.most_common(MOST_TO_MEND)]
        unticked = sum(not one.template.is_on for one in self.templates)
        return Batch(questions, shortfall(request, len(questions), batcher.setbacks, to_mend, unticked))

    # What to ask

    @property
    def templates(self) -> list[Listed]:
        """The author's own first, and then the proposed ones, the weightiest first."""
        return self._templates.listed

    def problem(self, template: Template) -> str:
        """Why a template does not fit this source; "" if it does."""
        return self._templates.problem(template)

    def problems(self) -> list[str]:
        """What does not fit this source in the author's templates, lists and topic."""
        selection, known = self.material.selection, self.material.properties.property_named
        found = [f"Template {n}: {why}" for n, one in enumerate(selection.templates, 1) if (why := self.problem(one))]
        unknown = [name for name in (*selection.partial, *selection.complete) if known(name) is None]
        found += [f"There is no column or property called “{name}”." for name in unknown]
        return found + [f"The topic: {why}" for why in [self._topics.problem] if why]

    def facts(self) -> list[offers.Fact]:
        """Every column or property, with the reason if it is not asked."""
        return list(offers.facts(self._templates, self.yield_of))

    def choices(self) -> dict[tuple[str, str], list[offers.Choice]]:
        return offers.choices(self._templates)

    def suggested(self, plan: Plan) -> Template:
        """A template in the built-in rules' words. An InputError says why there is none."""
        return self._templates.proposer.worded(plan).template

    # Stored questions

    def reword(self, source: Source, answer: int) -> Text | None:
        """A stored question as it would now read; None if the source lacks some part of it, or a name for one."""
        with suppress(InputError, UnwordableError):
            draft = self._whole_draft(source, answer)
            return self._templates.writer_for(source, draft).text(draft)
        return None

    def concept(self, source: Source, answer: int) -> str:
        with suppress(InputError, UnwordableError):
            writer = self._templates.writer_for(source, draft := self._whole_draft(source, answer))
            return self._topics.concept(writer.query, writer.bind(draft))
        return ""

    def objections(self, source: Source, answer: int, shown: Shown | None = None) -> list[str]:
        """Why this version of the source makes a stored question wrong; empty if it still stands."""
        try:
            draft = draft_of(source, answer, self.material.views)
        except InputError as error:
            return [str(error)]
        if shown:
            return list(objections(self.material, *as_shown(self.material, draft, shown)))
        text = self.material.candidates(draft.facts).text
        stored = source["options"] if source["about"] == "values" else map(name_in, source["options"])
        names = [
            name if option == GONE else text(option) or name for option, name in zip(draft.options, stored, strict=True)
        ]
        return list(objections(self.material, draft, names))

    def is_spoilt(self, source: Source, answer: int) -> bool:
        """Whether the author's word makes a stored question wrong, as by giving two values one spelling."""
        has_spoken = self.material.wording.names or self.material.selection.partial or self.material.selection.overlaps
        return bool(has_spoken) and self._is_faulty(source, answer) and not self._as_given._is_faulty(source, answer)

    def account(self, source: Source, answer: int, audience: str = "average") -> dict[str, Any] | None:
        """The facts behind a stored question and the parts of its scores; None if its key no longer answers it."""
        with suppress(InputError, UnwordableError):
            draft = self._whole_draft(source, answer)
            if draft.as_scored[0] in draft.facts.space(draft.stem) and len(set(draft.options)) == len(draft.options):
                return account(draft, self._templates.writer_for(source, draft), audience)
        return None

    def alternatives(self, source: Source, answer: int, audience: str = "average") -> dict[int, list[Question]]:
        """For each distractor's position, the question with a few others in its place; none if its key is wrong."""
        with suppress(InputError, UnwordableError):
            draft = draft_of(source, answer, self.material.views)
            if not any(objections(self.material, draft._replace(options=(draft.key,), answer=0), ["?"])):
                writer, rank = self._templates.writer_for(source, draft), self._ranker.ranked
                return alternatives(
                    draft, writer, lambda new: finished(new, writer, rank(new, writer, audience), self._topics)
                )
        return {}

    def footprint(self, source: Source, answer: int) -> Footprint | None:
        """To compare with others from this generator; None if the source lacks some part of the question."""
        with suppress(InputError):
            return Footprint(self._whole_draft(source, answer), self.index)
        return None

    # The wording

    def switched_off(self) -> set[str]:
        """The handles of the terms that questions must not use."""
        return {*self.material.wording.off, *(handle_of(self.index.terms[n]) for n in self.material.switched_off)}

    def fixed_words(self) -> dict[str, str]:
        """The fixed words that stems and explanations now have: the author's, or those of the source's language."""
        return {key: self.material.wording.word(key) for key in FIXED_WORDS}

    def phrasing(self, property_iri: str) -> dict[str, dict[str, str]]:
        """For each direction of a property: its phrase, its default phrase and an example stem."""
        return phrasing(self._templates, self.index.number(property_iri))

    def _strands(self, request: Request, patterns: Sequence[tuple[str, ...]], random: Random) -> Iterator[Strand]:
        topics = self._named(request.topics) if request.topics else None
        doubted = {one.template.id for one in self.templates if one.doubt} - self.material.selection.ticks.keys()
        for template in self._wanted(request, patterns):
            writer = self._templates.writer(template)
            # A property that is asked for by name is asked, ticked or not.
            if template.is_on or (topics and self._topics.has_property(writer.query, topics)):
                for limits in self._topics.limits(writer.query, topics, request.concept):
                    sampler = Sampler(writer.query, random, template.is_strict and request.is_strict, limits)
                    yield Strand(writer, sampler, template.weight, (TO_CHECK,) if template.id in doubted else ())

    def _wanted(self, request: Request, patterns: Sequence[tuple[str, ...]]) -> list[Template]:
        shapes = [(len(kinds), kinds) for kinds in patterns if not request.sizes or len(kinds) in request.sizes]
        if not patterns and not request.sizes:
            chosen = [one.template for one in self.templates if not self.problem(one.template)]
            return (
                [replace(t, is_on=True) for t in chosen if t.id in request.templates] if request.templates else chosen
            )
        if self.material.selection.replaces:
            queries = {one.template: self._templates.writer(one.template).query for one in self.templates}
            return [
                t
                for t, query in queries.items()
                if (query.kinds in patterns if patterns else query.size in request.sizes)
            ]
        wanted = shapes if patterns else [(size, None) for size in request.sizes]
        return [
            template for size, kinds in wanted for template in self._templates.composed(size, kinds, COMPOSED_DRAWS)
        ]

    def _named(self, handles: Sequence[str]) -> BitMap:
        found = numbered(handles, self.index)
        if missing := [
            handle for handle in handles if handle not in found.values() and self.index.number(handle) is None
        ]:
            raise InputError(f"The source has nothing called {missing[0]}.")
        return BitMap(found)

    def _whole_draft(self, source: Source, answer: int) -> Draft:
        if GONE in (draft := draft_of(source, answer, self.material.views)).options:
            raise InputError("The source no longer has one of its options.")
        return draft

    def _drafts(self, bank: Iterable[tuple[Source, int]]) -> Iterator[Draft]:
        for source, answer in bank:
            with suppress(InputError):
                yield draft_of(source, answer, self.material.views)

    def _is_faulty(self, source: Source, answer: int) -> bool:
        options = text.options if (text := self.reword(source, answer)) else []
        if len(set(options)) < len(options) or self.objections(source, answer):
            return True
        with suppress(InputError):
            draft = self._whole_draft(source, answer)
            screen = self.material.screen(draft.facts)
            failing = (option for place, option in enumerate(draft.options) if not draft.must_fit(place))
            return any(
                all(option in c.space or screen.may_be_true(c, option) for c in draft.asked) for option in failing
            )
        return False

    @cached_property
    def _as_given(self) -> "Generator":
        material = self.material
        return Generator(
            self.index, replace(material.wording, names={}), replace(material.selection, partial=(), overlaps=())
        )
