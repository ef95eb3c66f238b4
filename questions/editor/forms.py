from dataclasses import replace
from typing import Any

from django import forms
from django.db import transaction

from accounts.models import Membership
from config.errors import InputError
from questions.bank import changes, editing, labelling
from questions.bank.content import Content
from questions.editor import saving
from questions.formats.quiz import MOST_CHARACTERS, MOST_OPTIONS
from questions.formats.record import TRUE_AND_FALSE
from questions.models import Question, Rating, Version
from questions.ratings import api as ratings

OPTION_BOXES = 6


def text_area(rows: int, name: str = "", **options: Any) -> forms.CharField:
    """`Content.check` has the limit of its length."""
    attributes = {"rows": rows, "dir": "auto"} | ({"aria-label": name} if name else {})
    return forms.CharField(widget=forms.Textarea(attributes), **options)


def radios(*choices: tuple[str, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, required=False, **options)


class EditForm(forms.Form):
    """A question's editor or, without a question, a new one's."""

    kind = radios(("choice", "One right option"), ("true_false", "True or false"), label="Type", initial="choice")
    stem = text_area(3)
    answer = forms.IntegerField(required=False)
    order = forms.ChoiceField(
        label="When a test shuffles the options",
        choices=[
            ("", "Shuffle, except “None of the above” and the like"),
            ("never", "Keep them all in this order"),
            ("ticked", "Keep the ticked ones in place"),
        ],
        required=False,
    )
    truth = radios(("true", "True"), ("false", "False"), label="The statement is")
    feedback_true = text_area(1, label="Feedback for a learner who says true", required=False)
    feedback_false = text_area(1, label="Feedback for a learner who says false", required=False)
    explanation = text_area(3, required=False, help_text="Shown to learners with their results.")
    is_markdown = forms.BooleanField(label="Use Markdown, formulas and pictures", required=False)
    # These three are not versioned. Each is written only if this editor changed it, so that another's change stands.
    concept = forms.CharField(required=False, show_hidden_initial=True, widget=forms.TextInput({"list": "concepts"}))
    tags = forms.CharField(label="Tags, with commas between", required=False, show_hidden_initial=True)
    rating = forms.TypedChoiceField(
        label="Your own rating",
        choices=[("", "Not rated"), *((value, f"{value}. {meaning}") for value, meaning in ratings.SCALE.items())],
        coerce=int,
        empty_value=None,
        required=False,
        show_hidden_initial=True,
    )
    cosmetic = radios(
        ("yes", "Cosmetic: it asks the same and is as hard, so it keeps its statistics, ratings and feedback"),
        ("no", "More than that: its statistics and ratings start afresh, and a reworded option loses its old feedback"),
        label="What kind of edit is this?",
    )
    based_on = forms.IntegerField(widget=forms.HiddenInput, initial=1, min_value=1, max_value=2**31)
    as_of = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=2**62)

    def __init__(self, data: Any, editor: Membership, question: Question | None, **initial: Any) -> None:
        super().__init__(data, initial=initial | (_initial(editor, question) if question else {}))
        self.editor, self.question = editor, question
        self.version = question.version if question else None
        self.is_always_markdown = not self.version or self.version.is_markdown
        self.has_record = self.version is not None and _has_record(editor, self.version)
        self.had_feedback = self.version is not None and any(self.version.feedback)
        # What was typed keeps its boxes, even if someone has since taken options away.
        used = max((place + 1 for place in range(MOST_OPTIONS) if _is_filled(self, f"option_{place}")), default=0)
        self.places = range(min(MOST_OPTIONS, max(OPTION_BOXES, used + 1)))
        for place in self.places:
            self.fields[f"option_{place}"] = text_area(1, f"Option {place + 1}", required=False)
            self.fields[f"feedback_{place}"] = text_area(1, f"Feedback {place + 1}", required=False)
            self.fields[f"feedback_{place}"].widget.attrs["placeholder"] = "Feedback for a learner who chooses it"
            self.fields[f"fixed_{place}"] = forms.BooleanField(required=False)
        self.fields["stem"].widget.attrs["autofocus"] = True

    def option_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}_{place}"] for name in ("option", "feedback", "fixed")] for place in self.places]

    def has_feedback(self) -> bool:
        return any(self._typed(name) for name in self.fields if name.startswith("feedback_"))

    def content(self) -> Content:
        """As far as it has been typed. An empty option is no option; without a key, `answer` is -1."""
        if self["kind"].value() == "true_false":
            options = self.version.texts if self.version and self.version.is_true_false else TRUE_AND_FALSE
            names, key, order = [option.lower() for option in options], self._typed("truth"), ""
        else:
            names = [str(place) for place in self.places if self._typed(f"option_{place}")]
            options = [self._typed(f"option_{name}") for name in names]
            key, order = self._typed("answer"), self._typed("order")
        feedback = [self._typed(f"feedback_{name}") for name in names]
        return Content(
            self._typed("stem"),
            options,
            names.index(key) if key in names else -1,
            self._typed("explanation"),
            self.is_always_markdown or bool(self["is_markdown"].value()),
            feedback if any(feedback) else [],
            [order == "never" or bool(self[f"fixed_{name}"].value()) for name in names] if order else [],
        )

    def previewed(self) -> Version:
        """As it would be saved."""
        content = self.content()
        if self.version and content.answer >= 0:
            return editing.revised(self.version, content, cosmetic=self["cosmetic"].value() != "no") or self.version
        return content.as_version()

    def clean(self) -> None:
        if self["kind"].value() == "true_false" and not self.cleaned_data.get("truth"):
            raise forms.ValidationError("Say whether the statement is true or false.")
        try:
            if "stem" not in self.errors:
                self.content().check()
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        is_current = self.version and self.cleaned_data.get("based_on") == self.version.number
        if is_current and not self.cleaned_data.get("cosmetic") and (at_stake := self._at_stake()):
            self.add_error("cosmetic", f"This question has {at_stake}. Say whether they still apply.")

    @transaction.atomic
    def create(self) -> saving.Created:
        labels = saving.Labels(self.cleaned_data["concept"], labelling.tag_names(self.cleaned_data["tags"]))
        created = saving.create(self.editor, self.content(), labels)
        if self.cleaned_data["rating"]:
            self._rate(created.question.version)
        return created

    @transaction.atomic
    def update(self) -> Version:
        assert self.question and self.version
        given, shown = self.cleaned_data, self.data.get(self["tags"].html_initial_name, "")
        version = saving.update(
            self.editor,
            self.question,
            None if self._is_untouched() else self.content(),
            saving.Labels(
                given["concept"] if "concept" in self.changed_data else None,
                labelling.tag_names(given["tags"]),
                labelling.tag_names(shown),
            ),
            based_on=given["based_on"],
            as_of=given["as_of"] or 0,
            cosmetic=given["cosmetic"] == "yes",
        )
        if "rating" in self.changed_data or (given["rating"] and version.item_id != self.version.item_id):
            self._rate(version)
        return version

    def acknowledge(self) -> Version:
        """The editor is now shown the question as it stands, so saving again replaces it knowingly."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["as_of"] = changes.latest(self.editor.course_id)
        newest = Version.objects.get(current_of=self.question)
        self.data["based_on"] = newest.number
        return newest

    def _rate(self, version: Version) -> None:
        ratings.rate(self.editor, version, self.cleaned_data["rating"], Rating.Kind.AUTHOR)

    def _at_stake(self) -> str:
        """What the question has that only a cosmetic edit would keep."""
        assert self.version
        typed, shown = self.content(), _as_shown(self.version)
        if self.has_record and replace(typed, feedback=None, fixed=None) != replace(shown, feedback=None, fixed=None):
            return "statistics or ratings"
        could_be_cosmetic = (typed.answer, len(typed.options)) == (shown.answer, len(shown.options))
        is_reworded = could_be_cosmetic and set(typed.options) != set(shown.options)
        return "options with feedback" if self.had_feedback and is_reworded else ""

    def _is_untouched(self) -> bool:
        seen = self.question and self.question.versions.filter(number=self.cleaned_data["based_on"]).first()
        return bool(seen and self.content() == _as_shown(seen))

    def _typed(self, name: str) -> str:
        value = self[name].value()
        return "" if value is None else _tidy(str(value)[: MOST_CHARACTERS * 2])


def _is_filled(form: forms.Form, name: str) -> bool:
    return bool(form.data.get(name) or form.initial.get(name))


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _as_shown(version: Version) -> Content:
    """Without the white space that a form trims."""
    content = Content.of(version)
    texts = {"stem": _tidy(content.stem), "explanation": _tidy(content.explanation)}
    return replace(content, options=list(map(_tidy, content.options)), **texts)  # type: ignore[arg-type]


def _initial(editor: Membership, question: Question) -> dict[str, Any]:
    version = question.version
    initial: dict[str, Any] = {
        "stem": version.stem,
        "explanation": version.explanation,
        "concept": question.concept,
        "tags": ", ".join(map(str, question.tags.all())),
        "rating": ratings.own_rating(editor, version),
        "based_on": version.number,
    }
    if version.is_true_false:
        replies = {
            f"feedback_{text.lower()}": reply for text, reply in zip(version.texts, version.feedback, strict=True)
        }
        return initial | replies | {"kind": "true_false", "truth": version.texts[version.answer].lower()}
    for name, values in (("option", version.texts), ("feedback", version.feedback), ("fixed", version.fixed)):
        initial |= {f"{name}_{place}": value for place, value in enumerate(values)}
    order = "" if not version.has_own_order else "never" if all(version.fixed) else "ticked"
    return initial | {"answer": version.answer, "order": order}


def _has_record(editor: Membership, version: Version) -> bool:
    """Whether there is anything that an edit could lose."""
    item = version.item
    return bool(
        item.first_served_at
        or item.answers
        or item.predicted_by == item.IMPORTED
        or item.ratings.exclude(rater=editor, kind=Rating.Kind.AUTHOR).exists()
        or item.remarks.exists()
    )
