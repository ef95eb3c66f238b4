from dataclasses import replace
from typing import Any

from django import forms
from django.db import transaction

from accounts.models import Membership
from config.errors import InputError
from questions.bank import editing, labelling
from questions.bank.editing import Content
from questions.formats.record import TRUE_AND_FALSE
from questions.models import Question, Rating, Version
from questions.ratings import api as ratings

OPTION_BOXES = 6
LONGEST_TEXT = 10_000


def text_area(rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(max_length=LONGEST_TEXT, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options)


def radios(*choices: tuple[str, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, required=False, **options)


class EditForm(forms.Form):
    """A question's editor or, without a question, a new one's."""

    kind = radios(("choice", "One right option"), ("true_false", "True or false"), label="Type", initial="choice")
    stem = text_area(3)
    answer = forms.IntegerField(required=False)
    truth = radios(("true", "True"), ("false", "False"), label="The statement is")
    explanation = text_area(3, required=False, help_text="Shown to learners with their results.")
    is_markdown = forms.BooleanField(label="Use Markdown, formulas and pictures", required=False)
    # These two are not versioned. Each is written only if this editor changed it, so that another's change stands.
    concept = forms.CharField(
        max_length=200, required=False, show_hidden_initial=True, widget=forms.TextInput({"list": "concepts"})
    )
    tags = forms.CharField(label="Tags, with commas between", required=False, show_hidden_initial=True)
    rating = forms.TypedChoiceField(
        label="Your own rating",
        choices=[("", "Not rated"), *((value, f"{value}. {meaning}") for value, meaning in ratings.SCALE.items())],
        coerce=int,
        empty_value=None,
        required=False,
    )
    cosmetic = radios(
        ("yes", "Cosmetic: it asks the same and is as hard, so it keeps its statistics and ratings"),
        ("no", "More than that: its statistics and ratings start afresh"),
        label="What kind of edit is this?",
    )
    based_on = forms.IntegerField(widget=forms.HiddenInput, initial=1, min_value=1, max_value=2**31)

    def __init__(self, data: Any, editor: Membership, question: Question | None, **initial: Any) -> None:
        super().__init__(data, initial=_initial(editor, question) if question else initial)
        self.editor, self.question = editor, question
        self.version = question.version if question else None
        self.is_always_markdown = not self.version or self.version.is_markdown
        self.has_record = self.version is not None and _has_record(editor, self.version)
        texts = self.version.texts if self.version and not self.version.is_true_false else []
        self.option_names = [f"option_{position}" for position in range(max(OPTION_BOXES, len(texts) + 1))]
        for position, name in enumerate(self.option_names):
            self.fields[name] = text_area(1, required=False, initial=texts[position] if position < len(texts) else "")
            self.fields[name].widget.attrs["aria-label"] = f"Option {position + 1}"
        self.fields["stem"].widget.attrs["autofocus"] = True

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.option_names]

    def content(self) -> Content:
        """As far as it has been typed. An empty option is no option; without a key, `answer` is -1."""
        if self["kind"].value() == "true_false":
            options = self.version.texts if self.version and self.version.is_true_false else TRUE_AND_FALSE
            names, key = [option.lower() for option in options], self._typed("truth")
        else:
            typed = {str(place): text for place, name in enumerate(self.option_names) if (text := self._typed(name))}
            options, names, key = list(typed.values()), list(typed), self._typed("answer")
        is_markdown = self.is_always_markdown or bool(self["is_markdown"].value())
        answer = names.index(key) if key in names else -1
        return Content(self._typed("stem"), options, answer, self._typed("explanation"), is_markdown)

    def clean(self) -> None:
        if self["kind"].value() == "true_false" and not self.cleaned_data.get("truth"):
            raise forms.ValidationError("Say whether the statement is true or false.")
        try:
            if "stem" not in self.errors:
                self.content().check()
            labelling.tag_names(self._typed("tags"))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        is_current = self.version and self.cleaned_data.get("based_on") == self.version.number
        if self.has_record and is_current and not self._is_untouched() and not self.cleaned_data.get("cosmetic"):
            self.add_error("cosmetic", "This question has statistics or ratings. Say whether they still apply.")

    @transaction.atomic
    def save(self) -> Version:
        given, course = self.cleaned_data, self.editor.course
        if self.version and self._is_untouched():
            version = self.version
        elif self.question:
            is_cosmetic = given["cosmetic"] == "yes"
            version = editing.edit(
                self.editor, self.question, self.content(), based_on=given["based_on"], cosmetic=is_cosmetic
            )
        else:
            version = editing.write(self.editor, self.content()).version
        this = course.questions.filter(pk=version.question_id)
        if "concept" in self.changed_data or not self.question:
            labelling.set_concept(course, this, given["concept"])
        shown = labelling.tag_names(self._typed_before("tags")) if self.question else []
        wanted = labelling.tag_names(given["tags"])
        labelling.remove_tags(course, this, set(shown) - set(wanted))
        labelling.add_tags(course, this, [name for name in wanted if name not in shown])
        if given["rating"] != ratings.own_rating(self.editor, version):
            ratings.rate(self.editor, version, given["rating"], Rating.Kind.AUTHOR)
        return version

    def acknowledge(self, version: Version) -> None:
        """The editor has now been shown this version, so saving again replaces it knowingly."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["based_on"] = version.number

    def _is_untouched(self) -> bool:
        """Whether the text is as this editor was shown it, but for the white space that a form trims."""
        seen = self.question and self.question.versions.filter(number=self.cleaned_data["based_on"]).first()
        if not seen:
            return False
        shown = Content(_tidy(seen.stem), list(map(_tidy, seen.texts)), seen.answer, _tidy(seen.explanation))
        return self.content() == replace(shown, is_markdown=seen.is_markdown)

    def _typed(self, name: str) -> str:
        value = self[name].value()
        return "" if value is None else _tidy(str(value)[: LONGEST_TEXT * 2])

    def _typed_before(self, name: str) -> str:
        return self.data.get(self[name].html_initial_name, "")


class LabelForm(forms.Form):
    """For many questions at once."""

    label = forms.ChoiceField(choices=[(action, action) for action in ("tag", "untag", "concept")])
    tags = forms.CharField(required=False)
    concept = forms.CharField(max_length=200, required=False)


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _initial(editor: Membership, question: Question) -> dict[str, Any]:
    version = question.version
    key = {"kind": "true_false", "truth": version.texts[version.answer].lower()}
    return (key if version.is_true_false else {"answer": version.answer}) | {
        "stem": version.stem,
        "explanation": version.explanation,
        "concept": question.concept,
        "tags": ", ".join(map(str, question.tags.all())),
        "rating": ratings.own_rating(editor, version),
        "based_on": version.number,
    }


def _has_record(editor: Membership, version: Version) -> bool:
    """Whether there is anything that an edit could lose."""
    item = version.item
    return bool(
        item.first_served_at
        or item.answers
        or item.predicted_by == "imported"
        or item.ratings.exclude(rater=editor, kind=Rating.Kind.AUTHOR).exists()
        or item.remarks.exists()
    )
