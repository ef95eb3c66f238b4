"""What makes a test monotonous: many questions of one concept or template, and the same options again and again."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from questions.models import Level, Question


class Kind(NamedTuple):
    concept: int | None
    template: Hashable
    level: str


def template_of(concept: int | None, template_id: Any, conditions: Any) -> Hashable:
    """Questions generated before there were templates go by their properties, and typed ones by their concept."""
    if template_id is not None:
        return str(template_id)
    if conditions:
        return tuple(sorted(condition.get("property") or "" for condition in conditions))
    return concept


def kind_of(question: Question) -> Kind:
    source = question.version.source or {}
    template = template_of(question.concept_id, source.get("template", {}).get("id"), source.get("conditions"))
    return Kind(question.concept_id, template, question.version.item.level)


def options_of(question: Question) -> frozenset[str]:
    return frozenset(text.casefold() for text in question.version.texts)


class Tally:
    """What a test holds so far."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._concepts: Counter[int | None] = Counter()
        self._templates: Counter[Hashable] = Counter()
        self._levels: Counter[str] = Counter()
        self._options: Counter[str] = Counter()
        for question in questions:
            self.add(question)

    def add(self, question: Question) -> None:
        kind = kind_of(question)
        self._concepts[kind.concept] += 1
        self._templates[kind.template] += 1
        self._levels[kind.level] += 1
        self._options.update(options_of(question))

    def like(self, kind: Kind) -> int:
        return self._concepts[kind.concept] + self._templates[kind.template] + self._levels[kind.level]

    def repeated_options(self, question: Question) -> float:
        """How often each of its options is in the test, on average."""
        options = options_of(question)
        return sum(self._options[option] for option in options) / len(options)


def in_order(questions: Sequence[Question], places: Sequence[Question | None] = ()) -> list[Question]:
    """From the low level to the high, and within a level easy ones first, but with like questions kept apart.

    They are to fill the empty `places` between those that stay in a test, and then to follow them.
    """
    looks = {each: (kind_of(each).template, options_of(each)) for each in (*questions, *filter(None, places))}

    def likeness(one: Question, other: Question | None) -> int:
        if other is None:
            return 0
        (template, options), (other_template, other_options) = looks[one], looks[other]
        return (template == other_template) + 2 * (2 * len(options & other_options) > len(options))

    waiting = sorted(questions, key=lambda question: question.version.item.difficulty)
    levels = [[question for question in waiting if question.version.item.level == level] for level in Level.values]
    filled, ordered = [None, *places, *[None] * (len(questions) + 1)], []
    for place in range(1, len(filled) - 1):
        level = next(filter(None, levels), None)
        if level and filled[place] is None:
            # Whatever most of the rest are like goes first, or they would end up in one run.
            shares = Counter(look for question in level for look in looks[question])
            costs = [
                (
                    likeness(question, filled[place - 1]) + likeness(question, filled[place + 1]),
                    -sum(2 * shares[look] >= len(level) for look in looks[question] if shares[look] > 1),
                )
                for question in level
            ]
            ordered.append(chosen := level.pop(costs.index(min(costs))))
            filled[place] = chosen
    return ordered
