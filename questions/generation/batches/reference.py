"""Scoring a draft, and ranking it against a fixed sample of its source's questions."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from questions.difficulty import level_of_rank
from questions.difficulty.ranking import Reference
from questions.difficulty.scores import Scores

from ..filling.draft import Draft
from ..filling.sampling import Sampler
from ..template import Template
from ..template_list import TemplateList
from .strands import Strand, draw

SEED = 0
SAMPLE_SIZE = 100
COMPOSED_DRAWS = 30


class Ranked(NamedTuple):
    scores: dict[str, float]
    rank: float
    level: str
    valid: bool


class Ranker:
    def __init__(self, templates: TemplateList) -> None:
        self.templates = templates
        self.material = templates.material
        self._reference = cache(self._find_reference)

    def score(self, draft: Draft) -> Scores:
        return self.material.candidates(draft.facts).scorer.score(draft.stem, *draft.as_scored)

    def ranked(self, draft: Draft, audience: str) -> Ranked:
        scores, reference = self.score(draft), self._reference(len(draft.stem), len(draft.options))
        rank = round(reference.rank(scores, audience), 6)
        return Ranked(scores.as_json(audience), rank, level_of_rank(rank), reference.is_valid(scores))

    def _find_reference(self, size: int, options: int) -> Reference:
        """From the built-in templates, with a seed of its own, so that a rank depends on neither batch nor ticks."""
        templates = self.templates
        proposed = [proposal.template for proposal in templates.proposer.proposals if proposal.template.is_on]
        sample = self._sample(proposed, size, options)
        if len(sample) < SAMPLE_SIZE and size:
            sample += self._sample(templates.composed(size, None, COMPOSED_DRAWS), size, options)
        return Reference(sample or self._sample(templates.material.selection.templates, size, options))

    def _sample(self, templates: Sequence[Template], size: int, options: int) -> list[Scores]:
        return list(islice(self._scores(templates, size, options), SAMPLE_SIZE))

    def _scores(self, templates: Sequence[Template], size: int, options: int) -> Iterator[Scores]:
        random = Random(SEED)
        writers = [(self.templates.writer(t), t.weight) for t in templates if not self.templates.problem(t)]
        strands = [
            Strand(w, Sampler(w.query, random, True, {}), weight) for w, weight in writers if w.query.size == size
        ]

        def attempt(strand: Strand) -> Scores | None:
            return next(map(self.score, strand.sampler.try_once(options)), None)

        return draw(strands, attempt, random)
