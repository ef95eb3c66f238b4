"""A second opinion on drafts. Where it disagrees with the key it flags the question, and it never changes one."""

from random import Random

from django.db.models import QuerySet

from accounts.models import Course
from config.errors import InputError
from config.phrases import counted
from questions.assistant import parts
from questions.assistant.models import Consultation, Opinion, Part
from questions.assistant.tasks import opinions as task
from questions.assistant.tasks.replies import Reading
from questions.bank import changes
from questions.bank.guessing import set_assistant_ratings
from questions.formats.text.images import SCHEME
from questions.formats.text.richtext import to_text
from questions.models import Question, Version

SCHEMA = task.SCHEMA
MOST_AT_ONCE = 200


def begin(course: Course, questions: QuerySet[Question]) -> Consultation:
    """For the oldest drafts among these that have had no opinion. An assistant is sent no pictures."""
    waiting = questions.filter(status=Question.Status.DRAFT, current__item__opinion=None)
    wordy = waiting.exclude(current__stem__contains=SCHEME).exclude(current__options__icontains=SCHEME)
    versions = {one.pk: one.version for one in wordy.select_related("current").order_by("pk")[:MOST_AT_ONCE]}
    # An imported or typed question often has its key first.
    orders = {number: version.shuffled_option_ids(Random(number)) for number, version in versions.items()}
    asked = [one for number in versions if (one := _as_asked(versions[number], orders[number])).fits]
    if not asked:
        raise InputError("Every draft here has had a second opinion already, or has a picture, or is too long for one.")
    requests = [
        Part(request=text, asked={str(n): {"item": versions[n].item_id, "order": orders[n]} for n, _, _ in batch})
        for text, batch in task.requests(asked)
    ]
    return parts.begin(course, requests, kind=Consultation.Kind.OPINION, subject=counted(len(asked), "draft"))


def read(part: Part, reply: str) -> Reading:
    return task.read(reply, {number: len(asked["order"]) for number, asked in part.asked.items()}, part.found)


def keep(part: Part) -> None:
    """An opinion is of the question as it was sent, so one that has been deleted or changed in substance gets none."""
    entries = {part.asked[entry["key"]]["item"]: entry for entry in part.found["opinions"]}
    current = Version.objects.filter(current_of__course=part.consultation.course_id, item__in=entries)
    known = Opinion.objects.in_bulk(entries, field_name="item_id")
    opinions, flagged = [], []
    for version in current:
        entry, before = entries[version.item_id], known.get(version.item_id)
        order = part.asked[entry["key"]]["order"]
        right = None if entry["right"] is None else sorted(order[place] for place in entry["right"])
        if before and (before.right, before.difficulty, before.reason) == (right, entry["difficulty"], entry["reason"]):
            continue  # or a flag that was cleared would come back with each mended reply
        said = {"right": right, "difficulty": entry["difficulty"], "reason": entry["reason"], "model": part.model}
        opinions.append(Opinion(item_id=version.item_id, is_flagged=right not in (None, [version.key]), **said))
        flagged += [version.question_id] * opinions[-1].is_flagged
    changes.note(flagged, changes.Part.DOUBTS, "flagged {} after a second opinion")
    Opinion.objects.filter(item__in=[opinion.item_id for opinion in opinions]).delete()
    Opinion.objects.bulk_create(opinions)
    # How hard it finds a question that it cannot answer says little.
    set_assistant_ratings({one.item_id: None if one.right is None else one.difficulty for one in opinions})


def follow_up(consultation: Consultation) -> None:
    """There is none."""


def given_in(consultation: Consultation) -> QuerySet[Opinion]:
    items = [asked["item"] for part in consultation.parts.all() for asked in part.asked.values()]
    return Opinion.objects.filter(item__in=items)


def _as_asked(version: Version, order: list[int]) -> task.Asked:
    texts = [version.stem, *(option["text"] for option in version.options_in(order))]
    stem, *options = (to_text(text, inline=n > 0) if version.is_markdown else text for n, text in enumerate(texts))
    return task.Asked(version.question_id, stem, options)
