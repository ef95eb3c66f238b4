from typing import Any

from django import forms

from accounts.courses import real_class_of
from accounts.models import Membership
from assessments.models import LONGEST_TEST, Test
from questions.models import Level


class MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%dT%H:%M")


class ExtraTimeForm(forms.Form):
    learner = forms.ModelChoiceField(Membership.objects.none(), required=False)
    minutes = forms.IntegerField(label="Extra minutes, in all", min_value=0, max_value=LONGEST_TEST, initial=10)

    def __init__(self, data: Any, test: Test) -> None:
        super().__init__(data)
        self.fields["learner"].queryset = real_class_of(test.course)  # type: ignore[attr-defined]


class ReopenForm(forms.Form):
    minutes = forms.IntegerField(label="Minutes, from now", min_value=1, max_value=LONGEST_TEST, initial=10)


class AnotherAttemptForm(forms.Form):
    start_by = forms.DateTimeField(label="To be started by", required=False, widget=MomentInput)


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=20,
        help_text="The eight letters and digits that your teacher gave you.",
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}),
    )


class ConsentForm(forms.Form):
    consent = forms.ChoiceField(
        label="May your answers be used in research, without your name?",
        help_text="Your mark is the same either way.",
        choices=[("yes", "Yes"), ("no", "No")],
        widget=forms.RadioSelect,
    )


class ClosingForm(forms.Form):
    self_rating = forms.ChoiceField(
        choices=[
            (Level.HIGH.value, "High: I know it well"),
            (Level.MEDIUM.value, "Medium: I know a fair part of it"),
            (Level.LOW.value, "Low: I am a beginner"),
        ],
        error_messages={"required": "Choose your level."},
    )
    grade = forms.FloatField(required=False, min_value=0, max_value=10)

    def __init__(self, data: Any, test: Test) -> None:
        super().__init__(data)
        if not test.asks_grade:
            del self.fields["grade"]
