from typing import Any

from django import forms
from django.db import transaction

from accounts.courses import audit, real_class_of
from accounts.models import Membership
from assessments.assembly.slots import lock
from assessments.delivery import timing
from assessments.models import LONGEST_TEST, Test
from questions.models import Level


def minutes_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label="Time limit, in minutes", min_value=1, max_value=LONGEST_TEST, **options)


class MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%dT%H:%M")


def mark_field(label: str, least: float) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=100)


class SettingsForm(forms.ModelForm):
    # Learners were promised these when they started, and their browsers rely on them.
    FIXED_ONCE_STARTED = ("offers_skip", "offers_invalid")

    minutes = minutes_field()
    attempts_allowed = forms.IntegerField(label="Attempts for each learner", min_value=1, max_value=100)
    mark_right = mark_field("Right answer", 0.01)
    mark_wrong = mark_field("Wrong or no answer", -100)
    mark_skip = mark_field("SKIP", -100)

    class Meta:
        model = Test
        fields = [
            "title",
            "opens_at",
            "closes_at",
            "minutes",
            "attempts_allowed",
            "results",
            "mark_right",
            "mark_wrong",
            "mark_skip",
            "shuffles_questions",
            "shuffles_options",
            "offers_skip",
            "offers_invalid",
            "asks_closing_questions",
            "asks_consent",
        ]
        widgets = {"opens_at": MomentInput, "closes_at": MomentInput, "results": forms.RadioSelect}
        labels = {
            "opens_at": "Opens",
            "closes_at": "Closes",
            "results": "Show learners their marks, the keys and the explanations",
            "shuffles_questions": "Shuffle the questions for each learner",
            "shuffles_options": "Shuffle the options",
            "offers_skip": "Offer SKIP, for a learner who does not know",
            "offers_invalid": "Offer INVALID, to report a faulty question",
            "asks_closing_questions": "At the end, ask for the learner’s own level and course grade",
            "asks_consent": "Ask for consent to research",
        }
        help_texts = {
            "asks_closing_questions": "The analysis groups learners by their answers to these.",
            "asks_consent": "Those who decline are marked as usual, and stay out of research exports.",
        }

    def __init__(self, data: Any, instance: Test) -> None:
        super().__init__(data, instance=instance)
        self.is_started = instance.attempts.exists()
        for name in self.FIXED_ONCE_STARTED:
            self.fields[name].disabled = self.is_started

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        for name in ("opens_at", "closes_at"):
            # The page shows no seconds, so a time that was set by a button must not count as changed.
            stored = getattr(self.instance, name)
            if stored and given[name] == stored.replace(second=0, microsecond=0):
                given[name] = stored
        if self.is_started and not given["opens_at"]:
            self.add_error("opens_at", "Learners have started this test, so it cannot become a draft again.")
        elif given["opens_at"] and given["closes_at"] and given["closes_at"] < given["opens_at"]:
            self.add_error("closes_at", "The test cannot close before it opens.")
        for name in ("mark_wrong", "mark_skip"):
            if given[name] >= given["mark_right"]:
                self.add_error(name, "This must be less than the mark for a right answer.")

    @transaction.atomic
    def save_as(self, author: Membership) -> None:
        before = lock(self.instance)
        if self.instance.opens_at and not before.opens_at:
            timing.check_ready(before)
        test = self.save()
        if (test.minutes, test.closes_at) != (before.minutes, before.closes_at):
            timing.retime(test)
        changed = [name for name in self.fields if getattr(test, name) != getattr(before, name)]
        if self.is_started and changed:
            changes = ", ".join(f"{name.replace('_', ' ')}: {getattr(test, name)}" for name in changed)
            audit(author, f"Changed “{test}” ({changes})")


class ExtraTimeForm(forms.Form):
    learner = forms.ModelChoiceField(Membership.objects.none(), label="For", required=False, empty_label="Everyone")
    minutes = forms.IntegerField(label="Extra minutes, in all", min_value=0, max_value=LONGEST_TEST, initial=10)

    def __init__(self, data: Any, test: Test) -> None:
        super().__init__(data)
        learners = real_class_of(test.course)
        self.fields["learner"].queryset = learners.select_related("user").order_by("user__name")  # type: ignore[attr-defined]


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
