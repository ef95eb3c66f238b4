from typing import Any

from django import forms
from django.db.models import QuerySet

from accounts.models import Membership
from analytics.items.settings import BANDS, MODELS
from analytics.models import Analysis
from analytics.reporting.settings import Settings
from analytics.runs import subjects
from config.errors import InputError

BASIS_CHOICES = {
    "automatic": "Self-ratings if at least half of the learners gave one, otherwise ability",
    "self_rating": "Self-ratings only",
    "ability": "Thirds by ability, estimated without the question being judged",
}
MODEL_CHOICES = {
    "rasch": "Rasch: a difficulty for each question. Sound for any class.",
    "2pl": "2PL: a slope as well. It needs about 200 learners.",
    "3pl": "3PL: a floor for guessing as well. It needs about 1,000.",
}


def _theta(group: str) -> forms.FloatField:
    return forms.FloatField(label=f"θ of the {group} group", min_value=-6, max_value=6)


def _grade(group: str) -> forms.FloatField:
    return forms.FloatField(label=f"Lowest grade for “{group}”", min_value=0, max_value=10)


def _switch(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class SettingsForm(forms.Form):
    model = forms.ChoiceField(label="Fit", choices=MODEL_CHOICES, widget=forms.RadioSelect)
    prior = _switch("Use weak priors", "Without them, a question that all or none got right has no difficulty.")
    fixed_guessing = _switch("Fix the guessing floor at 1 / options", "For a test that did not offer SKIP.")
    compare_models = _switch("Compare the models", "Fits the others too, which takes longer on large data.")
    group_by = forms.ChoiceField(
        label="Group the learners by",
        help_text="One of the course’s background questions, or a column of an uploaded table of persons.",
        required=False,
    )
    reference_group = forms.CharField(
        label="Reference group",
        help_text="The others are compared with it. Left empty, it is the first in alphabetical order.",
        max_length=100,
        required=False,
    )

    drop_hasty = _switch(
        "Drop hasty answers from every item statistic",
        "They are the quickest 15% in a concept, so quick right answers go too. The banded fit always drops them.",
    )
    idle_seconds = forms.FloatField(label="Longest time that counts, in seconds", min_value=1, max_value=86_400)
    wrong_weight = forms.FloatField(label="Weight of wrong answers (w1)", min_value=0, max_value=5)
    time_weight = forms.FloatField(label="Weight of time (w2)", min_value=0, max_value=5)
    bands = forms.IntegerField(label="Bands of proficiency", min_value=BANDS[0], max_value=BANDS[-1])
    band_learners = forms.IntegerField(label="Learners needed in each band", min_value=1, max_value=1000)

    basis = forms.ChoiceField(label="Form the groups from", choices=BASIS_CHOICES, widget=forms.RadioSelect)
    grade_check = _switch(
        "Check self-ratings against course grades",
        "“High” and “medium” stand only with a grade in that band. Otherwise the learner is left out.",
    )
    high_grade, medium_grade = _grade("high"), _grade("medium")
    equal_groups = _switch(
        "Cut the groups to equal size",
        "A random draw cuts each self-rated group to the size of the smallest, as in the published study.",
    )
    theta_low, theta_medium, theta_high = _theta("low"), _theta("medium"), _theta("high")
    tolerance = forms.FloatField(min_value=0, max_value=6)
    seed = forms.IntegerField(help_text="The same seed gives the same draws.", min_value=0, max_value=10**9)

    def __init__(self, data: Any, analysis: Analysis) -> None:
        super().__init__(data, initial=Settings.from_json(analysis.settings).as_json())
        self.analysis = analysis
        asked = [question["name"] for question in analysis.course.background_questions]
        names = dict.fromkeys(filter(None, [*asked, *subjects.backgrounds(analysis), self.initial["group_by"]]))
        usual = "The group chosen at upload" if subjects.groups(analysis, "") else "Nothing"
        self.fields["group_by"].choices = [("", usual), *((name, name) for name in names)]  # type: ignore[attr-defined]

    def clean_reference_group(self) -> str:
        group = self.cleaned_data["reference_group"]
        if group and group not in subjects.groups(self.analysis, self.cleaned_data.get("group_by", "")).values():
            raise forms.ValidationError(f"No learner is in a group called “{group}”.")
        return group

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                Settings.from_json(self.cleaned_data)
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
        return self.cleaned_data


def changed_settings(settings: dict[str, Any]) -> list[str]:
    """Those that are not the defaults, in the form's words."""
    usual, chosen = (Settings.from_json(values).as_json() for values in ({}, settings))
    short = {**MODELS, "self_rating": "self-ratings"}

    def in_words(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return short.get(value, value) if isinstance(value, str) else f"{value:g}"

    return [
        f"{field.label or name.capitalize()}: {in_words(chosen[name])}"
        for name, field in SettingsForm.base_fields.items()
        if chosen[name] != usual[name]
    ]


class RunNameForm(forms.Form):
    name = forms.CharField(max_length=100, required=False)


class NarrowingForm(forms.Form):
    """It is only shown: `analytics.runs.views.places` reads the query that it makes."""

    source = forms.ChoiceField(label="Responses", required=False)
    concept = forms.ChoiceField(required=False)
    tag = forms.ChoiceField(required=False)
    creator = forms.ChoiceField(required=False)

    def __init__(self, member: Membership, analysis: Analysis) -> None:
        source = f"test-{analysis.test_id}" if analysis.test_id else f"upload-{analysis.upload_id or ''}"
        super().__init__(initial={"source": source, **analysis.narrowed_to})
        course, items = member.course, subjects.items_of(analysis.whole)

        def among(rows: QuerySet, name: str) -> QuerySet:
            return rows.filter(pk__in=items.values(subjects.NARROWINGS[name]))

        tests = course.tests.filter(opens_at__isnull=False).order_by("-opens_at")
        sources = {
            "Tests": [(f"test-{test.pk}", test.title) for test in tests],
            "Uploaded": [
                (f"upload-{upload.pk}", upload.title) for upload in course.response_uploads.filter(is_ready=True)
            ],
        }
        creators = among(course.members.select_related("user"), "creator")
        choices = {
            "source": [group for group in sources.items() if group[1]],
            "concept": among(course.concepts.all(), "concept").values_list("pk", "name"),
            "tag": among(course.tags.all(), "tag").values_list("pk", "name"),
            "creator": sorted(
                ((creator.pk, str(creator) if member.is_author else creator.pseudonym) for creator in creators),
                key=lambda choice: choice[1],
            ),
        }
        for name, found in choices.items():
            self.fields[name].widget.choices = [("", "The whole course" if name == "source" else "Any"), *found]
