"""Swapping a generated question's distractor for another that its source rules out."""

from copy import copy
from typing import NamedTuple

from accounts.models import Membership
from config.errors import InputError
from questions.bank import api as bank
from questions.bank import editing
from questions.bank.authorship import Authorship, as_written_in
from questions.generated import generator_of
from questions.generation import Question as Generated
from questions.models import Item, Question, Version


class Suggestion(NamedTuple):
    position: int
    # Where the source has overturned several distractors, all of them go at once.
    replaces: list[str]
    texts: list[str]
    # The question as it would be, and its new prediction. Neither is saved.
    version: Version
    item: Item
    # Against the present options' own prediction, since answers say nothing about the new ones.
    change: float

    @property
    def text(self) -> str:
        return " and ".join(self.texts)


def suggestions(version: Version) -> list[Suggestion]:
    """None for a typed question, nor once the options have been edited by hand."""
    if not version.ontology_version or version.scores_are_stale:
        return []
    # The newest version of the source, so that nothing is offered which it has since made right.
    origin, source = version.ontology_version.ontology.latest_version(), version.source
    authorship = Authorship.of(version, generator_of(version.ontology_version).reword(source, version.source_answer))
    offered = generator_of(origin).alternatives(source, version.source_answer, version.audience)
    found: dict[frozenset[str], Suggestion] = {}
    now = bank.new_item(version).predicted
    for position, questions in offered.items():
        for question in questions:
            places = [place for place, old in enumerate(source["options"]) if question.source["options"][place] != old]
            new = _swapped(authorship, question, places)
            new.ontology_version, item = origin, bank.new_item(new)
            replaces, texts = ([all_of[place] for place in places] for all_of in (version.texts, question.options))
            suggestion = Suggestion(position, replaces, texts, new, item, item.predicted - now)
            found.setdefault(frozenset(question.options), suggestion)
    return list(found.values())


def swap(editor: Membership, question: Question, position: int, text: str, *, based_on: int) -> Version:
    """The source, the scores and the prediction all describe the new options."""
    editing.check_unchanged(question.version, based_on)
    for suggestion in suggestions(question.version):
        if (suggestion.position, suggestion.text) == (position, text):
            return editing.supersede(editor, question.version, suggestion.version, suggestion.item)
    raise InputError("That distractor is no longer on offer.")


def _swapped(authorship: Authorship, question: Generated, places: list[int]) -> Version:
    """What an author wrote is theirs to change. The rest takes on any name that the source has corrected."""
    old, words, generated = authorship.version, authorship.words, authorship.generated
    new = copy(old)
    new.options = [dict(option) for option in old.options]
    for place, text in enumerate(question.options):
        if place in places:
            fixed = {name: value for name, value in old.options[place].items() if name == "fixed"}
            new.options[place] = {"id": max(new.option_ids) + 1, "text": as_written_in(old, text), **fixed}
        elif generated and words.options[place] == generated.options[place]:
            new.options[place]["text"] = as_written_in(old, text)
    if generated and words.stem == generated.stem != question.stem:
        new.stem = as_written_in(old, question.stem)
    if not authorship.is_own(words.explanation):
        new.explanation = as_written_in(old, question.explanation)
    new.source, new.scores = question.source, question.scores
    new.rank, new.level, new.valid = question.rank, question.level, question.valid
    new.clues = question.clues
    return new
