"""Making a template by picking columns or properties."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from config.errors import InputError
from questions.authoring.slot_names import SlotNames, groups_of
from questions.generation import Generator, Plan, Template
from questions.generation.source.literals import Sort
from questions.generation.template import (
    EXCEPT,
    LEAST,
    MATCH,
    MOST,
    Path,
    Slot,
    as_text,
    slot_of,
)
from questions.generation.template_list import PROPOSED

SAME = "same"
ITSELF = Slot(())


def _usual_picks(generator: Generator) -> MultiValueDict:
    """To start from: those of the first proposal, which is sure to give questions."""
    proposed = (one.template for one in generator.templates if one.origin == PROPOSED and one.template.form == MATCH)
    if not (first := next(proposed, None)):
        return MultiValueDict()
    told = [str(Slot(slot.path)) for slot in first.plan.told]
    return MultiValueDict({"about": [first.about], "answer": [str(Slot(first.answer.path))], "told": told})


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
        self.generator, self.given = generator, given or _usual_picks(generator)
        given = self.given
        groups = {about: label for about, (label, choices) in groups_of(generator).items() if len(choices) > 1}
        if not groups:
            raise InputError("This source has no columns or properties to pick from.")
        self.chosen_about = self._pick("about", groups)
        self.names = SlotNames(generator, self.chosen_about)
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
        self.chosen_kind = self._pick("kind", kinds)
        self.chosen_by = self._pick(
            "by", shared if self.chosen_kind == SAME else ordered if self.chosen_kind in (MOST, LEAST) else {}
        )
        answer = self._pick("answer", labels if self.chosen_kind == MATCH else {}) or "."
        self._tell({path: label for path, label in labels.items() if path != answer and not self.chosen_by})
        self.initial.update(answer=answer, value=given.get("value", "").strip()[:200])
        if where := self._pick("where", {"": "(no limit)"} | facts):
            example = next(choice.example for choice in choices if choice.path == where)
            self.fields["value"].widget.attrs["placeholder"] = example and f"such as {example}"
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
        picks, path = self.initial, slot_of(self.chosen_by or ".").path
        where = ((slot_of(picks["where"]).path, (picks["value"],)),) if picks["where"] and picks["value"] else ()
        if self.chosen_kind == SAME:
            return Plan(self.chosen_about, Slot((*path, f"^{path[0]}")), (ITSELF,), where=where)
        if self.chosen_kind in (MOST, LEAST):
            return Plan(self.chosen_about, ITSELF, form=self.chosen_kind, by=path, where=where)
        paths = [slot_of(told).path for told in picks["told"]]
        tells = tuple((path, ("true",)) for path in paths if self._sort(path) is Sort.BOOLEAN)
        told = tuple(self._slot(path) for path in paths if path not in dict(tells))
        return Plan(
            self.chosen_about,
            self._slot(slot_of(picks["answer"]).path),
            told,
            self.chosen_kind,
            where=where,
            tells=tells,
        )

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
