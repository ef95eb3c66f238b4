"""Wording a template, and making one by picking columns or properties."""

import json
import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms

from config.errors import InputError
from questions.authoring.slot_names import SlotNames, groups_of
from questions.generation import Generator, Plan, Template
from questions.generation.source.literals import Sort
from questions.generation.template import (
    EXCEPT,
    LEAST,
    LONGEST_SENTENCE,
    MATCH,
    MOST,
    Path,
    Slot,
    as_text,
    slot_of,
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
SAME = "same"
ITSELF = Slot(())


def _sentence(label: str, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 2, "dir": "auto"})
    return forms.CharField(label=label, max_length=LONGEST_SENTENCE, widget=widget, **options)


def template_from(text: str) -> Template:
    try:
        return Template.from_json(json.loads(text))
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
        self.generator, self.base, self.names = generator, base, SlotNames(generator, base.about)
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
        return self.names.of(self.base.answer.path)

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
        base, given = self.base, self.cleaned_data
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
            {self.names.of(slot.path) for slot in slots_in(text)} for text in (self.base.stem, self.base.fact)
        )
        return told - before <= explained and explained.isdisjoint(before - told)


class PickingForm(forms.Form):
    """Whatever is not picked, or cannot be with the other picks, takes its first choice: there is always a plan."""

    about = forms.ChoiceField(label="About")
    kind = forms.ChoiceField(label="Kind of question")
    answer = forms.ChoiceField(label="The options are")
    told = forms.MultipleChoiceField(label="The question tells", widget=forms.CheckboxSelectMultiple)
    by = forms.ChoiceField(label="Compare by")
    where = forms.ChoiceField(label="Only where")
    value = forms.CharField(label="is", max_length=200)

    def __init__(self, given: Any, generator: Generator) -> None:
        super().__init__(auto_id="pick-%s", use_required_attribute=False)
        self.generator, self.given = generator, given
        groups = {about: label for about, (label, choices) in groups_of(generator).items() if len(choices) > 1}
        if not groups:
            raise InputError("This source has no columns or properties to pick from.")
        self.about_ = self._pick("about", groups)
        self.names = SlotNames(generator, self.about_)
        choices = self.names.choices
        labels = {choice.path: self.names.of(slot_of(choice.path).path) for choice in choices}
        facts = {path: label for path, label in labels.items() if path != "."}
        ordered = {choice.path: labels[choice.path] for choice in choices if choice.is_ordered}
        shared = {c.path: labels[c.path] for c in choices if c.is_a_category and len(slot_of(c.path).path) == 1}
        kinds = {MATCH: "Ask for a fact or a name"}
        if "." in labels:
            kinds |= {EXCEPT: "The odd one out: which is NOT…?"} | (
                {SAME: "Which has the same … as…?"} if shared else {}
            )
            kinds |= {MOST: "The highest or latest", LEAST: "The lowest or earliest"} if ordered else {}
        self.kind_ = self._pick("kind", kinds)
        self.picked = self._pick("by", shared if self.kind_ == SAME else ordered if self.kind_ in (MOST, LEAST) else {})
        answer = self._pick("answer", labels if self.kind_ == MATCH else {}) or "."
        self._tell({path: label for path, label in labels.items() if path != answer and not self.picked})
        self.initial |= {"answer": answer, "value": given.get("value", "").strip()[:200]}
        if where := self._pick("where", {"": "(no limit)"} | facts):
            example = next(choice.example for choice in choices if choice.path == where)
            self.fields["value"].widget.attrs["placeholder"] = f"such as {example}"
        else:
            del self.fields["value"]

    def template(self) -> Template:
        """In the built-in rules' words. Where they have none, its sentence is only a start for the author's own."""
        plan, new_id = self._plan(), secrets.token_hex(5)
        with suppress(InputError):
            suggested = self.generator.suggested(plan._replace(where=()))
            return replace(suggested, where=plan.where, id=new_id)
        told = [f"{as_text(self.names.of(slot.path))}: {{{slot}}}." for slot in plan.told]
        told += [f"{as_text(self.names.of(path))}: yes." for path, _ in plan.tells]
        asked = {
            MATCH: f"{as_text(self.names.of(plan.answer.path))}?",
            EXCEPT: "Which of these does NOT fit?",
            MOST: f"Which of these comes highest by {as_text(self.names.of(plan.by))}?",
            LEAST: f"Which of these comes lowest by {as_text(self.names.of(plan.by))}?",
        }
        return replace(Template.of(plan, " ".join([*told, asked[plan.form]]), ""), id=new_id)

    def _plan(self) -> Plan:
        picks, path = self.initial, slot_of(self.picked or ".").path
        where = ((slot_of(picks["where"]).path, (picks["value"],)),) if picks["where"] and picks["value"] else ()
        if self.kind_ == SAME:
            return Plan(self.about_, Slot((*path, f"^{path[0]}")), (ITSELF,), where=where)
        if self.kind_ in (MOST, LEAST):
            return Plan(self.about_, ITSELF, form=self.kind_, by=path, where=where)
        paths = [slot_of(told).path for told in picks["told"]]
        tells = tuple((path, ("true",)) for path in paths if self._sort(path) is Sort.BOOLEAN)
        told = tuple(self._slot(path) for path in paths if path not in dict(tells))
        return Plan(self.about_, self._slot(slot_of(picks["answer"]).path), told, self.kind_, where=where, tells=tells)

    def _slot(self, path: Path) -> Slot:
        return Slot(path, ("year",) * (self._sort(path) is Sort.DATE))

    def _sort(self, path: Path) -> Sort | None:
        properties = self.generator.material.properties
        predicate = properties.property_named(path[-1]) if path else None
        return None if predicate is None else properties.sort(predicate)

    def _pick(self, name: str, choices: dict[str, str]) -> str:
        """A field with nothing to choose between is left out."""
        self.initial[name] = self.given.get(name) if self.given.get(name) in choices else next(iter(choices), "")
        self._offer(name, choices, is_shown=len(choices) > (name != "by"))
        return self.initial[name]

    def _tell(self, choices: dict[str, str]) -> None:
        self.initial["told"] = [path for path in choices if path in self.given.getlist("told")] or list(choices)[:1]
        self._offer("told", choices, is_shown=bool(choices))

    def _offer(self, name: str, choices: dict[str, str], is_shown: bool) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())
        if not is_shown:
            del self.fields[name]
