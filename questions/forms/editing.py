from typing import Any

from django import forms

from questions.editing import Content
from questions.models import Question

MOST_OPTIONS = 5
LONGEST_TEXT = 10_000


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
