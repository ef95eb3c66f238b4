"""Keeping the first guess in step with what is known of a question, and saying what a difficulty rests on."""

from collections.abc import Collection, Mapping

from django.db.models import Avg, QuerySet

from accounts.models import Course
from config.errors import InputError
from jobs.batching import batches
from psychometrics.scale import HIGHEST, LOWEST
from questions.difficulty import level_of_difficulty
from questions.difficulty.guessing import KINDS, WEIGHTS, Clues, all_clues, first_guess
from questions.models import Item, Question, Rating, Version
from questions.signals import announce, items_changed

GROUNDS = {
    "ratings": "people’s ratings",
    "assistant": "the assistant’s rating",
    "column": "the source’s own column of difficulty or familiarity",
    "names": "how common its names are",
    "rank": "its published score",
}


def guess_again(item_ids: Collection[int]) -> None:
    """Of those that no learner has met. A model's prediction is left to the model, and a given difficulty stays."""
    for batch in batches(list(item_ids)):
        items = _unmet().filter(pk__in=batch, predicted_by__in=KINDS)
        for item, clues in _clues(items).items():
            difficulty, sd, by = first_guess(clues)
            items.filter(pk=item).update(
                predicted=difficulty, predicted_sd=sd, predicted_by=by, difficulty=difficulty, difficulty_sd=sd
            )
    announce(items_changed, item_ids=list(item_ids))


def set_assistant_ratings(ratings: Mapping[int, float | None]) -> None:
    """By item, from 1 to 5. Those that learners have met are left alone, so that the ratings can be judged fairly."""
    if not all(rating is None or LOWEST <= rating <= HIGHEST for rating in ratings.values()):
        raise InputError(f"A rating is from {LOWEST} to {HIGHEST}.")
    for item, rating in ratings.items():
        _unmet().filter(pk=item).update(assistant_rating=rating)
    guess_again(ratings.keys())


def unrated_by_assistant(course: Course) -> QuerySet[Version]:
    versions = Version.objects.filter(current_of__course=course, item__in=_unmet().filter(assistant_rating=None))
    return versions.exclude(question__status=Question.Status.REJECTED)


def grounds(version: Version) -> str:
    """What the prediction of a question without answers rests on, in a sentence."""
    item = version.item
    if not item.is_known:
        return "Nothing tells yet how hard it is. Rate it to give it a start."
    if item.is_given:
        return "It came with the question, and is not Ontoquiz’s own."
    if item.predicted_by not in KINDS:
        return "Predicted by a model that learned from this course’s measured questions."
    ratings = item.ratings.filter(**{"rated_at__lt": item.first_served_at} if item.first_served_at else {})
    clues = all_clues(version.clues, version.rank, ratings.aggregate(mean=Avg("value"))["mean"], item.assistant_rating)
    weightiest_first = sorted(clues, key=lambda name: -WEIGHTS[name]) or ["ratings"]
    *others, last = (GROUNDS[name] + _leaning(clues.get(name, 0)) for name in weightiest_first)
    return f"A first guess, from {', '.join(others)}{' and ' * bool(others)}{last}."


def _leaning(clue: float) -> str:
    return {"low": " (easy)", "medium": "", "high": " (hard)"}[level_of_difficulty(clue)]


def _unmet() -> QuerySet[Item]:
    return Item.objects.filter(first_served_at=None, answers=0)


def _clues(items: QuerySet[Item]) -> dict[int, Clues]:
    """Each from its newest version."""
    means = dict(Rating.objects.filter(item__in=items).values_list("item").annotate(Avg("value")))
    versions = Version.objects.filter(item__in=items).order_by("number")
    rows = versions.values_list("item", "clues", "rank", "item__assistant_rating")
    return {item: all_clues(clues, rank, means.get(item), assistant) for item, clues, rank, assistant in rows}
