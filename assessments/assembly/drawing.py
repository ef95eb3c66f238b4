"""Drawing questions to meet a blueprint: at random, spread over the concepts, and with no two that clash."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from assessments.assembly.blueprints import Blueprint
from assessments.models import Quota
from jobs.batching import batches
from questions.bank.clashes import Clashes
from questions.models import Question

# How many candidates are looked at for each question wanted. The search widens only while a quota is short.
REACHES = (4, 16, 64, 64, 64)
SPARE = 5


def with_content(question_ids: Iterable[int]) -> list[Question]:
    """In the same order, with all that drawing reads."""
    ids = list(question_ids)
    found = Question.objects.select_related("current__item", "current__ontology_version", "concept")
    questions = found.defer("current__ontology_version__report").in_bulk(ids)
    return [questions[pk] for pk in ids if pk in questions]


def draw(blueprint: Blueprint, kept: Sequence[Question] = (), seed: int | None = None) -> list[Question]:
    """The questions to add to those that are kept; fewer than the blueprint wants if it cannot be met."""
    chance, clashes = Random(seed), Clashes()
    wants = [
        (quota, quota.count - len(taken), _shuffled(blueprint, quota, chance))
        for quota, taken in zip(blueprint.quotas, blueprint.deal(kept), strict=True)
        if len(taken) < quota.count
    ]
    # The quota with the least to spare chooses first.
    wants.sort(key=lambda want: (want[0].concept_id is None, len(want[2]) - want[1]))
    possible = sum(min(count, len(ids)) for _, count, ids in wants)
    best: list[Question] = []
    loaded: dict[int, Question] = {}
    for reach in REACHES:
        shortlists = [ids[: reach * (count + SPARE)] for _, count, ids in wants]
        for batch in batches(list({pk for ids in shortlists for pk in ids} - loaded.keys())):
            loaded |= {question.pk: question for question in with_content(batch)}
        hand = _Hand(kept, clashes)
        for (_, count, _), ids in zip(wants, shortlists, strict=True):
            hand.fill(count, [loaded[pk] for pk in chance.sample(ids, len(ids)) if pk in loaded])
        best = max(best, list(hand.drawn), key=len)
        if len(best) == possible:
            break
    return sorted(best, key=lambda question: question.version.item.difficulty)


def _shuffled(blueprint: Blueprint, quota: Quota, chance: Random) -> list[int]:
    """The concepts take turns, so that a shortlist reaches the small ones."""
    rows = sorted(blueprint.candidates(quota).values_list("pk", "concept"))
    chance.shuffle(rows)
    seen: Counter[int | None] = Counter()
    turns = {}
    for pk, concept in rows:
        seen[concept] += 1
        turns[pk] = seen[concept]
    return sorted(turns, key=turns.__getitem__)


class _Hand:
    """One try at a draw."""

    def __init__(self, kept: Sequence[Question], clashes: Clashes) -> None:
        self.kept = kept
        self.clashes = clashes
        # Each question, with the others that could take its place.
        self.drawn: dict[Question, list[Question]] = {}

    def fill(self, count: int, candidates: list[Question]) -> None:
        wanted, refused = len(self.drawn) + count, []
        waiting = defaultdict(list)
        for question in candidates:
            waiting[question.concept_id].append(question)
        concepts = Counter(question.concept_id for question in self._held())
        while waiting and len(self.drawn) < wanted:
            concept = min(waiting, key=concepts.__getitem__)
            question = waiting[concept].pop()
            if not waiting[concept]:
                del waiting[concept]
            if self._is_free(question):
                self.drawn[question] = candidates
                concepts[concept] += 1
            else:
                refused.append(question)
        for question in refused:
            if len(self.drawn) < wanted:
                self._make_room(question, candidates)

    def _make_room(self, question: Question, candidates: list[Question]) -> None:
        """If just one drawn question is in its way, and another can stand in for that one, take both."""
        blockers = [other for other in self._held() if self._conflict(question, other)]
        if len(blockers) != 1 or blockers[0] not in self.drawn:
            return
        stand_ins = self.drawn.pop(blockers[0])
        self.drawn[question] = candidates
        stand_in = next(filter(self._is_free, stand_ins), None)
        if stand_in is None:
            del self.drawn[question]
        self.drawn[stand_in or blockers[0]] = stand_ins

    def _held(self) -> list[Question]:
        return [*self.kept, *self.drawn]

    def _is_free(self, question: Question) -> bool:
        return not any(self._conflict(question, other) for other in self._held())

    def _conflict(self, question: Question, other: Question) -> bool:
        return question.pk == other.pk or bool(self.clashes.between(question.version, other.version))
