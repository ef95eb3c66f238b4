"""Drawing questions to meet a blueprint: at random, with variety, and with no two that clash."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from django.db.models import Exists, OuterRef

from assessments.assembly.blueprints import Blueprint, breadth, fits
from assessments.assembly.variety import Kind, Tally, kind_of, template_of
from assessments.disclosure.exposure import shown_statements, stated_answers
from assessments.models import Quota, Slot
from jobs.batching import batches
from questions.bank.clashes import Clashes
from questions.models import Question

# How many candidates are looked at for each question wanted. The search widens only while a quota is short.
REACHES = (4, 16, 64, 64, 64)
SPARE = 5
# A bank in which most questions clash could be searched for minutes. So many are read at most, unless the first
# shortlists are longer, and so many comparisons are spent on mending a draw that is short.
MOST_READ = 1000
MOST_COMPARISONS = 40_000
STAND_INS_TRIED = 100
# Of so many candidates of one kind, the one whose options the test has least often is taken.
OPTIONS_COMPARED = 8


def with_content(question_ids: Iterable[int]) -> list[Question]:
    """In the same order, with all that drawing reads."""
    ids = list(question_ids)
    found = Question.objects.select_related("current__item", "current__ontology_version", "concept")
    questions = found.defer("current__ontology_version__report").in_bulk(ids)
    return [questions[pk] for pk in ids if pk in questions]


def draw(blueprint: Blueprint, kept: Sequence[Question] = (), seed: int | None = None) -> list[Question]:
    """The questions to add to those that are kept; fewer than the blueprint wants if it cannot be met."""
    chance, conflicts, course = Random(seed), _Conflicts(), blueprint.course
    kinds, known = _candidates(blueprint, kept)
    wants = [
        (quota, quota.count - len(taken), _shuffled(kinds, known, quota, chance))
        for quota, taken in zip(blueprint.quotas, blueprint.deal(kept), strict=True)
        if len(taken) < quota.count
    ]
    # The quota with the least to spare chooses first.
    wants.sort(key=lambda want: (breadth(want[0]), len(want[2]) - want[1]))
    possible = min(sum(min(count, len(ids)) for _, count, ids in wants), len({pk for *_, ids in wants for pk in ids}))
    shown = shown_statements(course) if possible and not blueprint.uses_practice else []
    best: list[Question] = []
    loaded: dict[int, Question] = {}
    for reach in REACHES:
        shortlists = [ids[: reach * (count + SPARE)] for _, count, ids in wants]
        unread = list({pk for ids in shortlists for pk in ids} - loaded.keys())
        if loaded and len(loaded) + len(unread) > MOST_READ:
            unread = chance.sample(unread, max(MOST_READ - len(loaded), 0))
        fresh = [question for batch in batches(unread) for question in with_content(batch)]
        loaded |= {question.pk: question for question in fresh}
        known |= stated_answers(course, [question.version for question in fresh], shown)
        hand = _Hand(kept, conflicts, known)
        for (_, count, _), ids in zip(wants, shortlists, strict=True):
            hand.fill(count, [loaded[pk] for pk in chance.sample(ids, len(ids)) if pk in loaded])
        best = max(best, list(hand.drawn), key=len)
        if len(best) == possible or conflicts.are_spent:
            break
    return best


def _candidates(blueprint: Blueprint, kept: Sequence[Question]) -> tuple[dict[Kind, list[int]], set[int]]:
    """Their ids by kind, and the ids of those that are in a test already."""
    kinds, in_a_test = defaultdict(list), set()
    rows = blueprint.drawable().exclude(pk__in=[question.pk for question in kept]).order_by("pk")
    is_used = Exists(Slot.objects.filter(version__question=OuterRef("pk")))
    source = ("current__source__template__id", "current__source__conditions")
    for pk, concept, level, used, *template in rows.values_list("pk", "concept", blueprint.level, is_used, *source):
        kinds[Kind(concept, template_of(concept, *template), level)].append(pk)
        if used:
            in_a_test.add(pk)
    return kinds, in_a_test


def _shuffled(kinds: dict[Kind, list[int]], last: set[int], quota: Quota, chance: Random) -> list[int]:
    """The kinds take turns, so that a shortlist reaches the rare ones."""
    rows = [(pk, kind) for kind, ids in kinds.items() if fits(quota, kind.concept, kind.level) for pk in ids]
    chance.shuffle(rows)
    seen: Counter[tuple[bool, Kind]] = Counter()
    turns = {}
    for pk, kind in rows:
        seen[pk in last, kind] += 1
        turns[pk] = pk in last, seen[pk in last, kind]
    return sorted(turns, key=turns.__getitem__)


class _Conflicts:
    """Compares each pair once."""

    def __init__(self) -> None:
        self._clashes = Clashes()
        self._found: dict[tuple[int, int], bool] = {}

    def between(self, question: Question, other: Question) -> bool:
        pair = question.pk, other.pk
        if pair not in self._found:
            self._found[pair] = question.pk == other.pk or bool(self._clashes.between(question.version, other.version))
        return self._found[pair]

    @property
    def are_spent(self) -> bool:
        return len(self._found) > MOST_COMPARISONS


class _Hand:
    """One try at a draw. The `known` questions, whose answers the class may meet elsewhere, are the last resort."""

    def __init__(self, kept: Sequence[Question], conflicts: _Conflicts, known: set[int]) -> None:
        self.kept = kept
        self.conflicts = conflicts
        self.known = known
        # Each question, with the others that could take its place.
        self.drawn: dict[Question, list[Question]] = {}

    def fill(self, count: int, candidates: list[Question]) -> None:
        wanted, refused, tally = len(self.drawn) + count, [], Tally(self._held())
        waiting: dict[tuple[bool, Kind], list[Question]] = defaultdict(list)
        for question in candidates:
            waiting[question.pk in self.known, kind_of(question)].append(question)
        while waiting and len(self.drawn) < wanted:
            group = min(waiting, key=lambda group: (group[0], tally.like(group[1])))
            question = min(waiting[group][:OPTIONS_COMPARED], key=tally.repeated_options)
            waiting[group].remove(question)
            if not waiting[group]:
                del waiting[group]
            if self._is_free(question):
                self.drawn[question] = candidates
                tally.add(question)
            else:
                refused.append(question)
        for question in refused:
            if len(self.drawn) < wanted and not self.conflicts.are_spent:
                self._make_room(question, candidates)

    def _make_room(self, question: Question, candidates: list[Question]) -> None:
        """If just one drawn question is in its way, and another can stand in for that one, take both."""
        blockers = [other for other in self._held() if self.conflicts.between(question, other)]
        if len(blockers) != 1 or blockers[0] not in self.drawn:
            return
        stand_ins = self.drawn.pop(blockers[0])
        self.drawn[question] = candidates
        stand_in = next(filter(self._is_free, stand_ins[:STAND_INS_TRIED]), None)
        if stand_in is None:
            del self.drawn[question]
        self.drawn[stand_in or blockers[0]] = stand_ins

    def _held(self) -> list[Question]:
        return [*self.kept, *self.drawn]

    def _is_free(self, question: Question) -> bool:
        return not any(self.conflicts.between(question, other) for other in self._held())
