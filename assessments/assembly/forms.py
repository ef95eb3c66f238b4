from collections import Counter
from typing import Any, NamedTuple

from django import forms
from django.db.models import Case, Count, Value, When

from accounts.models import Course
from assessments.assembly.blueprints import MOST_QUESTIONS, Blueprint
from assessments.models import LONGEST_TEST, Quota, Test
from questions.bank.api import LEVEL_RANGES
from questions.models import Concept, Level

USUAL_COUNT = 8
# Three fields each must stay within what a request may carry. Those with the most approved questions are offered.
MOST_CONCEPTS = 300


def minutes_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label="Time limit, in minutes", min_value=1, max_value=LONGEST_TEST, **options)


class Cell(NamedTuple):
    field: forms.BoundField
    approved: int


class BlueprintForm(forms.Form):
    """A count for each level: in any concept, and in each concept."""

    title = forms.CharField(max_length=150)
    minutes = minutes_field(initial=40)
    valid_only = forms.BooleanField(
        label="Valid stems only",
        help_text="Only generated questions that rank easier for experts than for beginners.",
        required=False,
    )
    uses_practice = forms.BooleanField(
        label="Include practice questions",
        help_text="Those that are open for practice, or have been practised. Learners may have seen their answers.",
        required=False,
    )

    def __init__(self, data: Any, course: Course, test: Test | None = None) -> None:
        super().__init__(data)
        self.course = course
        self.approved = _approved(course)
        if test:
            del self.fields["title"], self.fields["minutes"]
            self.initial = {"valid_only": test.valid_only, "uses_practice": test.uses_practice}
            counts = {(quota.concept_id, quota.level): quota.count for quota in test.quotas.all()}
        else:
            counts = {(None, level): USUAL_COUNT for level in Level.values}
        self.concepts = self._offered({concept for concept, _ in counts})
        for concept in [None, *self.concepts]:
            for level in Level:
                label = f"{level.label}, in {concept}" if concept else level.label
                self.fields[_name(concept, level)] = forms.IntegerField(
                    label=label,
                    min_value=0,
                    max_value=MOST_QUESTIONS,
                    required=False,
                    initial=counts.get((concept.pk if concept else None, level)),
                    widget=forms.NumberInput({"aria-label": label, "placeholder": "0"}),
                )

    def any_concept(self) -> list[Cell]:
        return self._row(None)

    def by_concept(self) -> list[tuple[Concept, list[Cell]]]:
        return [(concept, self._row(concept)) for concept in self.concepts]

    def uses_concepts(self) -> bool:
        return any(cell.field.value() for _, row in self.by_concept() for cell in row)

    def blueprint(self) -> Blueprint:
        quotas = [
            Quota(concept=concept, level=level, count=count)
            for concept in [None, *self.concepts]
            for level in Level.values
            if (count := self.cleaned_data[_name(concept, level)])
        ]
        return Blueprint(self.course, quotas, self.cleaned_data["valid_only"], self.cleaned_data["uses_practice"])

    def clean(self) -> None:
        if not self.errors and not 0 < sum(quota.count for quota in self.blueprint().quotas) <= MOST_QUESTIONS:
            raise forms.ValidationError(f"A test holds from 1 to {MOST_QUESTIONS} questions.")

    def _offered(self, in_use: set[int | None]) -> list[Concept]:
        def priority(concept: Concept) -> tuple[bool, int]:
            is_asked = concept.pk in in_use or any(self.data.get(_name(concept, level)) for level in Level.values)
            return not is_asked, -sum(self.approved[concept.pk, level] for level in Level.values)

        concepts = sorted(self.course.concepts.all(), key=priority)[:MOST_CONCEPTS]
        return sorted(concepts, key=lambda concept: concept.name.casefold())

    def _row(self, concept: Concept | None) -> list[Cell]:
        concept_id = concept.pk if concept else None
        return [Cell(self[_name(concept, level)], self.approved[concept_id, level]) for level in Level.values]


def _name(concept: Concept | None, level: str) -> str:
    return f"{level}_{concept.pk}" if concept else level


def _approved(course: Course) -> Counter[tuple[int | None, str]]:
    """By concept and level; under no concept, for them all."""
    level = Case(*(When(within, then=Value(name)) for name, within in LEVEL_RANGES.items()))
    counts: Counter[tuple[int | None, str]] = Counter()
    for concept, name, count in Blueprint(course, []).pool().values_list("concept", level).annotate(Count("pk")):
        for cell in {(concept, name), (None, name)}:
            counts[cell] += count
    return counts
