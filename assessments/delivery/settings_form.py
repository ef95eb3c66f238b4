"""A test's rules and times, for the page and the API alike."""

from datetime import datetime
from typing import Any

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from accounts.courses import audit
from accounts.models import Membership
from assessments.assembly.forms import minutes_field
from assessments.assembly.slots import check_ready
from assessments.delivery.forms import MomentInput
from assessments.delivery.retiming import follow_new_times, lock_to_retime
from assessments.models import Test
from config.errors import ConflictError


def mark_field(label: str, least: float) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=100)


class SettingsForm(forms.ModelForm):
    # Learners were promised these when they started, and their browsers rely on them.
    FIXED_ONCE_STARTED = ("offers_skip", "offers_invalid")

    # The settings as the page showed them.
    seen = forms.JSONField(required=False, widget=forms.HiddenInput)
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
            "asks_grade",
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
            "asks_closing_questions": "At the end, ask for the learner’s own level",
            "asks_grade": "Also ask for their course grade",
            "asks_consent": "Ask for consent to research",
        }
        help_texts = {
            "asks_closing_questions": "The analysis groups learners by it.",
            "asks_grade": "It is personal data, and a learner may leave it empty. The analysis can group by it too.",
            "asks_consent": "Those who decline are marked as usual, and stay out of research exports.",
        }

    def __init__(self, data: Any, instance: Test) -> None:
        super().__init__(data, instance=instance)
        self.initial["seen"] = _snapshot(instance)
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
        before, test = lock_to_retime(self.instance), self.instance
        if news := self._changed_since_seen(before):
            raise ConflictError(
                f"Nothing was saved, because this test has changed since you looked. {self._describe(before, news)}."
            )
        if test.opens_at and not before.opens_at:
            check_ready(before)
        changed = [name for name in self.Meta.fields if getattr(test, name) != getattr(before, name)]
        test.save(update_fields=changed)
        if {"minutes", "closes_at"} & set(changed):
            follow_new_times(before, test)
        if self.is_started and changed:
            audit(author, f"Changed “{test}”. {self._describe(test, changed)}")

    def brought_up_to_date(self) -> "SettingsForm":
        """What was typed, but for the settings that have changed meanwhile."""
        test = Test.objects.get(pk=self.instance.pk)
        current = SettingsForm(None, test)
        news = {name: current[name].value() for name in [*self._changed_since_seen(test), "seen"]}
        return SettingsForm({name: self[name].data for name in self.fields} | news, test)

    def _changed_since_seen(self, test: Test) -> list[str]:
        seen = self.cleaned_data["seen"] if isinstance(self.cleaned_data["seen"], dict) else self.initial["seen"]
        return [name for name, value in _snapshot(test).items() if seen.get(name, value) != value]

    def _describe(self, test: Test, names: list[str]) -> str:
        return "; ".join(f"{self[name].label}: {_in_words(test, name)}" for name in names)


def _snapshot(test: Test) -> dict[str, Any]:
    values = {name: getattr(test, name) for name in SettingsForm.Meta.fields}
    return {name: value.timestamp() if isinstance(value, datetime) else value for name, value in values.items()}


def _in_words(test: Test, name: str) -> str:
    match test.get_results_display() if name == "results" else getattr(test, name):
        case datetime() as moment:
            return date_format(timezone.localtime(moment), "j F, H:i")
        case bool(is_on):
            return "yes" if is_on else "no"
        case None:
            return "not set"
        case value:
            return str(value)
