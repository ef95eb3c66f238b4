"""An edit makes a new version. A cosmetic one keeps the statistics, ratings and prediction; any other starts afresh."""

from collections.abc import Sequence
from copy import copy
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Membership
from config.errors import ConflictError, InputError
from questions.bank import api as bank
from questions.bank import changes, history
from questions.bank.changes import Part
from questions.bank.content import Content
from questions.bank.proofreading import index_text
from questions.generated import generator_of
from questions.models import Item, Question, Version
from questions.signals import announce, question_edited

_BESIDE_THE_OPTIONS = ("stem", "explanation", "is_markdown")


def write(author: Membership, content: Content) -> Question:
    """A typed question, as a draft."""
    content.check()
    version = content.as_version(editor=author, is_frozen=True)
    draft = bank.Draft(Question(course=author.course, creator=author), bank.new_item(version), version)
    bank.save_drafts(author.course, [draft])
    return draft.question


@transaction.atomic
def edit(editor: Membership, question: Question, content: Content, *, based_on: int, cosmetic: bool) -> Version:
    """`based_on` is the number of the version that the editor was looking at."""
    content.check()
    old = _locked(question)
    if not (new := revised(old, content, cosmetic=cosmetic)):
        return old
    check_unchanged(old, based_on)
    if cosmetic and (new.key, set(new.option_ids)) != (old.key, set(old.option_ids)):
        raise InputError("Changing the key, or adding or removing an option, is more than a cosmetic edit.")
    has_same_options = (new.texts, new.answer) == (old.texts, old.answer)
    if not has_same_options:
        new.scores_are_stale, new.passed_on = bool(old.scores), ""
    # Feedback, and which options are shuffled, are no part of what is asked.
    asks_the_same = has_same_options and all(getattr(new, name) == getattr(old, name) for name in _BESIDE_THE_OPTIONS)
    return supersede(editor, old, new, old.item if cosmetic or asks_the_same else bank.new_item(new))


def revised(old: Version, content: Content, *, cosmetic: bool) -> Version | None:
    """The version as the edit would leave it, not saved; None if it would change nothing."""
    new = copy(old)
    for name in _BESIDE_THE_OPTIONS:
        setattr(new, name, getattr(content, name))
    new.options = _identify(content.options, old.options)
    new.key = new.options[content.answer]["id"]
    _fix_places(new, old, content.fixed)
    _give_feedback(new, old, content.feedback, cosmetic)
    return None if Content.of(new) == Content.of(old) else new


def restore(editor: Membership, past: Version, *, based_on: int) -> Version:
    """Bring back an earlier version, with its statistics and ratings. The history only ever grows."""
    old = Version.objects.get(current_of=past.question_id)
    check_unchanged(old, based_on)
    if old.pk == past.pk:
        return old
    objections = _objections(past) if past.source != old.source else []
    with transaction.atomic():
        if objections:
            bank.set_objections({past.question_id: "\n".join(objections)})
        return supersede(editor, old, copy(past), past.item)


@transaction.atomic
def supersede(editor: Membership | None, old: Version, new: Version, item: Item) -> Version:
    """Save a changed copy of a version as its question's next."""
    current = _locked(old.question)
    check_unchanged(current, old.number)
    before = {"number": current.number, "is_frozen": current.is_frozen}
    changes.note([old.question_id], Part.TEXT, _edited(old, new), editor, {old.question_id: before})
    if item.pk is None:
        item.question_id = old.question_id
        item.save()
    new.pk, new._state.adding, new.item = None, True, item
    new.number, new.editor, new.created_at, new.is_frozen = old.number + 1, editor, timezone.now(), True
    index_text(new)
    new.save()
    Version.objects.filter(pk=old.pk).update(is_frozen=True)
    Question.objects.filter(pk=old.question_id).update(current=new)
    if editor and new.key != old.key:
        audit(editor, f"Changed the key of question {old.question_id}")
    announce(question_edited, version=new)
    return new


def check_unchanged(current: Version, based_on: int) -> None:
    if current.number != based_on:
        seen = current.question.versions.filter(number=based_on).first()
        what = _edited(seen or current, current).format(f"question {current.question_id}")
        raise ConflictError(f"Meanwhile, {current.editor or 'someone'} {what}.")


def _edited(old: Version, new: Version) -> str:
    parts = ", ".join(part.lower() for part in history.changed_parts(old, new))
    return f"edited {{}} ({parts})" if parts else "edited {}"


def _objections(version: Version) -> list[str]:
    """Only current versions are checked when an ontology changes, so an earlier one may have become wrong unnoticed."""
    if not version.ontology_version:
        return []
    newest = version.ontology_version.ontology.latest_version()
    return generator_of(newest).objections(version.source, version.source_answer)


def _locked(question: Question) -> Version:
    """Its current version, which stays so until the transaction ends."""
    changes.lock(question.course_id or 0)
    return Version.objects.get(current_of=question.pk)


def _identify(texts: Sequence[str], old: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An option keeps its id and feedback if its text is the same, wherever it has moved.

    Reworded ones take the rest in order.
    """
    kept = {option["text"]: option for option in old if option["text"] in texts}
    spare = [option for option in old if option not in kept.values()]
    fresh = ({"id": number} for number in count(max(option["id"] for option in old) + 1))
    return [(kept.pop(text, None) or (spare.pop(0) if spare else next(fresh))) | {"text": text} for text in texts]


def _fix_places(new: Version, old: Version, fixed: Sequence[bool] | None) -> None:
    if fixed is None and old.has_own_order and all(old.fixed):
        fixed = [True] * len(new.options)
    for place, option in enumerate(new.options):
        if fixed:
            option["fixed"] = fixed[place]
        elif fixed is not None or (option["text"] not in old.texts and not option.get("fixed")):
            option.pop("fixed", None)


def _give_feedback(new: Version, old: Version, typed: Sequence[str] | None, cosmetic: bool) -> None:
    """Any option's feedback may speak of the key, so after a change of key only what is written anew stays."""
    has_new_key = new.key != old.key or (not cosmetic and new.texts[new.answer] != old.texts[old.answer])
    for place, option in enumerate(new.options):
        carried = option.pop("feedback", "")
        given = carried if typed is None else typed[place] if typed else ""
        # What stands unchanged in this place belongs to the option that stood here, which may have moved.
        if given == carried or (typed and given in old.feedback[place : place + 1]):
            is_outdated = has_new_key or (not cosmetic and option["text"] not in old.texts)
            given = "" if is_outdated else carried
        if given:
            option["feedback"] = given
