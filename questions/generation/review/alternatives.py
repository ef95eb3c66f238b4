"""Other distractors for a stored question, each with the scores that the question would then have."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from ..batches.batch import Question
from ..filling.draft import GONE, Draft
from ..filling.sampling import Sampler
from ..filling.writer import Writer
from ..template import EXCEPT, MATCH
from .objections import objections

MOST_OFFERED = 3
MOST_TRIED = 12

Finish = Callable[[Draft], Question | None]


def alternatives(draft: Draft, writer: Writer, finish: Finish) -> dict[int, list[Question]]:
    """By the position of each distractor: the question with another in its place, from the easiest to the hardest.

    Where the source has lost or overturned some distractors, only those are offered, and all of them are replaced.
    """
    # A fixed seed, so that what was offered can be found again when it is chosen.
    sampler = Sampler(writer.query, Random(0), False, {})
    places = [place for place in range(len(draft.options)) if place != draft.answer]
    broken = [
        place
        for place in places
        if not _stands(draft._replace(options=(draft.key, draft.options[place]), answer=0), writer)
    ]
    others = [other for other in _candidates(sampler, draft) if other not in draft.options]
    return {
        place: _spread(list(_questions(draft, [place, *sorted({*broken} - {place})], others, sampler, writer, finish)))
        for place in broken or places
    }


def _candidates(sampler: Sampler, draft: Draft) -> list[int]:
    if draft.form == EXCEPT:
        fitting = draft.facts.space(draft.stem) & sampler.pool(draft.asked)
        return [other for other in fitting[: 5 * MOST_TRIED] if sampler.candidates.is_option(other)]
    drafts = (new for count in (len(draft.options), 2) for new in sampler.drafts(draft.asked, draft.key, count))
    return list(dict.fromkeys(other for new in drafts for other in new.distractors))


def _questions(
    draft: Draft, places: list[int], others: list[int], sampler: Sampler, writer: Writer, finish: Finish
) -> Iterator[Question]:
    for start in range(min(len(others) - len(places) + 1, MOST_TRIED)):
        fresh = dict(zip(places, others[start:], strict=False))
        new = draft._replace(options=tuple(fresh.get(place, option) for place, option in enumerate(draft.options)))
        if _stands(new, writer) and all(_fits(sampler, new, entity) for entity in fresh.values()):
            yield from filter(None, [finish(new)])


def _stands(draft: Draft, writer: Writer) -> bool:
    return GONE not in draft.options and not any(objections(writer.material, draft, ["?"] * len(draft.options)))


def _fits(sampler: Sampler, draft: Draft, entity: int) -> bool:
    """Whether the option can stand beside the others, and each of several conditions still rules one out."""
    candidates, others = sampler.candidates, [draft.key, *(other for other in draft.distractors if other != entity)]
    facets = [condition.facet for condition in draft.asked] or [draft.facts.typing]
    if sampler.screen.clashes(entity, others) or any(candidates.evidence.overlaps(entity, others, f) for f in facets):
        return False
    return draft.form != MATCH or all(any(d not in c.space for d in draft.distractors) for c in draft.asked)


def _spread(questions: list[Question]) -> list[Question]:
    """The most plausible, which comes first, and then those that move the difficulty furthest either way."""
    by_rank = sorted(questions, key=lambda question: question.rank)
    chosen = {tuple(q.options): q for q in [*questions[:1], *by_rank[:1], *by_rank[-1:], *questions]}
    return sorted(islice(chosen.values(), MOST_OFFERED), key=lambda question: question.rank)
