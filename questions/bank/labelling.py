"""Tags and concepts, for one question or for very many."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Course
from config.errors import InputError
from jobs.batching import batches, taking_turns
from questions.bank import api as bank
from questions.formats.quiz import LONGEST_TAG, MOST_TAGS
from questions.models import Question, Tag
from questions.signals import announce, items_changed

Tagging = Question.tags.through


def tag_names(text: str) -> list[str]:
    """Tags as they are typed, with commas between them."""
    names = list({name.casefold(): name for part in text.split(",") if (name := " ".join(part.split()))}.values())
    if len(names) > MOST_TAGS or any(len(name) > LONGEST_TAG for name in names):
        raise InputError(f"Give at most {MOST_TAGS} tags at once, each of at most {LONGEST_TAG} characters.")
    return names


def tags_by_question(question_ids: list[int]) -> dict[int, list[str]]:
    tags = defaultdict(list)
    taggings = Tagging.objects.filter(question__in=question_ids).order_by("tag__name")
    for question, name in taggings.values_list("question", "tag__name"):
        tags[question].append(name)
    return tags


def add_tags(course: Course, questions: QuerySet[Question], names: Iterable[str]) -> int:
    ids = bank.ids_of(questions)
    for tag in tags_named(course, names).values() if ids else ():
        for batch in batches(ids):
            taggings = [Tagging(question_id=pk, tag_id=tag.pk) for pk in batch]
            with taking_turns():
                Tagging.objects.bulk_create(taggings, ignore_conflicts=True)
    return len(ids)


def remove_tags(course: Course, questions: QuerySet[Question], names: Iterable[str]) -> int:
    """A tag that nothing bears any more goes too."""
    unwanted = {name.casefold() for name in names}
    tags = [tag.pk for tag in course.tags.all() if tag.name.casefold() in unwanted]
    ids = bank.ids_of(questions.filter(pk__in=Tagging.objects.filter(tag__in=tags).values("question")))
    for batch in batches(ids):
        with taking_turns():
            Tagging.objects.filter(question__in=batch, tag__in=tags).delete()
    with transaction.atomic():
        course.tags.filter(pk__in=tags, questions=None).delete()
    return len(ids)


def set_concept(course: Course, questions: QuerySet[Question], name: str) -> int:
    """An empty name takes the concept away."""
    ids = bank.ids_of(questions)
    concept = bank.concepts_named(course, [name]).get(name) if ids else None
    for batch in batches(ids):
        with taking_turns():
            Question.objects.filter(pk__in=batch).update(concept=concept)
            items = Question.objects.filter(pk__in=batch).values_list("current__item", flat=True)
            announce(items_changed, item_ids=list(items))
    return len(ids)


def tags_named(course: Course, names: Iterable[str]) -> dict[str, Tag]:
    """Letter case does not make a new tag."""
    known = {tag.name.casefold(): tag for tag in course.tags.all()}
    named = {}
    for name in names:
        if name.casefold() not in known:
            known[name.casefold()] = course.tags.get_or_create(name=name)[0]
        named[name] = known[name.casefold()]
    return named
