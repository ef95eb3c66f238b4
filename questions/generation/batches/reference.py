"""Scoring a draft, ranking it against a fixed sample of its source's questions, and gathering its clues."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from questions.difficulty import difficulty_from_rank, level_of_rank
from questions.difficulty.guessing import Spread
from questions.difficulty.ranking import Reference
from questions.difficulty.scores import Scores

from ..filling.draft import Draft
from ..filling.sampling import Sampler
from ..filling.writer import Writer
from ..template import Template
from ..template_list import TemplateList
from .clues import Familiarity
from .strands import Strand, draw

SEED = 0
SAMPLE_SIZE = 100
COMPOSED_DRAWS = 30
# Of one template's questions. The rank counts for little in the first guess, so a few will do.
PEERS, LEAST_SD_OF_RANKS = 8, 0.03


class Ranked(NamedTuple):
    scores: dict[str, float]
    rank: float
    level: str
    valid: bool
    clues: dict[str, float]


class Ranker:
    def __init__(self, templates: TemplateList) -> None:
        self.templates = templates
        self.material = templates.material
        self._reference = cache(self._find_reference)
        self._peers = cache(self._find_peers)
        self._familiarity = Familiarity(self.material)

    def score(self, draft: Draft) -> Scores:
        return self.material.candidates(draft.facts).scorer.score(draft.stem, *draft.as_scored)

    def ranked(self, draft: Draft, writer: Writer, audience: str) -> Ranked:
        scores, reference = self.score(draft), self._reference(len(draft.stem), len(draft.options))
        rank = round(reference.rank(scores, audience), 6)
        clues = self._familiarity.clues(draft, writer)
        if self._has_hierarchies:
            clues["rank"] = difficulty_from_rank(rank)
        elif peers := self._peers(writer, len(draft.options), audience):
            clues["rank"] = peers.logit(rank)
        clues = {name: round(clue, 3) + 0.0 for name, clue in clues.items()}
        return Ranked(scores.as_json(audience), rank, level_of_rank(rank), reference.is_valid(scores), clues)

    @cached_property
    def _has_hierarchies(self) -> bool:
        """Without them, ranks differ between templates mostly by which way round a fact is asked."""
        index, facts = self.material.index, self.material.views.individuals
        has_depth = any(map(facts.classes.above, index.classes)) or any(map(facts.properties.above, index.properties))
        return not self.material.properties.sheets and (has_depth or bool(self.material.views.concepts))

    def _find_peers(self, writer: Writer, options: int, audience: str) -> Spread:
        reference = self._reference(writer.query.size, options)
        sample = islice(self._scores([writer.template], writer.query.size, options), PEERS)
        return Spread([reference.rank(scores, audience) for scores in sample], LEAST_SD_OF_RANKS)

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
