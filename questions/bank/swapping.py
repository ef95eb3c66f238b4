"""Swapping a generated question's distractor for another that the ontology rules out."""

from copy import copy
from typing import NamedTuple

from accounts.models import Membership
from config.errors import InputError
from questions.bank import api as bank
from questions.bank import editing
from questions.formats.text.escaping import escape
from questions.generated import generator_of
from questions.models import Item, Question, Version


class Suggestion(NamedTuple):
    position: int
    replaces: str
    text: str
    # The question as it would be, and its new prediction. Neither is saved.
    version: Version
    item: Item
    # Against the present options' own prediction, since answers say nothing about the new ones.
    change: float


def suggestions(version: Version) -> list[Suggestion]:
    """None for a typed question, nor once the options have been edited by hand."""
    if not version.ontology_version or version.scores_are_stale:
        return []
    # The newest version of the ontology, so that nothing is offered which it has since made right.
    origin = version.ontology_version.ontology.latest_version()
    generator = generator_of(origin)
    written = generator.reword(version.source, version.source_answer)
    markup = escape if version.is_markdown else str
    found, now = [], bank.new_item(version).predicted
    for position, questions in generator.alternatives(version.source, version.source_answer, version.audience).items():
        for question in questions:
            new, text = copy(version), question.options[position]
            new.options = list(version.options)
            new.options[position] = {"id": max(version.option_ids) + 1, "text": markup(text)}
            new.ontology_version, new.source, new.scores = origin, question.source, question.scores
            new.rank, new.level, new.valid = question.rank, question.level, question.valid
            # An explanation that the author wrote is theirs to change.
            if version.number == 1 or (written and version.explanation == markup(written.explanation)):
                new.explanation = markup(question.explanation)
            item = bank.new_item(new)
            found.append(Suggestion(position, version.texts[position], text, new, item, item.predicted - now))
    return found


def swap(editor: Membership, question: Question, position: int, text: str, *, based_on: int) -> Version:
    """The source, the scores and the prediction all describe the new options."""
    editing.check_unchanged(question.version, based_on)
    for suggestion in suggestions(question.version):
        if (suggestion.position, suggestion.text) == (position, text):
            return editing.supersede(editor, question.version, suggestion.version, suggestion.item)
    raise InputError("That distractor is no longer on offer.")
