"""The one place that turns responses into outcomes, for scores and for statistics alike."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.db.models import Case, Count, QuerySet, Value, When

from assessments.models import Attempt, Marking, Response, Slot, Test


class Outcome(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    SKIPPED = "skipped"
    INVALID = "invalid"
    VOID = "void"
    UNANSWERED = "unanswered"


# What an outcome is worth in item statistics. The others are left out.
STATISTIC = {Outcome.CORRECT: 1, Outcome.WRONG: 0, Outcome.SKIPPED: 0}


@dataclass(frozen=True)
class Rule:
    """How one slot is marked now."""

    test_id: int
    item_id: int
    accepted: frozenset[int]
    is_void: bool = False

    def upholds(self, key: int) -> bool:
        """A question's explanation and feedback argue for its own key, so they are withheld once it is overruled."""
        return self.only_key == key

    @property
    def only_key(self) -> int | None:
        """None if several options are right, or the question is void."""
        return min(self.accepted) if len(self.accepted) == 1 and not self.is_void else None

    def outcome(self, kind: str, option: int | None) -> Outcome:
        if self.is_void:
            return Outcome.VOID
        if kind == Response.Kind.OPTION:
            return Outcome.CORRECT if option in self.accepted else Outcome.WRONG
        return _WITHOUT_AN_OPTION[kind]


_WITHOUT_AN_OPTION = {"skip": Outcome.SKIPPED, "invalid": Outcome.INVALID, "": Outcome.UNANSWERED}


def _outcome_in_sql(under: dict[int, Rule]) -> Case:
    """`Rule.outcome` for a whole class at once, which the database can count several times faster."""
    accepting = defaultdict(list)
    for slot, rule in under.items():
        for option in rule.accepted:
            accepting[option].append(slot)
    return Case(
        When(slot__in=[slot for slot, rule in under.items() if rule.is_void], then=Value(Outcome.VOID.value)),
        *(When(kind=kind, then=Value(outcome.value)) for kind, outcome in _WITHOUT_AN_OPTION.items()),
        *(
            When(option=option, slot__in=slots, then=Value(Outcome.CORRECT.value))
            for option, slots in accepting.items()
        ),
        default=Value(Outcome.WRONG.value),
    )


def rules(slots: QuerySet[Slot]) -> dict[int, Rule]:
    """The current rule of each slot, by its id."""
    newest = {marking.slot_id: marking for marking in Marking.objects.filter(slot__in=slots).order_by("pk")}
    found = {}
    for slot, test, item, key in slots.values_list("pk", "test", "version__item", "version__key"):
        marking = newest.get(slot)
        found[slot] = Rule(
            test, item, frozenset(marking.accepted if marking else [key]), bool(marking and marking.is_void)
        )
    return found


def marked(attempts: QuerySet[Attempt], under: dict[int, Rule] | None = None) -> QuerySet[Any, Any]:
    """Every answer of the attempts, in no particular order. `under` tries out rules other than the current ones."""
    answers = Response.objects.filter(attempt__in=attempts.values("pk")).exclude(kind="")
    outcome = _outcome_in_sql(under or _rules_of(attempts))
    return answers.annotate(outcome=outcome).values_list("attempt_id", "slot_id", "outcome", named=True)


@dataclass(frozen=True)
class Score:
    marks: float
    out_of: float
    outcomes: Counter[Outcome]

    @property
    def percent(self) -> float | None:
        return 100 * self.marks / self.out_of if self.out_of else None


def scores(attempts: QuerySet[Attempt], under: dict[int, Rule] | None = None) -> dict[int, Score]:
    """Each attempt's score, by its id. Void questions count for no one."""
    under = under or _rules_of(attempts)
    outcomes: dict[int, Counter[Outcome]] = defaultdict(Counter)
    for attempt, outcome, count in marked(attempts, under).values_list("attempt", "outcome").annotate(Count("pk")):
        outcomes[attempt][Outcome(outcome)] = count
    questions = Counter(rule.test_id for rule in under.values() if not rule.is_void)
    tests = Test.objects.in_bulk({rule.test_id for rule in under.values()})
    return {
        attempt: _score(tests[test], questions[test], outcomes[attempt])
        for attempt, test in attempts.values_list("pk", "test")
    }


def best_percents(attempts: QuerySet[Attempt]) -> list[float]:
    """Each learner's best mark in their finished attempts at one test."""
    finished, best = attempts.filter(closed_at__isnull=False), dict[int, float]()
    learners = dict(finished.values_list("pk", "learner"))
    for attempt, score in scores(finished).items():
        if score.percent is not None and attempt in learners:
            best[learners[attempt]] = max(score.percent, best.get(learners[attempt], score.percent))
    return list(best.values())


def _score(test: Test, questions: int, outcomes: Counter[Outcome]) -> Score:
    right, skipped = outcomes[Outcome.CORRECT], outcomes[Outcome.SKIPPED]
    # A question left unanswered is wrong. One reported as INVALID earns nothing either way.
    wrong = questions - right - skipped - outcomes[Outcome.INVALID]
    marks = right * test.mark_right + wrong * test.mark_wrong + skipped * test.mark_skip
    outcomes[Outcome.UNANSWERED] = wrong - outcomes[Outcome.WRONG]
    return Score(round(marks, 6), questions * test.mark_right, outcomes)


def skipping_is_free(test: Test, fewest_options: int) -> bool:
    """Whether SKIP earns at least what a blind guess does on average, on every question of the test."""
    guess = (test.mark_right + (fewest_options - 1) * test.mark_wrong) / fewest_options
    return test.mark_skip >= guess - 1e-9


def _rules_of(attempts: QuerySet[Attempt]) -> dict[int, Rule]:
    return rules(Slot.objects.filter(test__in=attempts.values("test")))
