"""Tags and concepts, for one question or for very many."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Course, Membership
from config.errors import InputError
from config.phrases import some_of
from jobs.batching import USUAL_SIZE, batches, taking_turns
from questions.bank import changes
from questions.bank.changes import Part
from questions.formats.quiz import LONGEST_NAME, LONGEST_TAG, MOST_TAGS
from questions.models import Concept, Question, Tag
from questions.signals import announce, items_changed

Tagging = Question.tags.through


def ids_of(questions: QuerySet[Question]) -> list[int]:
    return list(questions.order_by("pk").values_list("pk", flat=True))


def tag_names(text: str) -> list[str]:
    """Tags as they are typed, with commas between them."""
    return list({name.casefold(): name for part in text.split(",") if (name := " ".join(part.split()))}.values())


def checked_tags(names: Sequence[str]) -> Sequence[str]:
    if len(names) > MOST_TAGS or any(len(name) > LONGEST_TAG for name in names):
        raise InputError(f"Give at most {MOST_TAGS} tags at once, each of at most {LONGEST_TAG} characters.")
    return names


def checked_concept(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise InputError(f"A concept’s name has at most {LONGEST_NAME} characters.")
    return name


def tags_by_question(question_ids: list[int]) -> dict[int, list[str]]:
    tags = defaultdict(list)
    taggings = Tagging.objects.filter(question__in=question_ids).order_by("tag__name")
    for question, name in taggings.values_list("question", "tag__name"):
        tags[question].append(name)
    return tags


def add_tags(course: Course, questions: QuerySet[Question], names: Sequence[str], by: Membership | None = None) -> int:
    ids = ids_of(questions) if checked_tags(names) else []
    tags = set(tags_named(course, names).values()) if ids else set()
    for batch in batches(ids, USUAL_SIZE // max(1, len(tags))):
        taggings = [Tagging(question_id=pk, tag_id=tag.pk) for pk in batch for tag in tags]
        with taking_turns():
            changes.note(batch, Part.TAGS, f"tagged {{}} “{some_of(names)}”", by)
            Tagging.objects.bulk_create(taggings, ignore_conflicts=True)
    return len(ids)


def remove_tags(
    course: Course, questions: QuerySet[Question], names: Sequence[str], by: Membership | None = None
) -> int:
    """A tag that nothing bears any more goes too."""
    unwanted = {name.casefold() for name in names}
    tags = [tag.pk for tag in course.tags.all() if tag.name.casefold() in unwanted]
    ids = ids_of(questions.filter(Exists(Tagging.objects.filter(tag__in=tags, question=OuterRef("pk")))))
    for batch in batches(ids):
        with taking_turns():
            changes.note(batch, Part.TAGS, f"untagged {{}} “{some_of(names)}”", by)
            Tagging.objects.filter(question__in=batch, tag__in=tags).delete()
    with transaction.atomic():
        course.tags.filter(pk__in=tags, questions=None).delete()
    return len(ids)


def set_concept(course: Course, questions: QuerySet[Question], name: str, by: Membership | None = None) -> int:
    """An empty name takes the concept away."""
    ids = ids_of(questions)
    concept = concepts_named(course, [checked_concept(name)]).get(name) if ids else None
    what = f"put {{}} in the concept “{concept}”" if concept else "took away the concept of {}"
    for batch in batches(ids):
        with taking_turns():
            changes.note(batch, Part.CONCEPT, what, by)
            Question.objects.filter(pk__in=batch).update(concept=concept)
            items = Question.objects.filter(pk__in=batch).values_list("current__item", flat=True)
            announce(items_changed, item_ids=list(items))
    return len(ids)


def concepts_named(course: Course, names: Iterable[str]) -> dict[str, Concept]:
    wanted = {name: name.strip()[:LONGEST_NAME] for name in names if name.strip()}
    Concept.objects.bulk_create(
        [Concept(course=course, name=name) for name in set(wanted.values())], ignore_conflicts=True
    )
    concepts = {concept.name: concept for concept in course.concepts.filter(name__in=wanted.values())}
    return {name: concepts[stored] for name, stored in wanted.items()}


def tags_named(course: Course, names: Iterable[str]) -> dict[str, Tag]:
    """Letter case does not make a new tag."""
    known = {tag.name.casefold(): tag for tag in course.tags.all()}
    named = {}
    for name in names:
        if name.casefold() not in known:
            known[name.casefold()] = course.tags.get_or_create(name=name)[0]
        named[name] = known[name.casefold()]
    return named
