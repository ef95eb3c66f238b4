"""Wording a template."""

import json
from typing import Any

from django import forms

from config.errors import InputError
from questions.authoring.slot_names import SlotNames
from questions.generation import Generator, Template
from questions.generation.template import (
    LONGEST_SENTENCE,
    slots_in,
)

STYLES = {
    "": "as it fits the sentence",
    "bare": "with no article or unit",
    "lower": "in lower case",
    "a": "with “a” or “an”",
    "the": "with “the”",
    "plural": "in the plural",
    "quoted": "in quotation marks",
    "year": "as a year",
    "ordinal": "as 1st, 2nd, 3rd",
    "sentence": "by its first sentence",
}


def _sentence(label: str, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 2, "dir": "auto"})
    return forms.CharField(label=label, max_length=LONGEST_SENTENCE, widget=widget, **options)


def template_from(text: str) -> Template:
    try:
        template = Template.from_json(json.loads(text))
        json.dumps(template.as_json(), ensure_ascii=False).encode()  # half of a surrogate pair cannot be stored
        return template
    except (ValueError, RecursionError) as error:
        raise InputError("This form is damaged. Reload the page.") from error


class SentenceForm(forms.Form):
    """It carries the template that the author began with, so it outlives whatever happens to that meanwhile."""

    base = forms.CharField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    stem = _sentence("The question", error_messages={"required": "Type the question."})
    fact = _sentence(
        "The explanation",
        required=False,
        help_text="The same fact as a statement. Leave it empty for a plain one that suits any language.",
    )

    def __init__(self, data: Any, generator: Generator, base: Template, seen: str = "", auto_id: str = "") -> None:
        self.generator, self.original, self.names = generator, base, SlotNames(generator, base.about)
        self.known = self.names.known_to(base)
        initial = {name: self.names.typed(getattr(base, name)) for name in ("stem", "fact")}
        initial |= {"base": json.dumps(base.as_json() | {"weight": base.weight}), "seen": seen}
        super().__init__(data, initial=initial, auto_id=f"{auto_id}-%s")
        self.template = base
        for number, (name, slot) in enumerate(self.known.items()):
            style = "|".join(slot.filters)
            choices = STYLES | {style: ", ".join(STYLES[one] for one in slot.filters or [""])}
            self.fields[f"style-{name}"] = forms.ChoiceField(
                label=f"Show {name}",
                choices=choices.items(),
                initial=style,
                required=False,
                widget=forms.Select({"id": f"{auto_id}-style-{number}"}),
            )

    @property
    def answer(self) -> str:
        return self.names.of(self.original.answer.path)

    @property
    def styles(self) -> list[forms.BoundField]:
        """For the slots that the question now has. One that was just put in starts with its usual style."""
        names = dict.fromkeys(self.names.of(slot.path) for slot in slots_in(self.template.stem))
        fields = [self[f"style-{name}"] for name in names]
        if self.is_bound:
            self.data = {field.name: field.initial for field in fields} | dict(self.data.items())
        return fields

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.template = self._edited()
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        if problem := self.generator.problem(self.template):
            raise forms.ValidationError(problem)

    def _edited(self) -> Template:
        base, given = self.original, self.cleaned_data
        styled = {
            name: slot._replace(filters=tuple(filter(None, given[field].split("|")))) if field in self.data else slot
            for name, slot in self.known.items()
            for field in [f"style-{name}"]
        }
        stem = self.names.stored(given["stem"], styled)
        told = {self.names.of(slot.path) for slot in slots_in(stem)}
        if self.answer in told:
            raise InputError(f"{self.answer} is the answer, so the question cannot show it.")
        if not (told or base.where or base.tells or base.by):
            raise InputError("The question tells nothing, so it would be the same each time. Put a column in it.")
        restyled = {name: slot for name, slot in styled.items() if slot != self.known[name]}
        in_the_fact = self.known | {self.names.of(slot.path): slot for slot in slots_in(base.fact)} | restyled
        fact = self.names.stored(given["fact"], in_the_fact)
        if "fact" not in self.changed_data and not self._still_fits(told):
            fact = ""
        return Template.from_json(base.as_json() | {"stem": stem, "fact": fact, "weight": base.weight})

    def _still_fits(self, told: set[str]) -> bool:
        """Whether the explanation covers all that the question now tells, and nothing that it has stopped telling."""
        before, explained = (
            {self.names.of(slot.path) for slot in slots_in(text)} for text in (self.original.stem, self.original.fact)
        )
        return told - before <= explained and explained.isdisjoint(before - told)
