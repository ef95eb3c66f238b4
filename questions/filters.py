"""Searching, filtering and sorting the bank. The form's fields are the page's query string."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from accounts.models import Course
from questions.bank import at_level
from questions.models import Level, Question

ORDERS = {
    "": ("Newest first", "-pk"),
    "oldest": ("Oldest first", "pk"),
    "easiest": ("Easiest first", "current__item__difficulty"),
    "hardest": ("Hardest first", "-current__item__difficulty"),
}


def _choice(*choices: tuple[Any, Any], label: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *choices], label=label, required=False)


class BankFilter(forms.Form):
    search = forms.CharField(required=False, widget=forms.SearchInput)
    status = _choice(*Question.Status.choices, ("flagged", "Flagged"))
    level = _choice(*Level.choices)
    valid = _choice(("yes", "Valid"), ("no", "Not valid"), label="Validity")
    sort = forms.ChoiceField(
        choices=[(key, label) for key, (label, _) in ORDERS.items()], label="Order", required=False
    )
    batch = forms.IntegerField(required=False, min_value=0, max_value=2**62, widget=forms.HiddenInput)

    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data)
        self.course = course
        self.fields["concept"] = forms.ModelChoiceField(course.concepts.all(), required=False, empty_label="Any")

    def questions(self) -> QuerySet[Question]:
        """Nothing matches a filter that makes no sense: a bulk action must never reach further than was meant."""
        if not self.is_valid():
            return self.course.questions.none()
        wanted, found = self.cleaned_data, self.course.questions.all()
        for word in wanted["search"].split()[:10]:
            found = found.filter(Q(current__stem__icontains=word) | Q(current__options__icontains=word))
        if wanted["status"] == "flagged":
            found = found.exclude(objections="").exclude(status=Question.Status.REJECTED)
        elif wanted["status"]:
            found = found.filter(status=wanted["status"])
        if wanted["level"]:
            found = at_level(found, wanted["level"])
        if wanted["valid"]:
            found = found.filter(current__valid=wanted["valid"] == "yes")
        if wanted["concept"]:
            found = found.filter(concept=wanted["concept"])
        if wanted["batch"]:
            found = found.filter(job=wanted["batch"])
        return found.order_by(ORDERS[wanted["sort"]][1], "pk")
