from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.utils import timezone

from accounts.class_lists import MOST_MEGABYTES, Listed, read_class_list
from accounts.coaching import coach_of
from accounts.models import ROLE_PURPOSES, Course, Membership, Role, User
from accounts.permissions import is_privileged
from config.errors import InputError
from config.network import is_exposed

ROLE_CHOICES = [
    (role.value, f"{role.label}: {purpose[0].lower()}{purpose[1:]}") for role, purpose in ROLE_PURPOSES.items()
]
DATE_INPUT = forms.DateInput({"type": "date"})
PASSWORD_ADVICE = "At least 8 characters, and neither a common password nor your name."


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That username and password do not match. Check both and try again."}

    def clean(self) -> dict[str, Any]:
        """The password is not even tried, so the answer does not say whether it was right."""
        if self.is_exposed:
            user = User.objects.filter(username=User.normalize_username(self.cleaned_data.get("username", ""))).first()
            if user and is_privileged(user):
                raise self.get_invalid_login_error()
        return super().clean()

    def get_invalid_login_error(self) -> forms.ValidationError:
        if self.is_exposed:
            return forms.ValidationError(
                "That username and password do not match, or they are an author’s, which work only on the server’s"
                " own computer."
            )
        return super().get_invalid_login_error()

    @property
    def is_exposed(self) -> bool:
        return bool(self.request and is_exposed(self.request))


class SignUpForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["name", "username"]
        labels = {"name": "Full name"}
        help_texts = {"username": "What you will sign in with, such as your email address or student number."}
        error_messages = {"username": {"unique": "That username is taken. If it is yours, sign in instead."}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(autofocus=False, autocomplete="username", autocapitalize="none")
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


def time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


class CourseForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        choices=time_zones, initial="UTC", help_text="Every time in the course is shown in it."
    )

    class Meta:
        model = Course
        fields = ["name", "time_zone"]
        labels = {"name": "Course name"}


class CourseSettingsForm(CourseForm):
    class Meta(CourseForm.Meta):
        fields = [*CourseForm.Meta.fields, "admits_anyone"]
        labels = {**CourseForm.Meta.labels, "admits_anyone": "A test’s link also admits people who are not on the list"}
        help_texts = {"admits_anyone": "Then a learner can make a second account, and read a test before taking it."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.has_class_list:
            del self.fields["admits_anyone"]


class InviteForm(forms.Form):
    role = forms.ChoiceField(choices=ROLE_CHOICES, initial=Role.LEARNER, widget=forms.RadioSelect)


class MemberForm(InviteForm):
    def __init__(self, data: Any, member: Membership) -> None:
        super().__init__(data, initial={"role": member.role, "coach": coach_of(member)})
        coaches = member.course.members.filter(role=Role.COACH, is_active=True).by_name()
        if member.role == Role.LEARNER and coaches:
            self.fields["coach"] = forms.ModelChoiceField(coaches, required=False, empty_label="No coach")


class CoachingForm(forms.Form):
    """The days are the course's, and both are included."""

    since = forms.DateField(label="From", required=False, help_text="Empty means now.", widget=DATE_INPUT)
    until = forms.DateField(label="To", required=False, help_text="Empty means no end.", widget=DATE_INPUT)

    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data)
        coaches = course.members.filter(role=Role.COACH, is_active=True).by_name()
        self.coaches = {str(coach.pk): coach for coach in coaches}
        choices = [("", "Choose…"), *((pk, str(coach)) for pk, coach in self.coaches.items()), ("none", "No coach")]
        self.fields["coach"] = forms.TypedChoiceField(choices=choices, coerce=self.coaches.get)

    def clean_since(self) -> datetime | None:
        return _midnight(self.cleaned_data["since"])

    def clean_until(self) -> datetime | None:
        return _midnight(self.cleaned_data["until"], days_later=1)


def _midnight(day: date | None, days_later: int = 0) -> datetime | None:
    if day is None:
        return None
    if not 2000 <= day.year <= 2200:
        raise forms.ValidationError("Give a year from 2000 to 2200.")
    return timezone.make_aware(datetime.combine(day + timedelta(days_later), time.min))


class ClassListForm(forms.Form):
    file = forms.FileField(label="Class list", widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}))

    def clean_file(self) -> list[Listed]:
        file = self.cleaned_data["file"]
        try:
            return read_class_list(file.name, file.read(MOST_MEGABYTES * 1_000_000 + 1))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class RightsForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["may_create_courses", "is_administrator"]
        labels = {"may_create_courses": "Teacher", "is_administrator": "Administrator"}
        help_texts = {
            "may_create_courses": "May create courses.",
            "is_administrator": "May invite teachers, change these rights and reset anyone's password.",
        }


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100)
