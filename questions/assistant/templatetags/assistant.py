"""What other pages show of the assistant's work, so that their views need not know of it."""

from typing import Any

from django import template

from accounts.models import Course
from questions.assistant.models import Opinion
from questions.assistant.notes import quotations
from questions.assistant.tasks.templates import is_marked
from questions.bank.filters import disputed
from questions.models import Version

register = template.Library()
register.filter("is_an_assistants", is_marked)
register.simple_tag(quotations.behind, name="quotations_behind")


@register.simple_tag
def opinion_of(version: Version) -> dict[str, Any] | None:
    if not (opinion := Opinion.objects.filter(item=version.item_id).first()):
        return None
    right = [option["text"] for option in version.options if option["id"] in (opinion.right or ())]
    return {"opinion": opinion, "right": right, "agrees": opinion.right == [version.key]}


@register.simple_tag
def count_disputed(course: Course) -> int:
    return disputed(course.questions.all()).count()
