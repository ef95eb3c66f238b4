from typing import Any

from django import forms

from config.errors import InputError
from psychometrics.group_settings import GroupSettings

BASIS_CHOICES = {
    "automatic": "Self-ratings if at least half of the learners gave one, otherwise ability",
    "self_rating": "Self-ratings only",
    "ability": "Thirds by ability, estimated without the question being judged",
}


def _theta(group: str) -> forms.FloatField:
    return forms.FloatField(label=f"θ of the {group} group", min_value=-6, max_value=6)


def _grade(group: str) -> forms.FloatField:
    return forms.FloatField(label=f"Lowest grade for “{group}”", min_value=0, max_value=10)


class SettingsForm(forms.Form):
    basis = forms.ChoiceField(label="Form the groups from", choices=BASIS_CHOICES, widget=forms.RadioSelect)
    grade_check = forms.BooleanField(
        label="Check self-ratings against course grades",
        help_text="“High” and “medium” stand only with a grade in that band. Otherwise the learner is left out.",
        required=False,
    )
    high_grade, medium_grade = _grade("high"), _grade("medium")
    equal_groups = forms.BooleanField(
        label="Cut the groups to equal size",
        help_text="A random draw cuts each self-rated group to the size of the smallest, as in the published study.",
        required=False,
    )
    theta_low, theta_medium, theta_high = _theta("low"), _theta("medium"), _theta("high")
    tolerance = forms.FloatField(min_value=0, max_value=6)
    seed = forms.IntegerField(help_text="The same seed gives the same draws.", min_value=0, max_value=10**9)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                GroupSettings(**self.cleaned_data)
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
        return self.cleaned_data
