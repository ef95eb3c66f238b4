"""An edit makes a new version. A cosmetic one keeps the statistics, ratings and prediction; any other starts afresh."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Membership
from config.errors import InputError
from questions import bank
from questions.models import Question, Version
from questions.signals import question_edited


@dataclass(frozen=True)
class Content:
    stem: str
    options: Sequence[str]
    answer: int
    explanation: str = ""

    @classmethod
    def of(cls, version: Version) -> "Content":
        return cls(version.stem, version.texts, version.answer, version.explanation)


class EditConflictError(InputError):
    pass


@transaction.atomic
def edit(editor: Membership, question: Question, content: Content, *, based_on: int, cosmetic: bool) -> Version:
    """`based_on` is the number of the version that the editor was looking at."""
    question = Question.objects.select_for_update().get(pk=question.pk)
    old = question.version
    if content == Content.of(old):
        return old
    if old.number != based_on:
        raise EditConflictError(f"{old.editor or 'Someone'} changed this question while you were editing it.")
    new = _successor(old, editor, content)
    same_choice = (new.key, set(new.option_ids)) == (old.key, set(old.option_ids))
    if cosmetic and not same_choice:
        raise InputError("Changing the key, or adding or removing an option, is more than a cosmetic edit.")
    if not cosmetic:
        new.item = bank.new_item(new)
        new.item.question = question
        new.item.save()
    new.save()
    Version.objects.filter(pk=old.pk).update(is_frozen=True)
    question.current = new
    question.save(update_fields=["current"])
    if new.key != old.key:
        audit(editor, f"Changed the key of question {question.pk}")
    transaction.on_commit(partial(question_edited.send, Question, version=new))
    return new


def _successor(old: Version, editor: Membership, content: Content) -> Version:
    new = copy(old)
    new.pk, new._state.adding = None, True
    new.number, new.editor, new.created_at, new.is_frozen = old.number + 1, editor, timezone.now(), True
    new.stem, new.explanation = content.stem, content.explanation
    new.options = _identify(content.options, old.options)
    new.key = new.options[content.answer]["id"]
    if old.scores and (new.texts, new.answer) != (old.texts, old.answer):
        new.scores_are_stale = True
    return new


def _identify(texts: Sequence[str], old: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An option keeps its id if its text is the same, wherever it has moved. Reworded ones take the rest in order."""
    kept = {option["text"]: option["id"] for option in old if option["text"] in texts}
    spare = [option["id"] for option in old if option["id"] not in kept.values()]
    fresh = count(max(option["id"] for option in old) + 1)
    return [{"id": kept.pop(text, None) or (spare.pop(0) if spare else next(fresh)), "text": text} for text in texts]
