"""Making one batch of questions: spread out, free of flaws and repeats, and at the level asked for."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any

from questions.difficulty import LEVELS, level_of_difficulty
from questions.difficulty.facts import AnyCondition
from questions.difficulty.guessing import first_guess

from ..filling.draft import Draft, source_of, told_by
from ..filling.slots import UnwordableError
from ..filling.writer import Writer
from ..flaws import flaws
from ..request import Request
from ..template import EXCEPT, MATCH
from .reference import Ranked
from .repeats import Asked
from .strands import Strand, draw
from .topics import Topics

# How many choice sets a stem is tried with: a few to be rid of a flaw, and more to reach a level.
CHOICE_SETS = 3
CHOICE_SETS_FOR_A_LEVEL = 10

# Until new facts run out, one key answers no more than this from one template, or learners would learn to pick it.
MOST_WITH_ONE_ANSWER = 5

# One NOT stem is asked with at most so many keys, and only while it has new pairs to set beside them.
MOST_ODD_ONES = 4

# How many finished questions may wait for one of a rarer level.
MOST_WAITING = 12


@dataclass(frozen=True)
class Question:
    stem: str
    options: list[str]
    answer: int
    explanation: str
    concept: str
    template: str
    source: dict[str, Any]
    scores: dict[str, float]
    rank: float
    level: str
    valid: bool
    clues: dict[str, float]
    tags: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        guess = first_guess(self.clues)
        return {name: value for name, value in vars(self).items() if value != ()} | {
            "difficulty": guess.difficulty,
            "difficulty_sd": guess.sd,
            "difficulty_source": "predicted",
        }


def finished(draft: Draft, writer: Writer, ranked: Ranked, topics: Topics, tags: Sequence[str] = ()) -> Question | None:
    """The draft in words; None if it has a flaw, or a part with no name."""
    try:
        bound = writer.bind(draft)
        stem, options = writer.stem(bound), writer.options(draft)
        if any(flaw.code != "negative_stem" or not writer.is_negative for flaw in flaws(stem, options, draft.answer)):
            return None
        explanation = writer.explanation(draft, bound)
    except UnwordableError:
        return None
    source = source_of(draft, writer.material.views) | {"template": writer.stored}
    concept = topics.concept(writer.query, bound)
    return Question(stem, options, draft.answer, explanation, concept, writer.template.stem, source, *ranked, tags)


class Batcher:
    def __init__(
        self, request: Request, bank: Iterable[Draft], rank: Callable[[Draft, Writer, str], Ranked], topics: Topics
    ) -> None:
        self.request = request
        self.random = Random(request.seed)
        self.setbacks: Counter[str] = Counter()
        self.to_mend: Counter[int] = Counter()
        self._rank = rank
        self._topics = topics
        self._asked = Asked()
        self._uses: Counter[int] = Counter()
        self._answers: defaultdict[Writer, Counter[int]] = defaultdict(Counter)
        self._texts: set[tuple[str, str]] = set()
        self._hopeless: set[tuple[Any, ...]] = set()
        self._odd_ones: Counter[tuple[AnyCondition, ...]] = Counter()
        self._may_share = False
        for draft in bank:
            self._asked.add(draft)

    def questions(self, strands: Sequence[Strand]) -> Iterator[Question]:
        """Questions on facts not yet asked; when those run out, ones that ask a fact again in another way."""
        for self._may_share in (False, True):
            yield from draw(strands, self._attempt, self.random)

    def _attempt(self, strand: Strand) -> Question | None:
        sampler, form = strand.sampler, strand.writer.template.form
        if not (drawn := sampler.draw(self._uses)) or (case := (strand.writer, *drawn)) in self._hopeless:
            return None
        asked, key = drawn
        stem = Draft(sampler.facts, None, asked, (key,), 0, form, strand.writer.query.by)
        if self._is_used_up(stem, strand.writer):
            self.setbacks["repeat"] += 1
            return None
        outcome = sampler.fault(asked, key) or self._question(strand, stem)
        if isinstance(outcome, Question):
            return outcome
        self.setbacks[outcome] += 1
        self._hopeless.add(case)
        if outcome == "name":
            self.to_mend.update(filter(strand.writer.material.garbled.is_garbled, (key, *told_by(asked))))
        return None

    def _question(self, strand: Strand, stem: Draft) -> Question | str:
        """The finished question, or what stands in its way."""
        request, setback = self.request, "distractors"
        tries = CHOICE_SETS_FOR_A_LEVEL if request.level or request.difficulty else CHOICE_SETS
        for draft in islice(strand.sampler.drafts(stem.asked, stem.key, request.options), tries):
            if draft.form == EXCEPT and (self._asked.has_stem(draft) or self._is_worn(strand.writer, draft.key)):
                setback = "repeat"
                continue
            ranked = self._rank(draft, strand.writer, request.audience)
            if request.valid_only and not ranked.valid:
                return "validity"  # which the stem alone decides
            if request.level not in (None, ranked.level) or not _is_guessed(request.difficulty, ranked):
                setback = "level"
            elif not (question := finished(draft, strand.writer, ranked, self._topics, strand.tags)):
                setback = "flaw"
            elif request.concept not in ("", question.concept):
                return "topic"
            elif (
                text := (question.stem, "" if draft.form == MATCH else question.options[draft.answer])
            ) in self._texts:
                return "repeat"
            else:
                self._texts.add(text)
                self._odd_ones[draft.asked] += draft.form == EXCEPT
                self._asked.add(draft)
                self._uses[draft.key] += 1
                self._answers[strand.writer][draft.key] += 1
                return question
        return setback

    def _is_used_up(self, stem: Draft, writer: Writer) -> bool:
        if stem.form == EXCEPT:  # whose key is still to be chosen
            return self._odd_ones[stem.asked] >= min(len(stem.facts.space(stem.asked)) // 2, MOST_ODD_ONES)
        return self._is_worn(writer, stem.key) or self._asked.is_repeat(stem, self._may_share)

    def _is_worn(self, writer: Writer, key: int) -> bool:
        """A key may answer twice in one template, and once more for each answer that another gives."""
        answers = self._answers[writer]
        if (used := answers[key]) < 2:
            return False
        return used >= 2 + answers.total() - used or (used >= MOST_WITH_ONE_ANSWER and not self._may_share)


def _is_guessed(level: str | None, ranked: Ranked) -> bool:
    return not level or level == level_of_difficulty(first_guess(ranked.clues).difficulty)


def mixed(questions: Iterable[Question]) -> Iterator[Question]:
    """The same questions, reordered so that the levels take turns as far as a short wait allows."""
    waiting: dict[str, deque[Question]] = {level: deque() for level in LEVELS}
    given: Counter[str] = Counter()
    for question in questions:
        waiting[question.level].append(question)
        while waiting[due := min(LEVELS, key=given.__getitem__)] or sum(map(len, waiting.values())) > MOST_WAITING:
            level = due if waiting[due] else max(LEVELS, key=lambda level: len(waiting[level]))
            given[level] += 1
            yield waiting[level].popleft()
    yield from filter(None, chain.from_iterable(zip_longest(*waiting.values())))
