from typing import Any

from django import forms

from accounts.models import Course
from config.errors import InputError
from questions.editing import Content
from questions.generation import FIXED_WORDS, PATTERNS, Request, Wording
from questions.models import Level, Question
from questions.wording import Term

MOST_AT_ONCE = 5000
MOST_OPTIONS = 5
LONGEST_TEXT = 10_000
AUDIENCES = [
    ("average", "Average: a mixed class"),
    ("beginner", "Beginners, who know the general terms"),
    ("expert", "Experts, who know the details"),
]


class TopicsField(forms.Field):
    """IRIs, ticked in the list that `questions:topics` gives."""

    widget = forms.MultipleHiddenInput


class GenerateForm(forms.Form):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_AT_ONCE, initial=60)
    options = forms.TypedChoiceField(
        label="Options in each", coerce=int, choices=[(n, n) for n in range(2, 6)], initial=3
    )
    level = forms.ChoiceField(choices=[("", "A mix of all three"), *Level.choices], required=False)
    audience = forms.ChoiceField(choices=AUDIENCES, label="Predict the difficulty for")
    valid_only = forms.BooleanField(
        label="Valid stems only",
        help_text="A stem is valid if it ranks easier for experts than for beginners. About half do.",
        required=False,
    )
    patterns = forms.MultipleChoiceField(
        choices=PATTERNS.items(), help_text="Tick none for a mix.", required=False, widget=forms.CheckboxSelectMultiple
    )
    sizes = forms.TypedMultipleChoiceField(
        coerce=int,
        choices=[(size, f"{size} condition{'s' * (size > 1)}") for size in range(1, 6)],
        help_text="The class that a stem names counts as one. Tick none for a mix.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    topic = TopicsField(required=False)

    def __init__(self, data: Any, course: Course, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["ontology"] = forms.ModelChoiceField(course.ontologies.order_by("-pk"), empty_label=None)

    def clean(self) -> None:
        if self.errors:
            return
        wanted = self.cleaned_data
        try:
            self.request = Request(
                **{name: wanted[name] for name in ("count", "options", "audience", "valid_only")},
                level=wanted["level"] or None,
                patterns=tuple(wanted["patterns"]),
                sizes=tuple(wanted["sizes"]),
                topics=tuple(wanted["topic"] or ()),
            )
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


def text_area(rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(max_length=LONGEST_TEXT, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options)


class EditForm(forms.Form):
    stem = text_area(3)
    answer = forms.IntegerField(error_messages={"required": "Mark one option as the key."})
    explanation = text_area(4, required=False, help_text="Shown to learners with their results.")
    concept = forms.CharField(max_length=200, required=False, widget=forms.TextInput({"list": "concepts"}))
    cosmetic = forms.BooleanField(
        label="This edit is cosmetic",
        help_text="It asks the same thing and is just as hard, so it keeps its statistics and ratings.",
        required=False,
    )
    based_on = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, question: Question) -> None:
        version = question.version
        initial = {"stem": version.stem, "answer": version.answer, "explanation": version.explanation}
        super().__init__(data, initial=initial | {"concept": question.concept, "based_on": version.number})
        self.option_names = [f"option_{position}" for position in range(max(MOST_OPTIONS, len(version.options)))]
        for position, name in enumerate(self.option_names):
            text = version.texts[position] if position < len(version.options) else ""
            self.fields[name] = forms.CharField(max_length=LONGEST_TEXT, required=False, initial=text)
            self.fields[name].widget.attrs.update({"aria-label": f"Option {position + 1}", "dir": "auto"})

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.option_names]

    def content(self) -> Content:
        """As far as it has been typed. An empty option is no option; without a key, `answer` is -1."""
        typed = {position: str(field.value() or "").strip() for position, field in enumerate(self.option_fields())}
        filled = [str(position) for position, text in typed.items() if text]
        answer = str(self["answer"].value())
        stem, explanation = (
            str(self[name].value() or "").strip().replace("\r\n", "\n") for name in ("stem", "explanation")
        )
        return Content(
            stem, list(filter(None, typed.values())), filled.index(answer) if answer in filled else -1, explanation
        )

    def clean(self) -> None:
        content = self.content()
        if len(content.options) < 2:
            raise forms.ValidationError("A question needs at least two options.")
        if content.answer < 0:
            raise forms.ValidationError("Mark one of the options that you have written as the key.")
        if len(set(content.options)) < len(content.options):
            raise forms.ValidationError("Two options are the same.")


class LanguageForm(forms.Form):
    language = forms.RegexField(
        r"^[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*$",
        label="Language of the labels",
        help_text="A code such as en, es or pt-BR. For any but English, also translate the fixed words and the phrases.",
        widget=forms.TextInput({"list": "languages"}),
    )

    def __init__(self, data: Any, wording: Wording) -> None:
        super().__init__(data, initial={"language": wording.language, **wording.words})
        for key, word in FIXED_WORDS.items():
            widget = forms.TextInput({"placeholder": word.default, "dir": "auto"})
            self.fields[key] = forms.CharField(label=word.description, max_length=200, required=False, widget=widget)

    def applied_to(self, stored: dict[str, Any]) -> dict[str, Any]:
        words = {key: self.cleaned_data[key] for key in FIXED_WORDS}
        return stored | {"language": self.cleaned_data["language"], "words": words}


class TermForm(forms.Form):
    name = forms.CharField(label="Name in questions", max_length=200, required=False)
    is_off = forms.BooleanField(label="Switch it off: leave it out of every question", required=False)

    def __init__(
        self, data: Any, iri: str, wording: Wording, default_name: str, phrasing: dict[str, dict[str, str]]
    ) -> None:
        initial = {"name": wording.names.get(iri), "is_off": iri in wording.off, **wording.phrases.get(iri, {})}
        super().__init__(data, initial=initial)
        self.iri, self.directions = iri, list(phrasing)
        self.fields["name"].widget.attrs.update(placeholder=default_name, dir="auto")
        for direction, phrase in phrasing.items():
            self.fields[direction] = forms.CharField(
                label="Phrase, read forwards" if direction == "out" else "Phrase, read backwards",
                help_text="Write {} where the other thing goes.",
                max_length=200,
                required=False,
                widget=forms.TextInput({"placeholder": phrase["default"], "dir": "auto"}),
            )
        self.order_fields(["name", *phrasing])

    def term(self) -> Term:
        given = self.cleaned_data
        return Term(
            self.iri, given["name"], given["is_off"], {direction: given[direction] for direction in self.directions}
        )
