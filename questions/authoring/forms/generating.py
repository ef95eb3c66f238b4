from typing import Any

from django import forms

from accounts.models import Course
from config.errors import InputError
from config.phrases import counted
from questions.generation import PATTERNS, Request
from questions.models import Level

MOST_AT_ONCE = 5000
AUDIENCES = [
    ("average", "Average: a mixed class"),
    ("beginner", "Beginners, who know the general terms"),
    ("expert", "Experts, who know the details"),
]


class TopicsField(forms.Field):
    """IRIs, ticked in the list that `questions:topics` gives."""

    widget = forms.MultipleHiddenInput


class GenerateForm(forms.Form):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_AT_ONCE, initial=30)
    options = forms.TypedChoiceField(
        label="Options in each", coerce=int, choices=[(n, n) for n in range(2, 6)], initial=3
    )
    level = forms.ChoiceField(choices=[("", "A mix of all three"), *Level.choices], required=False)
    audience = forms.ChoiceField(choices=AUDIENCES, label="Predict the difficulty for")
    valid_only = forms.BooleanField(
        label="Only questions that are easier for experts than for beginners",
        help_text="By their predicted scores. About half are.",
        required=False,
    )
    patterns = forms.MultipleChoiceField(
        choices=PATTERNS.items(),
        help_text="With none ticked here or under sizes, your templates are used.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    sizes = forms.TypedMultipleChoiceField(
        coerce=int,
        choices=[(size, counted(size, "condition")) for size in range(1, 6)],
        help_text="How many things a question tells. The kind of thing that it asks for counts as one.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    topic = TopicsField(required=False)

    def __init__(self, data: Any, course: Course, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["ontology"] = forms.ModelChoiceField(
            course.ontologies.order_by("-pk"), empty_label=None, label="Source"
        )

    def clean(self) -> None:
        if self.errors:
            return
        wanted = self.cleaned_data
        try:
            self.request = Request(
                **{name: wanted[name] for name in ("count", "options", "audience", "valid_only")},
                difficulty=wanted["level"] or None,
                patterns=tuple(wanted["patterns"]),
                sizes=tuple(wanted["sizes"]),
                topics=tuple(wanted["topic"] or ()),
            )
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
