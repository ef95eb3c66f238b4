"""What a test should hold, and how far a set of questions falls short of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.http import urlencode

from accounts.models import Course
from assessments.disclosure.exposure import unpractised
from assessments.models import Quota, Test
from questions.bank import api as bank
from questions.models import Question

MOST_QUESTIONS = 500


@dataclass(frozen=True)
class Shortage:
    quota: Quota
    missing: int
    # Approved questions of its kind that are not in the test, and drafts of its kind.
    unused: int
    drafts: int
    # The bank's query string for its kind.
    query: str

    def __str__(self) -> str:
        concept = f" in {self.quota.concept}" if self.quota.concept else ""
        return f"{self.quota.count - self.missing} of the {self.quota.count} {self.quota.level} ones{concept}"


@dataclass(frozen=True)
class Blueprint:
    course: Course
    quotas: Sequence[Quota]
    valid_only: bool = False
    uses_practice: bool = False

    @classmethod
    def of(cls, test: Test) -> "Blueprint":
        quotas = list(test.quotas.select_related("concept").order_by("pk"))
        return cls(test.course, quotas, test.valid_only, test.uses_practice)

    def pool(self) -> QuerySet[Question]:
        """Everything that a test may draw on."""
        return self.sound() if self.uses_practice else unpractised(self.sound())

    def sound(self) -> QuerySet[Question]:
        """Everything that may stay in a test. Practice holds back what a test already has."""
        return self._valid(bank.usable(self.course))

    def candidates(self, quota: Quota) -> QuerySet[Question]:
        return _of_kind(self.pool(), quota)

    def deal(self, questions: Iterable[Question]) -> list[list[Question]]:
        """For each quota, the questions that count towards it. A concept's own quota has the first call."""
        dealt: list[list[Question]] = [[] for _ in self.quotas]
        places = sorted(zip(self.quotas, dealt, strict=True), key=lambda place: place[0].concept_id is None)
        for question in questions:
            for quota, taken in places:
                is_in_concept = quota.concept_id in (None, question.concept_id)
                if is_in_concept and quota.level == question.version.item.level and len(taken) < quota.count:
                    taken.append(question)
                    break
        return dealt

    def shortages(self, questions: Sequence[Question]) -> list[Shortage]:
        drafts = self._valid(self.course.questions.filter(status=Question.Status.DRAFT))
        return [
            Shortage(
                quota,
                quota.count - len(taken),
                self.candidates(quota).exclude(pk__in=[question.pk for question in questions]).count(),
                _of_kind(drafts, quota).count(),
                urlencode({"level": quota.level, "concept": quota.concept_id or "", "valid": "yes" * self.valid_only}),
            )
            for quota, taken in zip(self.quotas, self.deal(questions), strict=True)
            if len(taken) < quota.count
        ]

    def _valid(self, questions: QuerySet[Question]) -> QuerySet[Question]:
        return questions.filter(current__valid=True) if self.valid_only else questions


def _of_kind(questions: QuerySet[Question], quota: Quota) -> QuerySet[Question]:
    return bank.at_level(questions.filter(concept=quota.concept_id) if quota.concept_id else questions, quota.level)
