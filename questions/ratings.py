"""Experts' estimates of difficulty, given blind to each other and to every prediction."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Membership
from questions.bank import usable
from questions.models import Question, Rating, Version

SCALE = {
    1: "Very easy: nearly every learner will get it right",
    2: "Easy: about three in four will",
    3: "Medium: about half will",
    4: "Hard: about one in four will",
    5: "Very hard: only the strongest will",
}


def left_to_rate(expert: Membership) -> QuerySet[Question]:
    return usable(expert.course).exclude(current__item__in=expert.ratings.values("item"))


@transaction.atomic
def rate(rater: Membership, version: Version, value: int) -> None:
    Version.objects.filter(pk=version.pk).update(is_frozen=True)
    Rating.objects.update_or_create(
        item_id=version.item_id, rater=rater, defaults={"value": value, "rated_at": timezone.now()}
    )
