"""What a learner should practise next, among the concepts that have questions to offer."""

from typing import NamedTuple

import numpy as np

from analytics.items.number_formats import decimal
from assessments.practice.choosing import Standing
from assessments.practice.history import level_numbers
from assessments.practice.stock import Offer
from config.phrases import counted
from psychometrics.scale import on_scale
from questions.models import Level

SUGGESTIONS = 3
# So many easy questions missed, and at least half of those tried, call for going back to the basics.
EASY_MISSES = 2


class Advice(NamedTuple):
    concept: int
    name: str
    level: str  # empty for adaptive
    reason: str


def advise(standing: Standing, offers: list[Offer]) -> list[Advice]:
    """The weakest concepts first. One that has not been tried is taken to be at the learner's overall ability."""
    worthwhile = [offer for offer in offers if offer.new or offer.due]
    means = standing.proficiencies.in_concepts(np.array([offer.concept for offer in worthwhile])).mean.tolist()
    ranked = sorted(zip(means, worthwhile, strict=True), key=lambda pair: (pair[0], -pair[1].new))
    return [_advice(standing, offer, mean) for mean, offer in ranked[:SUGGESTIONS]]


def _advice(standing: Standing, offer: Offer, proficiency: float) -> Advice:
    answers = standing.history[standing.history["concept"] == offer.concept]
    easy = answers["correct"][level_numbers(answers["difficulty"]) == 0]
    missed = np.count_nonzero(easy == 0)
    has_easy_ones = (standing.within(offer.concept, Level.LOW) & (standing.is_new | standing.is_due)).any()
    if has_easy_ones and missed >= max(EASY_MISSES, len(easy) / 2):
        reason = f"You missed {missed} of {len(easy)} easy questions, so start with those."
        return Advice(offer.concept, offer.name, Level.LOW.value, reason)
    standing_now = (
        f"You are at {decimal(on_scale(proficiency), 1)} of 5" if len(answers) else "You have not tried it yet"
    )
    waiting = (
        f"{counted(offer.due, 'missed question')} to try again" if offer.due else counted(offer.new, "new question")
    )
    return Advice(offer.concept, offer.name, "", f"{standing_now}, with {waiting}.")
