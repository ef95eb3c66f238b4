from typing import Any

from django import forms

from accounts.models import Course
from config.pages import as_id
from questions.models import Round
from questions.ratings.api import SCALE
from questions.ratings.rounds import MOST_QUESTIONS, Terms, course_experts, terms_of

LONGEST_NOTE = 2000
USUAL_SAMPLE = 60


class RoundForm(forms.Form):
    title = forms.CharField(max_length=150)
    instructions = forms.CharField(
        label="What should the experts know?",
        help_text="Optional. For example, who the learners are and what they have been taught.",
        max_length=LONGEST_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, course: Course, **options: Any) -> None:
        super().__init__(data, **options)
        # Django's field for rows would hand SQLite any number, however long.
        experts = {str(expert.pk): expert for expert in course_experts(course)}
        self.fields["experts"] = forms.TypedMultipleChoiceField(
            choices=[(pk, str(expert)) for pk, expert in experts.items()],
            coerce=experts.get,
            label="Who is invited",
            help_text="Tick none to invite every expert of the course, including those who join later.",
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class AmendmentForm(RoundForm):
    """It carries what it showed, so that only what was changed is written."""

    shown_title = forms.CharField(widget=forms.HiddenInput, required=False)
    shown_instructions = forms.CharField(widget=forms.HiddenInput, required=False)
    shown_experts = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, rating_round: Round) -> None:
        super().__init__(data, rating_round.course)
        offered = {int(pk) for pk, _ in self.fields["experts"].choices}  # type: ignore[attr-defined]
        title, instructions, expert_ids = terms_of(rating_round)
        self.initial = {"title": title, "instructions": instructions, "experts": sorted(expert_ids & offered)}
        self.initial |= {"shown_title": title, "shown_instructions": instructions}
        self.initial["shown_experts"] = " ".join(map(str, self.initial["experts"]))

    def shown(self) -> Terms:
        given = self.cleaned_data
        expert_ids = frozenset(map(as_id, given["shown_experts"].split()))
        return Terms(given["shown_title"], given["shown_instructions"], expert_ids)

    def wanted(self) -> Terms:
        given = self.cleaned_data
        return Terms(given["title"], given["instructions"], frozenset(expert.pk for expert in given["experts"]))

    def acknowledge(self) -> None:
        """The author is now told of the other change, so saving again replaces it knowingly."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        for name in ("title", "instructions"):
            if self.cleaned_data[name] == self.cleaned_data[f"shown_{name}"]:
                self.data[name] = self.initial[name]
            self.data[f"shown_{name}"] = self.initial[name]


class NewRoundForm(RoundForm):
    size = forms.IntegerField(
        label="How many to rate",
        help_text="Fewer than all makes a random sample in which each level, and each concept in it, has its share.",
        min_value=1,
    )

    def __init__(self, data: Any, course: Course, available: int) -> None:
        super().__init__(data, course, initial={"size": available if available <= 2 * USUAL_SAMPLE else USUAL_SAMPLE})
        self.fields["size"].widget.attrs["max"] = min(available, MOST_QUESTIONS)
        self.order_fields(["title", "size"])


class ResponseForm(forms.Form):
    value = forms.TypedChoiceField(choices=SCALE.items(), coerce=int, empty_value=None, required=False)
    comment = forms.CharField(
        max_length=LONGEST_NOTE, required=False, widget=forms.Textarea({"rows": 2, "data-key": "c", "dir": "auto"})
    )
    is_fault = forms.BooleanField(required=False, widget=forms.CheckboxInput({"data-key": "f"}))


class RatingsFileForm(forms.Form):
    file = forms.FileField(label="Table", widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}))
    named_by = forms.ChoiceField(
        label="How does it name the questions?",
        choices=[
            ("number", "By their numbers in the bank, as a round’s blank sheet does"),
            ("own_id", "By my own ids, from the file that I imported the questions from"),
        ],
        widget=forms.RadioSelect,
    )
    rater = forms.CharField(
        label="Whose ratings are they?",
        help_text="Only for a table that does not name its raters.",
        max_length=150,
        required=False,
    )
