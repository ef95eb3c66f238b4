"""What a test should hold, and how far a set of questions falls short of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from django.db.models import Case, Count, QuerySet, Value, When
from django.db.models.expressions import Combinable
from django.utils.http import urlencode

from accounts.models import Course
from assessments.disclosure.exposure import unexposed, unpractised
from assessments.marking.overruled import askable
from assessments.models import Quota, Test
from questions.bank import api as bank
from questions.models import Question

MOST_QUESTIONS = 500
ANY_LEVEL = ""


@dataclass(frozen=True)
class Shortage:
    quota: Quota
    missing: int
    # Approved questions of its kind that are not in the test, and drafts of its kind.
    unused: int
    drafts: int
    # Approved ones of its kind that are not drawn, because the class has been shown their keys.
    exposed: int
    # The bank's query string for its kind.
    query: str

    def __str__(self) -> str:
        concept = f" in {self.quota.concept}" if self.quota.concept else ""
        kind = f"{self.quota.level} ones" if self.quota.level else "questions"
        return f"{self.quota.count - self.missing} of the {self.quota.count} {kind}{concept}"


@dataclass(frozen=True)
class Blueprint:
    course: Course
    quotas: Sequence[Quota]
    valid_only: bool = False
    # Also questions whose keys the class has been shown, in practice or after a test.
    uses_practice: bool = False

    @property
    def level(self) -> Combinable:
        """What `level_of` gives, for a query."""
        return Case(*(When(within, then=Value(name)) for name, within in bank.LEVEL_RANGES.items()))

    def level_of(self, question: Question) -> str:
        return question.version.item.level

    @classmethod
    def of(cls, test: Test) -> "Blueprint":
        quotas = list(test.quotas.select_related("concept").order_by("pk"))
        return cls(test.course, quotas, test.valid_only, test.uses_practice)

    def pool(self) -> QuerySet[Question]:
        """Everything that an author may put into a test by choice."""
        return self.sound() if self.uses_practice else unpractised(self.sound())

    def drawable(self) -> QuerySet[Question]:
        """Everything that chance may put there."""
        return self.sound() if self.uses_practice else unexposed(self.course, self.sound())

    def sound(self) -> QuerySet[Question]:
        """Everything that may stay in a test. Practice and reviews hold back what a test already has."""
        return self._valid(self._askable.all())

    def deal(self, questions: Iterable[Question]) -> list[list[Question]]:
        """For each quota, the questions that count towards it: as many as can, and earlier ones first."""
        dealt: list[list[Question]] = [[] for _ in self.quotas]
        narrowest_first = sorted(enumerate(self.quotas), key=lambda place: breadth(place[1]))

        @cache
        def fitting(concept: int | None, level: str) -> list[int]:
            return [place for place, quota in narrowest_first if fits(quota, concept, level)]

        def seat(question: Question, tried: set[int]) -> bool:
            """In a quota with room, or in the place of a question that can count towards another."""
            places = [place for place in fitting(question.concept_id, self.level_of(question)) if place not in tried]
            tried.update(places)
            for place in sorted(places, key=lambda place: len(dealt[place]) >= self.quotas[place].count):
                taken = dealt[place]
                if len(taken) >= self.quotas[place].count:
                    if not (moved := next((other for other in taken if seat(other, tried)), None)):
                        continue
                    taken.remove(moved)
                taken.append(question)
                return True
            return False

        for question in questions:
            seat(question, set())
        return dealt

    def shortages(self, questions: Sequence[Question]) -> list[Shortage]:
        counts = zip(self.quotas, map(len, self.deal(questions)), strict=True)
        if not (short := [(quota, quota.count - count) for quota, count in counts if count < quota.count]):
            return []
        held = [question.pk for question in questions]
        unused, sound = (self.count_by_kind(found.exclude(pk__in=held)) for found in (self.drawable(), self.sound()))
        drafts = self.count_by_kind(self._valid(self.course.questions.filter(status=Question.Status.DRAFT)))
        return [
            Shortage(
                quota,
                missing,
                unused[kind := (quota.concept_id, quota.level)],
                drafts[kind],
                sound[kind] - unused[kind],
                urlencode({"level": quota.level, "concept": quota.concept_id or "", "valid": "yes" * self.valid_only}),
            )
            for quota, missing in short
        ]

    def count_by_kind(self, questions: QuerySet[Question]) -> Counter[tuple[int | None, str]]:
        """By concept and level, as a quota names them: under no concept and under ANY_LEVEL are those of them all."""
        counts: Counter[tuple[int | None, str]] = Counter()
        for concept, level, count in questions.values_list("concept", self.level).annotate(Count("pk")):
            for kind in product({concept, None}, (level, ANY_LEVEL)):
                counts[kind] += count
        return counts

    @cached_property
    def _askable(self) -> QuerySet[Question]:
        return askable(self.course)

    def _valid(self, questions: QuerySet[Question]) -> QuerySet[Question]:
        return questions.filter(current__valid=True) if self.valid_only else questions


def fits(quota: Quota, concept: int | None, level: str) -> bool:
    return quota.concept_id in (None, concept) and quota.level in (ANY_LEVEL, level)


def breadth(quota: Quota) -> tuple[bool, bool]:
    return quota.concept_id is None, quota.level == ANY_LEVEL
