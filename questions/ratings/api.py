"""People's estimates of difficulty: experts', given blind, and authors' own."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import Membership
from config.errors import InputError
from questions.bank import changes
from questions.bank.guessing import guess_again
from questions.models import Change, Rating, Remark, Version

SCALE = {
    1: "Very easy: about nine in ten will get it right",
    2: "Easy: about three in four will",
    3: "Medium: about half will",
    4: "Hard: about one in four will",
    5: "Very hard: about one in ten will",
}


@transaction.atomic
def rate(rater: Membership, version: Version, value: int | None, kind: str = Rating.Kind.EXPERT) -> None:
    """Without a value, the rater's rating is taken back."""
    if value is None:
        Rating.objects.filter(item=version.item_id, rater=rater, kind=kind).delete()
        guess_again([version.item_id])
    elif value in SCALE:
        store([Rating(item_id=version.item_id, rater=rater, kind=kind, value=value)])
    else:
        raise InputError("A rating is a whole number from 1 to 5.")


def store(ratings: Sequence[Rating]) -> None:
    """Each replaces its rater's earlier one. What has been rated is never reworded behind the rater's back."""
    items = {rating.item_id for rating in ratings}
    Version.objects.filter(item__in=items, is_frozen=False).update(is_frozen=True)
    Rating.objects.bulk_create(
        ratings, update_conflicts=True, unique_fields=["item", "rater", "kind"], update_fields=["value", "rated_at"]
    )
    guess_again(items)


@transaction.atomic
def remark(rater: Membership, version: Version, text: str, is_fault: bool, *, is_interim: bool = False) -> None:
    """A fault that was settled opens again only if the expert has something new to say."""
    if not rater.remarks.filter(item=version.item_id, text=text, is_fault=is_fault).update(is_interim=is_interim):
        if is_fault:
            changes.note([version.question_id], Change.Part.DOUBTS, "reported a fault in {}", rater)
        fields = {"text": text, "is_fault": is_fault, "is_settled": False, "is_interim": is_interim}
        rater.remarks.update_or_create(item_id=version.item_id, defaults=fields | {"made_at": timezone.now()})


def settle_faults(version: Version) -> None:
    Remark.objects.filter(item=version.item_id, is_fault=True).update(is_settled=True)


def own_rating(author: Membership, version: Version) -> int | None:
    own = author.ratings.filter(item=version.item_id, kind=Rating.Kind.AUTHOR)
    return own.values_list("value", flat=True).first()
