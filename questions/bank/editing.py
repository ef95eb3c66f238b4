"""An edit makes a new version. A cosmetic one keeps the statistics, ratings and prediction; any other starts afresh."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Membership
from config.errors import ConflictError, InputError
from questions.bank import api as bank
from questions.bank.proofreading import index_text
from questions.generated import generator_of
from questions.models import Item, Question, Version
from questions.signals import announce, question_edited


@dataclass(frozen=True)
class Content:
    stem: str
    options: Sequence[str]
    answer: int
    explanation: str = ""
    is_markdown: bool = False

    @classmethod
    def of(cls, version: Version) -> "Content":
        return cls(version.stem, version.texts, version.answer, version.explanation, version.is_markdown)

    def as_version(self) -> Version:
        """Not saved. Without a key, as while it is being typed, `answer` is -1."""
        return Version(
            stem=self.stem,
            options=bank.numbered_options(self.options),
            key=self.answer + 1,
            explanation=self.explanation,
            is_markdown=self.is_markdown,
        )

    def check(self) -> None:
        if not self.stem.strip():
            raise InputError("A question needs a stem.")
        if len(self.options) < 2:
            raise InputError("A question needs at least two options.")
        if not 0 <= self.answer < len(self.options):
            raise InputError("Mark one of the options that you have written as the key.")
        if len(set(self.options)) < len(self.options):
            raise InputError("Two options are the same.")


def write(author: Membership, content: Content) -> Question:
    """A typed question, as a draft."""
    content.check()
    version = content.as_version()
    version.editor, version.is_frozen = author, True
    draft = bank.Draft(Question(course=author.course, creator=author), bank.new_item(version), version)
    bank.save_drafts(author.course, [draft])
    return draft.question


@transaction.atomic
def edit(editor: Membership, question: Question, content: Content, *, based_on: int, cosmetic: bool) -> Version:
    """`based_on` is the number of the version that the editor was looking at."""
    content.check()
    old = _locked(question)
    if content == Content.of(old):
        return old
    check_unchanged(old, based_on)
    new = copy(old)
    new.stem, new.explanation, new.is_markdown = content.stem, content.explanation, content.is_markdown
    new.options = _identify(content.options, old.options)
    new.key = new.options[content.answer]["id"]
    if cosmetic and (new.key, set(new.option_ids)) != (old.key, set(old.option_ids)):
        raise InputError("Changing the key, or adding or removing an option, is more than a cosmetic edit.")
    if old.scores and (new.texts, new.answer) != (old.texts, old.answer):
        new.scores_are_stale = True
    return supersede(editor, old, new, old.item if cosmetic else bank.new_item(new))


def restore(editor: Membership, past: Version, *, based_on: int) -> Version:
    """Bring back an earlier version, with its statistics and ratings. The history only ever grows."""
    old = Version.objects.get(current_of=past.question_id)
    check_unchanged(old, based_on)
    if old.pk == past.pk:
        return old
    objections = _objections(past) if past.source != old.source else []
    with transaction.atomic():
        if objections:
            Question.objects.filter(pk=past.question_id).update(objections="\n".join(objections))
        return supersede(editor, old, copy(past), past.item)


@transaction.atomic
def supersede(editor: Membership, old: Version, new: Version, item: Item) -> Version:
    """Save a changed copy of a version as its question's next."""
    check_unchanged(_locked(old.question), old.number)
    if item.pk is None:
        item.question_id = old.question_id
        item.save()
    new.pk, new._state.adding, new.item = None, True, item
    new.number, new.editor, new.created_at, new.is_frozen = old.number + 1, editor, timezone.now(), True
    index_text(new)
    new.save()
    Version.objects.filter(pk=old.pk).update(is_frozen=True)
    Question.objects.filter(pk=old.question_id).update(current=new)
    if new.key != old.key:
        audit(editor, f"Changed the key of question {old.question_id}")
    announce(question_edited, version=new)
    return new


def check_unchanged(current: Version, based_on: int) -> None:
    if current.number != based_on:
        raise ConflictError(f"{current.editor or 'Someone'} changed this question while you were looking at it.")


def _objections(version: Version) -> list[str]:
    """Only current versions are checked when an ontology changes, so an earlier one may have become wrong unnoticed."""
    if not version.ontology_version:
        return []
    newest = version.ontology_version.ontology.latest_version()
    return generator_of(newest).objections(version.source, version.source_answer)


def _locked(question: Question) -> Version:
    """Its current version, which stays so until the transaction ends."""
    return Question.objects.select_for_update().get(pk=question.pk).version


def _identify(texts: Sequence[str], old: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An option keeps its id and feedback if its text is the same, wherever it has moved.

    Reworded ones take the rest in order.
    """
    kept = {option["text"]: option for option in old if option["text"] in texts}
    spare = [option for option in old if option not in kept.values()]
    fresh = ({"id": number} for number in count(max(option["id"] for option in old) + 1))
    return [(kept.pop(text, None) or (spare.pop(0) if spare else next(fresh))) | {"text": text} for text in texts]
