"""Saving a question with its concept and tags. The editor's page and the API both do it here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from accounts.models import Membership
from questions.bank import changes, editing, labelling
from questions.bank.changes import Part
from questions.bank.content import Content
from questions.models import Question, Version


@dataclass(frozen=True)
class Labels:
    """None leaves one as it is."""

    concept: str | None = None
    tags: Sequence[str] | None = None
    # If it is known which tags the author was shown, only their own changes are made, and others' stand.
    tags_shown: Sequence[str] | None = None


class Created(NamedTuple):
    question: Question
    is_new: bool


@transaction.atomic
def create(author: Membership, content: Content, labels: Labels) -> Created:
    """Saving the same question again, as after a lost reply, gives the first one."""
    content.check()
    changes.lock(author.course_id)
    twin = _twin(author, content, labels)
    question = twin or editing.write(author, content)
    _label(author, question, Labels(labels.concept or None, labels.tags, ()))
    return Created(question, not twin)


@transaction.atomic
def update(
    author: Membership,
    question: Question,
    content: Content | None,
    labels: Labels,
    *,
    based_on: int,
    as_of: int | None,
    cosmetic: bool,
) -> Version:
    """Only what it would replace can make it stale. Without `content`, the text stays as it is."""
    if content:
        content.check()
    changes.lock(author.course_id)
    question = Question.objects.get(pk=question.pk)
    replaced = _replaced_labels(question, labels)
    if as_of is None:
        for part in replaced:
            changes.check_unseen(author, [question.pk], part)
    else:
        is_edit = content and editing.revised(question.version, content, cosmetic=cosmetic)
        changes.check(author, as_of, [question.pk], [*replaced, Part.TEXT] if is_edit else replaced)
    version = question.version
    if content:
        version = editing.edit(author, question, content, based_on=based_on, cosmetic=cosmetic)
    _label(author, question, labels)
    return version


def _twin(author: Membership, content: Content, labels: Labels) -> Question | None:
    own = author.course.questions.filter(creator=author, current__stem=content.stem)
    for question in own.exclude(status=Question.Status.REJECTED).select_related("current", "concept"):
        has_concept = not labels.concept or labels.concept == str(question.concept or "")
        if has_concept and Content.of(question.version) == Content.of(content.as_version()):
            return question
    return None


def _replaced_labels(question: Question, labels: Labels) -> list[str]:
    parts: list[str] = []
    if labels.concept not in (None, str(question.concept or "")):
        parts.append(Part.CONCEPT)
    if labels.tags is not None and labels.tags_shown is None and set(labels.tags) != set(_tags(question)):
        parts.append(Part.TAGS)
    return parts


def _label(author: Membership, question: Question, labels: Labels) -> None:
    course, this = author.course, Question.objects.filter(pk=question.pk)
    if labels.concept is not None and labels.concept != str(question.concept or ""):
        labelling.set_concept(course, this, labels.concept, author)
    if labels.tags is not None:
        shown = _tags(question) if labels.tags_shown is None else labels.tags_shown
        labelling.remove_tags(course, this, [name for name in shown if name not in labels.tags], author)
        labelling.add_tags(course, this, [name for name in labels.tags if name not in shown], author)


def _tags(question: Question) -> list[str]:
    return [tag.name for tag in question.tags.all()]
