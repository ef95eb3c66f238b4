"""What the newest version of its source means for one generated question: doubts, and corrections to its words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.bank.authorship import Authorship, as_written_in
from questions.generated import generator_of
from questions.generation import Generator, Text
from questions.generation.filling.draft import name_in
from questions.generation.source.handles import handles_in
from questions.generation.template import MATCH
from questions.models import Version

STEM, EXPLANATION = "stem", "explanation"
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")

Part = str | int  # or an option's position


class Correction(NamedTuple):
    part: Part
    old: str
    new: str

    @property
    def doubt(self) -> str:
        """For where it cannot simply be made."""
        if self.part != EXPLANATION:
            what = "The stem" if self.part == STEM else f"The option “{self.old}”"
            return f"{what} may be out of date. From the source, it would now read “{self.new}”."
        old = _SENTENCE_END.split(self.old)
        news = " ".join(sentence for sentence in _SENTENCE_END.split(self.new) if sentence not in old) or self.new
        return f"The explanation may be out of date. The source now says: “{news}”"


class Verdict(NamedTuple):
    doubts: list[str]
    corrections: list[Correction]  # to words that are the generator's
    is_rewritten: bool  # whether an author has given it another stem or key, so that the source says less about it

    def applied_to(self, version: Version) -> Version:
        """A copy, not saved."""
        new, texts = copy(version), {one.part: as_written_in(version, one.new) for one in self.corrections}
        new.stem, new.explanation = texts.get(STEM, version.stem), texts.get(EXPLANATION, version.explanation)
        new.options = [one | {"text": texts.get(place, one["text"])} for place, one in enumerate(version.options)]
        return new


class Judge:
    """Of the questions from one source."""

    def __init__(self, ontology: Ontology) -> None:
        self.editions = {one.pk: one for one in ontology.versions.defer("report", "changes").order_by("number")}
        *_, self.newest = self.editions.values()
        self.generator: Callable[[OntologyVersion], Generator] = cache(generator_of)

    def verdict(self, version: Version, history: Sequence[Version] = ()) -> Verdict:
        """`history` ends with the version, and saves looking it up."""
        origin = self.editions[version.ontology_version_id or 0]
        generated = self.generator(origin).reword(version.source, version.source_answer)
        authorship = Authorship(history, generated) if history else Authorship.of(version, generated)
        shown = authorship.shown()
        has_its_key = shown.stands_for[version.answer] == version.source_answer
        is_rewritten = authorship.is_own(authorship.words.stem) or not has_its_key
        doubts = self.generator(self.newest).objections(version.source, version.source_answer, shown)
        doubts = [self._with_former_names(doubt, version, origin) for doubt in doubts]
        if doubts or origin == self.newest or version.source_answer not in shown.stands_for:
            return Verdict(doubts, [], is_rewritten)
        corrections = []
        for correction, is_safe in self._corrections(authorship, shown.stands_for, origin):
            if is_safe:
                corrections.append(correction)
            else:
                doubts.append(correction.doubt)
        return Verdict(doubts, corrections, is_rewritten)

    def _with_former_names(self, doubt: str, version: Version, origin: OntologyVersion) -> str:
        """Of something that it lacks, the newest version knows only the identifier."""
        glossary = self.generator(origin).glossary
        for handle in handles_in(version.source):
            if (unnamed := f"“{name_in(handle)}”") in doubt and (number := glossary.find(handle)) is not None:
                doubt = doubt.replace(unnamed, f"“{glossary.entry(number).name}”")
        return doubt

    def _corrections(
        self, authorship: Authorship, places: Sequence[int | None], origin: OntologyVersion
    ) -> Iterator[tuple[Correction, bool]]:
        """Each part that the source would now word otherwise, and whether no one's own words would be lost."""
        version, words = authorship.version, authorship.words
        generated = cache(lambda edition: self._parts(edition, version, places))
        before, now = generated(origin), generated(self.newest)
        for part, text in _by_part(words, enumerate(words.options)).items():
            if not text or now.get(part, text) == text:
                continue
            correction = Correction(part, text, now[part])
            if authorship.is_own(text):
                written = (one for one in self.editions.values() if one.created_at <= authorship.written_at(text))
                if generated(max([origin, *written], key=lambda one: one.number)).get(part) != now[part]:
                    yield correction, False
            elif part == EXPLANATION:
                if before.get(part) != now[part] or self._explanation(version) != _explanation_of(authorship.generated):
                    yield correction, True
            elif before.get(part) != now[part]:
                # A stem that was approved in an earlier wording would change by more than the correction.
                yield correction, part != STEM or text == before.get(part)

    def _explanation(self, version: Version) -> str:
        """Of all the options that it was generated with: its explanation still tells of those that were taken out."""
        return _explanation_of(self.generator(self.newest).reword(version.source, version.source_answer))

    def _parts(self, edition: OntologyVersion, version: Version, places: Sequence[int | None]) -> dict[Part, str]:
        """The question in a version of its source, with only those of its generated options that it still has."""
        kept = sorted({place for place in places if place is not None})
        source = version.source | {"options": [version.source["options"][place] for place in kept]}
        if len(kept) == 1 and source.get("form", MATCH) != MATCH:
            return {}
        if not (text := self.generator(edition).reword(source, kept.index(version.source_answer))):
            return {}
        options = ((at, text.options[kept.index(place)]) for at, place in enumerate(places) if place is not None)
        return _by_part(text, options)


def _by_part(text: Text, options: Iterable[tuple[Part, str]]) -> dict[Part, str]:
    return dict([(STEM, text.stem), *options, (EXPLANATION, text.explanation)])


def _explanation_of(text: Text | None) -> str:
    return text.explanation if text else ""
