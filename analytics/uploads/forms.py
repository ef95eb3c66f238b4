import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.text import Truncator

from accounts.models import Membership
from analytics.models import UploadedQuestion
from analytics.response_files.layout import NOBODY, PARTIAL_CREDIT, ROW_ROLES
from analytics.uploads.choices import MATCHES, TEST, Choices

if TYPE_CHECKING:
    from analytics.uploads.files import Files
    from analytics.uploads.matching import Matched

MOST_OFFERED = 300
PURPOSES = ("responses", "key", "persons", "seconds")


def _check_size(file: Any) -> None:
    from tables.columns import MOST_MEGABYTES  # It loads NumPy, which most requests do without.

    if file.size > MOST_MEGABYTES * 1_000_000:
        raise forms.ValidationError(f"The file is larger than {MOST_MEGABYTES} MB, which is the limit.")


def _table(label: str, help_text: str, required: bool = False) -> forms.FileField:
    return forms.FileField(label=label, help_text=help_text, required=required, validators=[_check_size])


class FilesForm(forms.Form):
    responses = _table("Responses", "A CSV or xlsx file, just as you downloaded it.", required=True)
    title = forms.CharField(
        label="Title (optional)", max_length=150, required=False, help_text="Such as “Midterm 2025”."
    )
    key = _table("Keys (optional)", "If the responses are not marked: the columns item and key.")
    persons = _table(
        "Persons (optional)", "The column person, and any others: a group, self_rating or grade (0 to 10)."
    )
    seconds = _table("Times (optional)", "For a wide table: the same rows and columns, with the seconds taken.")

    def chosen_files(self) -> dict[str, Any]:
        return {purpose: self.cleaned_data[purpose] for purpose in PURPOSES if self.cleaned_data[purpose]}


class NamesField(forms.MultipleChoiceField):
    """The reader checks them against the file."""

    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: Any) -> bool:
        return True


class RowsField(forms.RegexField):
    def __init__(self, label: str) -> None:
        errors = {"invalid": "Write the rows’ numbers as the spreadsheet shows them, such as 2, 31."}
        super().__init__(r"^\d{1,8}([ ,;]+\d{1,8})*$", label=label, required=False, strip=True, error_messages=errors)


class ChoicesForm(forms.Form):
    questions = forms.ChoiceField(label="Match the questions to", required=False)
    sheet = forms.CharField(label="Sheet", required=False, widget=forms.Select)
    person = forms.CharField(label="Column of persons", required=False, widget=forms.Select)
    ignored = NamesField(label="Leave out", required=False)
    as_questions = NamesField(label="Read as questions too", required=False)
    key_rows = RowsField("Row of the key")
    possible_rows = RowsField("Row of points possible")
    ignored_rows = RowsField("Rows to leave out")
    person_rows = RowsField("Rows that are persons")
    right_from = forms.ChoiceField(label="What counts as right", choices=PARTIAL_CREDIT, required=False)
    versions_apart = forms.BooleanField(label="The versions order their questions differently", required=False)
    cells = forms.ChoiceField(
        label="The cells hold",
        choices=[("", "As they look"), ("scores", "Right or wrong"), ("options", "Options chosen")],
        required=False,
    )
    group = forms.CharField(label="Column of groups", required=False, widget=forms.Select)
    same_people = forms.ChoiceField(
        label="Are they the same people?",
        choices=[
            ("yes", "Yes: count only each one’s first response to a question"),
            ("no", "No: the ids just happen to be the same"),
        ],
        required=False,
        widget=forms.RadioSelect,
    )
    joins_calibration = forms.BooleanField(
        label="Let these responses join the calibration",
        help_text="They then shape the difficulties that tests and practice use. You can change this later.",
        required=False,
    )

    def __init__(self, data: Any, member: Membership) -> None:
        super().__init__(data)
        self.is_for_author = member.is_author
        tests = member.course.tests.order_by("-pk") if member.is_author else []
        self["questions"].field.choices = [  # type: ignore[attr-defined]
            *MATCHES.items(),
            *((f"{TEST}{test.pk}", f"The test “{test}”") for test in tests),
        ]

    def choices(self) -> Choices:
        self.is_valid()
        given = {name: value for name, value in getattr(self, "cleaned_data", {}).items() if value}
        rows = {row: role for role in ROW_ROLES for row in re.findall(r"\d+", given.pop(f"{role}_rows", ""))}
        return Choices(**given, rows=rows)

    def offer(self, files: "Files", matched: "Matched | None") -> set[str]:
        """Fills the lists from the files, and names the fields that bear on them."""
        chosen = self.choices()
        headings, usage = files.headings(chosen.sheet), matched.usage if matched else None
        is_plain = not (usage and usage.tool)
        others = usage.others if usage else headings
        lists: dict[str, Sequence[str]] = {
            "sheet": list(files.sheets) if len(files.sheets) > 1 else [],
            "person": [*usage.person, *others] if usage else headings,
            "group": files.person_headings or others,
            "ignored": [*(usage.questions if usage else headings), *chosen.ignored],
            "as_questions": [*(others if usage and usage.questions else ()), *chosen.as_questions] * is_plain,
        }
        usual = {
            "sheet": [("", "As it looks")],
            "person": [("", "As it looks"), (NOBODY, "Nothing: each row is a person")],
            "group": [("", "“group”, if any")],
        }
        for name, values in lists.items():
            shown = dict.fromkeys([*values[:MOST_OFFERED], *getattr(chosen, name)] if name not in usual else values)
            self.fields[name].widget.choices = [*usual.get(name, []), *((one, _shortened(one)) for one in shown)]
        others_offered = {
            "questions": self.is_for_author,
            "cells": is_plain,
            "right_from": bool(usage and usage.has_partial_credit),
            "versions_apart": bool(usage and usage.has_versions),
        }
        return {name for name, is_offered in (lists | others_offered).items() if is_offered}


def _shortened(name: str) -> str:
    return Truncator(name).chars(40)


class MarkingForm(forms.Form):
    accepted = forms.TypedMultipleChoiceField(
        label="Options that count as right", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    is_void = forms.BooleanField(
        label="Void the question: it counts for no one, and leaves the statistics", required=False
    )

    def __init__(self, data: Any, column: UploadedQuestion, options: Sequence[tuple[str, int]]) -> None:
        super().__init__(data, initial={"accepted": column.right, "is_void": column.is_void})
        self.column, self.has_options = column, bool(options)
        labels = (f"{text} (chosen by {count:,})" for text, count in options)
        self["accepted"].field.choices = list(enumerate(labels))  # type: ignore[attr-defined]

    def clean(self) -> None:
        given = self.cleaned_data
        if self.has_options and given.get("accepted") == [] and not given["is_void"]:
            self.add_error("accepted", "Choose at least one, or void the question.")

    def decision(self) -> tuple[list[int], bool]:
        return sorted(set(self.cleaned_data["accepted"])) or self.column.right, self.cleaned_data["is_void"]
