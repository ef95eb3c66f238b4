"""A template's sentences as an author reads and types them: each slot is a column's name, and never a path."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import NamedTuple

from config.errors import InputError
from questions.generation import Generator, Template
from questions.generation.material import Material
from questions.generation.review.offers import Choice
from questions.generation.template import Path, Slot, as_text, parts_of, short_name, slot_of, slots_in
from questions.generation.template_list import PROPOSED
from questions.generation.words import english
from questions.generation.words.spelling import capitalised

CLASS_STEPS = {"type": "Class", "broader": "Broader term"}

_TYPED_SLOT = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_ENDS_IN_AN_ARTICLE = re.compile(r"\b(an?|the) $", re.IGNORECASE)


class Part(NamedTuple):
    text: str
    is_a_slot: bool
    article: str = ""  # which the slot brings with it


class Group(NamedTuple):
    """A class or a sheet."""

    label: str
    choices: list[Choice]  # what can be told of its members


@lru_cache(maxsize=2)
def groups_of(generator: Generator) -> dict[str, Group]:
    """By short name. Whatever a proposed template tells or asks, such as a thing's class, can be picked too."""
    material = generator.material
    groups = {
        about: Group(_row_label(material, about, label) or _class_label(material, about), list(choices))
        for (about, label), choices in generator.choices().items()
    }
    for template in (one.template for one in generator.templates if one.origin == PROPOSED):
        choices = groups.setdefault(template.about, Group(_class_label(material, template.about), [])).choices
        paths = (str(Slot(slot.path)) for slot in (template.answer, *template.plan.told) if len(slot.path) < 2)
        known = {choice.path for choice in choices}
        choices += [Choice(path, "", "") for path in paths if path not in known and "#" not in path]
        choices.sort(key=lambda choice: choice.path != ".")
    return groups


def _row_label(material: Material, about: str, noun: str) -> str:
    """A sheet that has no noun for its rows is called after its file, so the naming column's heading says more."""
    sheets = material.properties.sheets
    cls = material.properties.class_named(about) if about else next(iter(sheets)) if len(sheets) == 1 else None
    if cls is None or cls not in sheets:
        return ""
    return noun if sheets[cls].has_noun else capitalised(" and ".join(sheets[cls].headings)) or noun


def _class_label(material: Material, about: str) -> str:
    with suppress(InputError):
        if about and (cls := material.properties.class_named(about)) is not None:
            return capitalised(material.captions.given(cls) or about)
    return "Term" if material.has_a_taxonomy else "Thing"


class SlotNames:
    """For the templates about one class or sheet. No two paths get one name."""

    def __init__(self, generator: Generator, about: str) -> None:
        self.material = generator.material
        groups = groups_of(generator)
        only_sheet = next(iter(groups.values())) if len(groups) == 1 and self.material.properties.sheets else None
        self.member, self.choices = groups.get(about) or only_sheet or (_class_label(self.material, about), [])
        self._names: dict[Path, str] = {}
        for path in self._offered:
            self.of(path)

    def of(self, path: Path) -> str:
        if (path := self._plain(path)) not in self._names:
            label = self._label(path).replace("{", "(").replace("}", ")")
            taken = {name.casefold() for name in self._names.values()}
            names = (label if number == 1 else f"{label} {number}" for number in range(1, len(taken) + 2))
            self._names[path] = next(name for name in names if name.casefold() not in taken)
        return self._names[path]

    def parts(self, sentence: str) -> list[Part]:
        found = (Part(p, False) if isinstance(p, str) else self._part(p) for p in parts_of(sentence))
        return [part for part in found if part.text]

    def typed(self, sentence: str) -> str:
        """ "What is the antidote to {Drug}?"."""
        return "".join(f"{{{text}}}" if is_a_slot else as_text(text) for text, is_a_slot, _ in self.parts(sentence))

    def known_to(self, template: Template) -> dict[str, Slot]:
        """By name, all that a template's sentences may have in braces. Those that they have keep their styles."""
        own = [Slot(template.answer.path), *slots_in(template.fact), *slots_in(template.stem)]
        return {self.of(slot.path): slot for slot in [*map(Slot, self._offered), *own]}

    def stored(self, typed: str, known: Mapping[str, Slot]) -> str:
        """The reverse of `typed`."""

        def slot(found: re.Match[str]) -> str:
            if found[1] is None:
                return found[0]
            path, filters = known[self._name_like(found[1], known)]
            if _ENDS_IN_AN_ARTICLE.search(typed, 0, found.start()):
                filters = tuple(name for name in filters if name not in ("a", "the"))
            if typed[: found.start()].endswith(("“", '"', "«", "„", "‘")):
                filters = tuple("bare" if name == "quoted" else name for name in filters)
            return f"{{{Slot(path, filters)}}}"

        return _TYPED_SLOT.sub(slot, typed)

    @cached_property
    def _offered(self) -> list[Path]:
        return [slot_of(choice.path).path for choice in self.choices]

    def _part(self, slot: Slot) -> Part:
        name = self.of(slot.path)
        return Part(name, True, english.article(name) if "a" in slot.filters else "the" * ("the" in slot.filters))

    def _name_like(self, typed: str, names: Iterable[str]) -> str:
        """Case, spacing and punctuation are forgiven, and a column's whole heading will do."""
        if (typed := " ".join(typed.split())) in names:
            return typed
        spellings = {short_name(name): name for name in names}
        if name := spellings.get(short_name(typed)):
            return name
        if (name := self._names.get(self._plain((short_name(typed),)), "")) in names:
            return name
        hint = "".join(f" Did you mean “{close}”?" for close in get_close_matches(typed, list(names), 1))
        raise InputError(f"There is nothing called “{typed}” to put in braces.{hint}")

    def _plain(self, path: Path) -> Path:
        """One spelling for each path. A template from a file may use headings, the naming column's too."""
        properties, steps = self.material.properties, []
        for step in path:
            backwards, name, copy = _split(step)
            if (predicate := self._property(name)) is not None:
                steps.append(f"{backwards}{properties.short_name(predicate)}{copy}")
            elif not properties.names_the_rows(name):
                steps.append(step)
        return tuple(steps)

    def _label(self, path: Path) -> str:
        if not path:
            return self.member
        if len(path) == 2 and path[1] == f"^{path[0]}":
            return f"Another with the same {self._step_label(path[0]).lower()}"
        return " › ".join(map(self._step_label, path))

    def _step_label(self, step: str) -> str:
        backwards, name, copy = _split(step)
        predicate = None if name in CLASS_STEPS and not self.material.properties.sheets else self._property(name)
        label = CLASS_STEPS.get(name, name) if predicate is None else capitalised(self.material.label(predicate))
        return label + " (backwards)" * bool(backwards) + copy.replace("#", " ")

    def _property(self, name: str) -> int | None:
        with suppress(InputError):
            return self.material.properties.property_named(name)
        return None


def _split(step: str) -> tuple[str, str, str]:
    """Its "^", its name and its "#2"."""
    name = re.sub(r"#\d+$", "", bare := step.removeprefix("^"))
    return step.removesuffix(bare), name, bare.removeprefix(name)
