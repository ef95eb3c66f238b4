"""A course's questions as the predictor's examples."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from django.db.models import F, Q, QuerySet

from accounts.models import Course
from analytics.prediction.examples import Example
from analytics.prediction.quiz_examples import pattern_of
from jobs.batching import batches
from questions.bank.labelling import tags_by_question
from questions.bank.proofreading import plain_text
from questions.models import Item, Rating, Version

# Fewer answers than this say too little of a question to learn from, or to judge a prediction by.
FEWEST_ANSWERS = 10
# Fewer questions than this cannot tell a good model from a lucky one.
FEWEST_MEASURED = 20


def measured_items(course: Course) -> QuerySet[Item]:
    return Item.objects.filter(question__course=course, answers__gte=FEWEST_ANSWERS, measured__isnull=False)


def examples_of(item_ids: Sequence[int]) -> dict[int, Example]:
    """By item, each from its newest version."""
    examples = {}
    for batch in batches(item_ids):
        versions = Version.objects.filter(item__in=batch).annotate(
            concept=F("question__concept__name"), assistant=F("item__assistant_rating")
        )
        newest = {version.item_id: version for version in versions.defer("search_text").order_by("number")}
        tags = tags_by_question([version.question_id for version in newest.values()])
        ratings, experts = _ratings(batch)
        for item, version in newest.items():
            examples[item] = Example(
                *plain_text(version),
                version.answer,
                identity=str(version.question_id),
                concept=version.concept or "",
                tags=tags[version.question_id],
                rating=ratings.get(item),
                expert_rating=experts.get(item),
                assistant_rating=version.assistant,
                rank=version.rank,
                clues=version.clues,
                scores={} if version.scores_are_stale else version.scores or {},
                pattern=pattern_of(version.source),
            )
    return examples


def _ratings(item_ids: Sequence[int]) -> list[dict[int, float]]:
    """Everyone's means, and the experts'. An author who rates after the first serving may have seen the results."""
    blind = Q(kind=Rating.Kind.EXPERT) | Q(item__first_served_at=None) | Q(rated_at__lt=F("item__first_served_at"))
    everyone, experts = defaultdict(list), defaultdict(list)
    for item, kind, value in Rating.objects.filter(blind, item__in=item_ids).values_list("item", "kind", "value"):
        everyone[item].append(value)
        if kind == Rating.Kind.EXPERT:
            experts[item].append(value)
    return [{item: fmean(values) for item, values in ratings.items()} for ratings in (everyone, experts)]
