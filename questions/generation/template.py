"""A question template as data, and its file format. docs/templates.md describes both."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from config.errors import InputError

FILTERS = ("lower", "bare", "a", "the", "plural", "quoted", "year", "ordinal", "sentence")
MATCH, EXCEPT, MOST, LEAST = "match", "except", "most", "least"
LONGEST_SENTENCE = 1000
MOST_SLOTS = 24
MOST_STEPS = 4
MOST_TEMPLATES = 500

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_STEP = re.compile(r"\s*(\^?)\s*(<[^<>\s]+>|[^/|#<>^]+?)\s*(#\d{1,2})?\s*(?:/|$)")
_REPLY = re.compile(r'\{\s*"(?:templates|partial|overlaps|names|complete|topic)"\s*:')

Path = tuple[str, ...]  # the steps from a member; none for the member itself
Values = tuple[tuple[Path, tuple[str, ...]], ...]


class Slot(NamedTuple):
    path: Path
    filters: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "|".join(["/".join(self.path) or ".", *self.filters])


class Plan(NamedTuple):
    """What a template asks, whatever its words. Its slots keep only the filter that changes a fact: `year`."""

    about: str
    answer: Slot
    told: tuple[Slot, ...] = ()
    form: str = MATCH
    by: Path = ()
    where: Values = ()
    tells: Values = ()
    among: str = ""

    @property
    def id(self) -> str:
        return _digest([self.about, self.answer, sorted(self.told), self.form, self.by, self.where, self.tells])


@dataclass(frozen=True)
class Template:
    stem: str
    answer: Slot
    about: str = ""
    among: str = ""
    fact: str = ""
    form: str = MATCH
    by: Path = ()
    where: Values = ()
    tells: Values = ()
    id: str = ""
    is_on: bool = True
    weight: float = 1

    @classmethod
    def of(cls, plan: Plan, stem: str, fact: str) -> "Template":
        fields = plan._asdict()
        del fields["told"]
        return cls(stem=stem, fact=fact, id=plan.id, **fields)

    @classmethod
    def from_json(cls, given: Any) -> "Template":
        if not isinstance(given, Mapping):
            raise InputError("A template is an object with a “stem” and an “answer”.")
        texts = {name: _text(given, name) for name in ("stem", "answer", "about", "among", "fact", MOST, LEAST, "id")}
        forms = [form for form in (MOST, LEAST, EXCEPT) if given.get(form)]
        weight = given.get("weight", 1)
        if missing := [name for name in ("stem", "answer") if not texts[name]]:
            raise InputError(f"It has no “{missing[0]}”.")
        if len(forms) > 1:
            raise InputError(f"It cannot have both “{forms[0]}” and “{forms[1]}”.")
        if not isinstance(weight, int | float) or not 0.01 <= weight <= 100:
            raise InputError("“weight” is a number from 0.01 to 100.")
        if not all(isinstance(given.get(name, True), bool) for name in (EXCEPT, "on")):
            raise InputError("“except” and “on” are true or false.")
        template = cls(
            answer=slot_of(texts["answer"]),
            form=forms[0] if forms else MATCH,
            by=slot_of(texts[MOST] or texts[LEAST] or ".").path,
            where=_values(given, "where"),
            tells=_values(given, "tells"),
            is_on=given.get("on", True),
            weight=weight,
            **{name: texts[name] for name in ("stem", "about", "among", "fact")},
        )
        template._check()
        return replace(template, id=texts["id"] or _digest([template.plan.id, template.stem]))

    def as_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {
            "id": self.id,
            "about": self.about,
            "stem": self.stem,
            "answer": str(self.answer),
            "among": self.among,
            "fact": self.fact,
            "where": {str(Slot(path)): list(values) for path, values in self.where},
            "tells": {str(Slot(path)): values[0] for path, values in self.tells},
            self.form: str(Slot(self.by)) if self.by else self.form == EXCEPT,
        }
        return {name: value for name, value in found.items() if value}

    @cached_property
    def plan(self) -> Plan:
        told = tuple({slot.path: _as_a_fact(slot) for slot in slots_in(self.stem)}.values())
        where, tells = self.where, self.tells
        if not (told or tells or self.by):  # "Which of these is an opioid?" can only mean its `where`
            where, tells = (), where
        return Plan(self.about, _as_a_fact(self.answer), told, self.form, self.by, where, tells, self.among)

    @property
    def is_strict(self) -> bool:
        """In the rules' templates every condition must matter. An author's may tell more than it needs to."""
        return self.id == self.plan.id

    def _check(self) -> None:
        plan = self.plan
        slots_in(self.fact)
        if any(slot.path in (plan.answer.path, ("answer",)) for slot in plan.told):
            raise InputError("Its stem shows its own answer.")
        if not (plan.told or plan.tells or plan.by):
            raise InputError("Its stem tells nothing. Put what it tells in braces, as in “What is the capital of {.}?”")
        if len(plan.told) > MOST_SLOTS:
            raise InputError(f"Its stem has more than {MOST_SLOTS} slots, which is the limit.")
        if any(len(values) > 1 for _, values in plan.tells):
            raise InputError("A stem with no slot can tell only one value of a property.")
        if self.form in (MOST, LEAST) and not self.by:
            raise InputError(f"“{self.form}” must name a number or a date that the answer has.")


@dataclass(frozen=True)
class Selection:
    """What an author has said of what to ask. Properties go by their short names."""

    templates: Sequence[Template] = ()  # their own, and proposals that they have edited
    ticks: Mapping[str, bool] = field(default_factory=dict)  # by a template's id
    partial: Sequence[str] = ()  # properties whose lists are only examples
    complete: Sequence[str] = ()
    overlaps: Sequence[Sequence[str]] = ()  # groups of names that may be true of one thing
    topic: str = ""  # the path from a member to its questions' concept
    replaces: bool = False  # whether these templates are all, and none is proposed

    @classmethod
    def from_json(cls, given: Any) -> "Selection":
        if not isinstance(given, Mapping) or not isinstance(listed := given.get("templates", []), list):
            raise InputError("Templates come as an object, with a list called “templates”.")
        if len(listed) > MOST_TEMPLATES:
            raise InputError(f"There are more than {MOST_TEMPLATES} templates, which is the limit.")
        ticks = given.get("ticks", {})
        if not isinstance(ticks, Mapping) or not all(isinstance(tick, bool) for tick in ticks.values()):
            raise InputError("“ticks” gives true or false for each template's id.")
        templates = {template.id: template for template in _numbered(listed)}
        slot_of(topic := _text(given, "topic") or ".")
        partial, complete = (_texts(given.get(name, []), name) for name in ("partial", "complete"))
        if both := set(partial) & set(complete):
            raise InputError(f"“{min(both)}” cannot be both partial and complete.")
        if not isinstance(groups := given.get("overlaps", []), list):
            raise InputError("“overlaps” is a list of lists of names.")
        overlaps = tuple(_texts(group, "overlaps") for group in groups)
        return cls(list(templates.values()), dict(ticks), partial, complete, overlaps, topic.strip("."))

    @classmethod
    def from_file(cls, text: str) -> "Selection":
        """A file of templates, or a reply that has one among its chatter."""
        start = found.start() if (found := _REPLY.search(text)) else len(text) - len(text.lstrip())
        try:
            given = json.JSONDecoder().raw_decode(text, start)[0]
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg}).") from error
        except RecursionError as error:
            raise InputError("This is nested too deeply to be a file of templates.") from error
        selection = cls.from_json({"templates": given} if isinstance(given, list) else given)
        if not selection.templates:
            raise InputError("It has no templates.")
        return replace(selection, replaces=True)

    def as_json(self) -> dict[str, Any]:
        return {
            "templates": [one.as_json() | {"on": one.is_on, "weight": one.weight} for one in self.templates],
            "ticks": dict(self.ticks),
            "partial": list(self.partial),
            "complete": list(self.complete),
            "overlaps": list(map(list, self.overlaps)),
            "topic": self.topic,
        }


@lru_cache(maxsize=2000)
def parts_of(sentence: str) -> tuple[str | Slot, ...]:
    """Text and slots by turns, starting and ending with text. `{{` and `}}` are braces themselves."""
    parts: list[str | Slot] = []
    text, start = "", 0
    for found in _BRACES.finditer(sentence):
        text, start = text + sentence[start : found.start()], found.end()
        if found[1] is not None:
            parts += [text, slot_of(found[1])]
            text = ""
        elif len(found[0]) == 2:
            text += found[0][0]
        else:
            raise InputError(f"A “{found[0]}” has no partner. To show a brace, type it twice.")
    return (*parts, text + sentence[start:])


def slots_in(sentence: str) -> list[Slot]:
    return [part for part in parts_of(sentence) if isinstance(part, Slot)]


def slot_of(text: str) -> Slot:
    path, *filters = (part.strip() for part in text.split("|"))
    if unknown := [name for name in filters if name not in FILTERS]:
        raise InputError(f"In “{text}”, “{unknown[0]}” is not one of: {', '.join(FILTERS)}.")
    if path == ".":
        return Slot((), tuple(filters))
    path = path.removeprefix("./")
    steps = list(_STEP.finditer(path))
    if not steps or "".join(step[0] for step in steps) != path:
        raise InputError(f"“{text}” is not the name of a column or a property, nor “.” for the thing itself.")
    if len(steps) > MOST_STEPS:
        raise InputError(f"“{text}” has more than {MOST_STEPS} steps, which is the limit.")
    names = (step[1] + step[2] + (step[3] or "") for step in steps)
    return Slot(tuple(names), tuple(filters))


def short_name(name: str) -> str:
    """A heading or an identifier as a step: "Main adverse effect" is `main_adverse_effect`."""
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_") or "_"


def as_text(text: str) -> str:
    """A name that is to be built into a sentence, where its own braces must not be taken for a slot."""
    return text.replace("{", "{{").replace("}", "}}")


def _as_a_fact(slot: Slot) -> Slot:
    return Slot(slot.path, ("year",) * ("year" in slot.filters))


def _numbered(listed: list[Any]) -> Iterator[Template]:
    for number, given in enumerate(listed, 1):
        try:
            yield Template.from_json(given)
        except InputError as error:
            raise InputError(f"Template {number}: {error}") from error


def _text(given: Mapping[str, Any], name: str) -> str:
    text = given.get(name) or ""
    if not isinstance(text, str) or len(text) > LONGEST_SENTENCE or "\0" in text:
        raise InputError(f"“{name}” is a text of at most {LONGEST_SENTENCE:,} characters.")
    return " ".join(text.split())


def _texts(given: Any, name: str) -> tuple[str, ...]:
    listed = given if isinstance(given, list) else [given]
    if not all(isinstance(value, str | int | float) for value in listed):
        raise InputError(f"“{name}” takes names or values.")
    return tuple(json.dumps(value) if isinstance(value, bool) else str(value) for value in listed)


def _values(given: Mapping[str, Any], name: str) -> Values:
    if not isinstance(by_path := given.get(name) or {}, Mapping):
        raise InputError(f'“{name}” is an object, such as {{"continent": ["Africa"]}}.')
    return tuple((slot_of(path).path, _texts(values, name)) for path, values in by_path.items() if values != [])


def _digest(parts: Any) -> str:
    return sha256(json.dumps(parts).lower().encode()).hexdigest()[:10]
