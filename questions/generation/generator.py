"""The question engine's front door."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice
from typing import Any, NamedTuple

from pyroaring import BitMap

from config.errors import InputError
from ontologies.knowledge import Index
from ontologies.knowledge.loading import collector_paused

from . import account
from .alternatives import alternatives
from .batch import Batcher, Question, mixed
from .draft import Draft, MissingError, Source, draft_of
from .giveaways import Footprint
from .glossary import Glossary
from .library import Library
from .preview import phrasing
from .reference import reference
from .request import Request
from .shortfall import MOST_TO_MEND, TO_CHECK, shortfall
from .source.handles import handle_of
from .strands import plans
from .wording import FIXED_WORDS, Wording
from .writing.mentions import UnwordableError
from .writing.translating import translated
from .writing.writer import Text


class Batch(NamedTuple):
    questions: list[Question]
    shortfall: str  # why there are fewer good ones than were asked for; "" if there are not


class Generator:
    """Questions from one version of an ontology under one wording. It remembers what it has worked out."""

    def __init__(self, index: Index, wording: Wording | None = None) -> None:
        self.index = index
        self.library = Library(index, wording or Wording())
        if own_language := translated(self.library.phrasebook.captions):
            self.library = Library(index, own_language)
        self.glossary = Glossary(self.library)
        self._phrasing = cache(partial(phrasing, self.library))
        self._reference = cache(partial(reference, self.library))

    @collector_paused()
    def generate(
        self,
        request: Request,
        bank: Iterable[tuple[Source, int]] = (),
        progress: Callable[[int, int], None] = lambda made, wanted: None,
    ) -> Batch:
        """`bank` holds the source and answer of each question that must not be repeated."""
        batcher = Batcher(self.library, request, self._drafts(bank), self._reference)
        topics = self._topics(request)
        # Most stems name a class, so a pattern without one that finds nothing is tried with it.
        with_class = [("type", *pattern) for pattern in request.kinds if "type" not in pattern]
        questions: list[Question] = []
        for patterns in (request.kinds, with_class) if with_class else (request.kinds,):
            if not questions:
                found = batcher.questions(plans(request.sizes, patterns), topics)
                for question in islice(found if request.level else mixed(found), request.count):
                    questions.append(question)
                    progress(len(questions), request.count)
        blemished = sum(TO_CHECK in question.tags for question in questions)
        to_mend = [self.glossary.entry(term) for term, _ in batcher.to_mend.most_common(MOST_TO_MEND)]
        return Batch(questions, shortfall(request, len(questions), blemished, batcher.setbacks, to_mend, self.library))

    def reword(self, source: Source, answer: int) -> Text | None:
        """A stored question under this wording; None if the ontology lacks some part of it, or a name for one."""
        with suppress(MissingError, UnwordableError):
            draft = draft_of(source, answer, self.library.views)
            return self.library.writer(draft.facts).text(draft)
        return None

    def objections(self, source: Source, answer: int) -> list[str]:
        """Why this version of the ontology makes a stored question wrong; empty if it still stands."""
        try:
            draft = draft_of(source, answer, self.library.views)
        except MissingError as error:
            return [str(error)]
        return account.objections(draft, self.library.writer(draft.facts))

    def is_spoilt(self, source: Source, answer: int) -> bool:
        """Whether the author's names make a stored question wrong, as by giving two values one spelling."""
        is_renamed = bool(self.library.phrasebook.captions.wording.names)
        return is_renamed and self._is_faulty(source, answer) and not self._as_given._is_faulty(source, answer)

    def _is_faulty(self, source: Source, answer: int) -> bool:
        options = text.options if (text := self.reword(source, answer)) else []
        return len(set(options)) < len(options) or bool(self.objections(source, answer))

    @cached_property
    def _as_given(self) -> "Generator":
        return Generator(self.index, replace(self.library.phrasebook.captions.wording, names={}))

    def account(self, source: Source, answer: int, audience: str = "average") -> dict[str, Any] | None:
        """The facts behind a stored question and the parts of its scores; None if its key no longer answers it."""
        with suppress(MissingError, UnwordableError):
            draft = draft_of(source, answer, self.library.views)
            if draft.key in draft.facts.space(draft.stem) and len(set(draft.options)) == len(draft.options):
                return account.account(draft, self.library.writer(draft.facts), audience)
        return None

    def alternatives(self, source: Source, answer: int, audience: str = "average") -> dict[int, list[Question]]:
        """For each distractor's position, a stored question with a few others in its place; none if it is unsound."""
        with suppress(MissingError, UnwordableError):
            draft = draft_of(source, answer, self.library.views)
            if draft.key in draft.facts.space(draft.stem):
                return alternatives(self.library, draft, audience, self._reference(len(draft.stem), len(draft.options)))
        return {}

    def footprint(self, source: Source, answer: int) -> Footprint | None:
        """To compare with others from this generator; None if the ontology lacks some part of the question."""
        with suppress(MissingError):
            return Footprint(draft_of(source, answer, self.library.views), self.index)
        return None

    def switched_off(self) -> set[str]:
        """The handles of the terms that questions must not use."""
        catalogue = self.library.catalogue(self.library.views.individuals)
        return {*catalogue.captions.wording.off, *(handle_of(self.index.terms[n]) for n in catalogue.switched_off)}

    def fixed_words(self) -> dict[str, str]:
        """The fixed words that stems and explanations now have: the author's, or those of the ontology's language."""
        return {key: self.library.phrasebook.captions.wording.word(key) for key in FIXED_WORDS}

    def phrasing(self, property_iri: str) -> dict[str, dict[str, str]]:
        """For each direction of a property: its phrase, its default phrase and an example stem."""
        return self._phrasing(self.index.number(property_iri))

    def _drafts(self, bank: Iterable[tuple[Source, int]]) -> Iterator[Draft]:
        for source, answer in bank:
            with suppress(MissingError):
                yield draft_of(source, answer, self.library.views)

    def _topics(self, request: Request) -> BitMap | None:
        for iri in request.topics:
            if self.index.number(iri) is None:
                raise InputError(f"The ontology has nothing called {iri}.")
        return self.index.numbers(request.topics) if request.topics else None
