from typing import Any

from django import forms

from questions.authoring.wording import Term
from questions.generation import FIXED_WORDS, Wording
from questions.generation.wording import SLOT


class LanguageForm(forms.Form):
    language = forms.RegexField(
        r"^[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*$",
        label="Language of the labels",
        help_text="A code such as en, es or pt-BR. Stems come ready in English, Spanish, Portuguese, Italian, French,"
        " German and Dutch. For another language, translate the fixed words and phrases.",
        widget=forms.TextInput({"list": "languages"}),
    )

    def __init__(self, data: Any, wording: Wording, in_use: dict[str, str]) -> None:
        super().__init__(data, initial={"language": wording.language, **wording.words})
        for key, word in FIXED_WORDS.items():
            widget = forms.TextInput({"placeholder": in_use[key], "dir": "auto"})
            self.fields[key] = forms.CharField(label=word.description, max_length=200, required=False, widget=widget)

    def applied_to(self, stored: dict[str, Any]) -> dict[str, Any]:
        words = {key: self.cleaned_data[key] for key in FIXED_WORDS}
        return stored | {"language": self.cleaned_data["language"], "words": words}


class TermForm(forms.Form):
    name = forms.CharField(label="Name in questions", max_length=200, required=False)
    is_off = forms.BooleanField(label="Switch it off: leave it out of every question", required=False)

    def __init__(
        self, data: Any, handle: str, wording: Wording, default_name: str, phrasing: dict[str, dict[str, str]]
    ) -> None:
        initial = {
            "name": wording.names.get(handle),
            "is_off": handle in wording.off,
            **wording.phrases.get(handle, {}),
        }
        super().__init__(data, initial=initial)
        self.handle, self.directions = handle, list(phrasing)
        # A yes-or-no property has no other thing to place, though its stored phrase has a slot like any other.
        self.is_yes_or_no = self.directions == ["out"]
        if self.is_yes_or_no and "out" in self.initial:
            self.initial["out"] = self.initial["out"].removesuffix(f" {SLOT}")
        self.fields["name"].widget.attrs.update(placeholder=default_name, dir="auto", autofocus=True)
        for direction, phrase in phrasing.items():
            self.fields[direction] = forms.CharField(
                label="Phrase, read forwards" if direction == "out" else "Phrase, read backwards",
                help_text="" if self.is_yes_or_no else "Write {} where the other thing goes.",
                max_length=200,
                required=False,
                widget=forms.TextInput({"placeholder": phrase["default"], "dir": "auto"}),
            )
        self.order_fields(["name", *phrasing])

    def term(self) -> Term:
        given = self.cleaned_data
        phrases = {direction: given[direction] for direction in self.directions}
        if self.is_yes_or_no and phrases["out"] and SLOT not in phrases["out"]:
            phrases["out"] += f" {SLOT}"
        return Term(self.handle, given["name"], given["is_off"], phrases)
