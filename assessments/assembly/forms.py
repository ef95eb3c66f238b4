from typing import Any, NamedTuple

from django import forms

from accounts.models import Course
from assessments.assembly.blueprints import ANY_LEVEL, MOST_QUESTIONS, Blueprint
from assessments.models import LONGEST_TEST, Quota, Test
from questions.difficulty.guessing import NOT_KNOWN
from questions.models import Concept, Level

USUAL_COUNT = 8
# Four fields each must stay within what a request may carry. Those with the most approved questions are offered.
MOST_CONCEPTS = 300
LEVELS = {ANY_LEVEL: "Any level", **dict(Level.choices)}


def minutes_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label="Time limit, in minutes", min_value=1, max_value=LONGEST_TEST, **options)


class Cell(NamedTuple):
    field: forms.BoundField
    approved: int


class BlueprintForm(forms.Form):
    """A count for any level and for each: in any concept, and in each concept."""

    title = forms.CharField(max_length=150)
    minutes = minutes_field(initial=40)
    valid_only = forms.BooleanField(
        label="Only questions that are easier for experts",
        help_text="Generated ones that should favour those who know the subject. Typed ones are left out.",
        required=False,
    )
    uses_practice = forms.BooleanField(
        label="Include questions whose answers this class has been shown",
        help_text="Those that are open for practice, have been practised, or were in a test that shows its keys.",
        required=False,
    )

    def __init__(self, data: Any, course: Course, test: Test | None = None, *, by_concept: bool = False) -> None:
        super().__init__(data)
        self.course = course
        self.is_by_concept = by_concept
        anything = Blueprint(course, [])
        self.approved = anything.count_by_kind(drawable := anything.drawable())
        self.unknown = drawable.filter(current__item__answers=0, current__item__predicted_by=NOT_KNOWN).count()
        if test:
            del self.fields["title"], self.fields["minutes"]
            self.initial = {"valid_only": test.valid_only, "uses_practice": test.uses_practice}
            counts = {(quota.concept_id, quota.level): quota.count for quota in test.quotas.all()}
        else:
            counts = {} if by_concept else self._usual()
        self.concepts = self._offered({concept for concept, _ in counts})
        for concept in [None, *self.concepts]:
            for level, heading in LEVELS.items():
                label = f"{heading}, in {concept}" if concept else heading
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
        return self.is_by_concept or any(cell.field.value() for _, row in self.by_concept() for cell in row)

    def blueprint(self) -> Blueprint:
        quotas = [
            Quota(concept=concept, level=level, count=count)
            for concept in [None, *self.concepts]
            for level in LEVELS
            if (count := self.cleaned_data[_name(concept, level)])
        ]
        return Blueprint(self.course, quotas, self.cleaned_data["valid_only"], self.cleaned_data["uses_practice"])

    def clean(self) -> None:
        if not self.errors and not 0 < sum(quota.count for quota in self.blueprint().quotas) <= MOST_QUESTIONS:
            raise forms.ValidationError(f"A test holds from 1 to {MOST_QUESTIONS} questions.")

    def _usual(self) -> dict[tuple[int | None, str], int]:
        """So many of each level; or of any level, where a level is short because difficulties are not known."""
        if self.unknown and any(self.approved[None, level] < USUAL_COUNT for level in Level.values):
            return {(None, ANY_LEVEL): min(USUAL_COUNT * len(Level), self.approved[None, ANY_LEVEL])}
        return {(None, level): USUAL_COUNT for level in Level.values}

    def _offered(self, in_use: set[int | None]) -> list[Concept]:
        def priority(concept: Concept) -> tuple[bool, int]:
            is_asked = concept.pk in in_use or any(self.data.get(_name(concept, level)) for level in LEVELS)
            return not is_asked, -self.approved[concept.pk, ANY_LEVEL]

        concepts = sorted(self.course.concepts.all(), key=priority)[:MOST_CONCEPTS]
        return sorted(concepts, key=lambda concept: concept.name.casefold())

    def _row(self, concept: Concept | None) -> list[Cell]:
        concept_id = concept.pk if concept else None
        return [Cell(self[_name(concept, level)], self.approved[concept_id, level]) for level in LEVELS]


def _name(concept: Concept | None, level: str) -> str:
    return (level or "any") + (f"_{concept.pk}" if concept else "")
