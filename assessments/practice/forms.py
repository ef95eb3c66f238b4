from typing import Any

from django import forms

from accounts.models import Course
from assessments.practice.opening import concept_names
from questions.models import Level

DO_NOT_KNOW = "skip"


class AskForm(forms.Form):
    """What to practise. Without a concept it is any, and without a level it is adaptive."""

    level = forms.ChoiceField(choices=Level.choices, required=False)

    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data)
        choices = list(concept_names(course).items())
        self.fields["concept"] = forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, required=False)


class AnswerForm(forms.Form):
    seconds = forms.FloatField(min_value=0, required=False)

    def __init__(self, data: Any, options: int) -> None:
        super().__init__(data)
        self.fields["position"] = forms.TypedChoiceField(
            choices=[(value, value) for value in (*range(options), DO_NOT_KNOW)],
            coerce=lambda value: None if value == DO_NOT_KNOW else int(value),
        )
