"""Telling an author why a batch is short, and what would give more."""

from collections import Counter

from ..request import Request

TO_CHECK = "to check"  # the tag of a question from a template that the rules doubt, and that no one has ticked

REASONS = {
    "repeat": "would repeat a question in this batch or in the bank",
    "distractors": "lack enough distractors of the right kind that are surely wrong",
    "flaw": "would give the key away or have another flaw in their wording",
    "name": "have a name that is missing, garbled or shared with a namesake",
    "weak": "tell too little, or rest on a list that may be partial",
    "partial": "would say NOT of a list that may be partial",
    "level": "cannot be brought to the level asked for",
    "validity": "are no easier for an expert than for a beginner",
    "topic": "are on another topic",
}

# A reason for under this share of the failed draws is not worth a mention.
NOTABLE = 0.1
MOST_TO_MEND = 5


def reasons(setbacks: Counter[str]) -> str:
    notable = (REASONS[reason] for reason, count in setbacks.most_common() if count >= NOTABLE * setbacks.total())
    return ", or ".join(notable)


def shortfall(request: Request, made: int, setbacks: Counter[str], to_mend: list[str], unticked: int) -> str:
    if made >= request.count:
        return ""
    found = (
        f"Only {made:,} of the {request.count:,} questions asked for were found." if made else "No question was found."
    )
    why = f"The {'other ' if made else ''}stems {reasons(setbacks)}." if setbacks else _no_stems(request)
    mending = f"Renaming may help: {', '.join(f'“{name}”' for name in to_mend)}." if to_mend else ""
    limits = {
        "any size": request.sizes,
        "any pattern": request.patterns,
        "any topic": request.topics or request.concept,
        "any level": request.level or request.difficulty,
        "questions that are not valid": request.valid_only,
        "fewer options": request.options > 3,
    }
    remedies = [f"allowing {name}" for name, is_set in limits.items() if is_set]
    if unticked:
        remedies.append("ticking more templates")
    advice = f"You may get more by {', or '.join(remedies)}." if remedies else ""
    return " ".join(filter(None, [found, why, mending, advice]))


def _no_stems(request: Request) -> str:
    limits = {"size": request.sizes, "pattern": request.patterns, "topic": request.topics or request.concept}
    if chosen := " and ".join(name for name, is_set in limits.items() if is_set):
        return f"The source has nothing to ask with that {chosen}."
    return "The source has too few facts about things with readable names for any template that is ticked."
