"""What a course's difficulties rest on today, and how its frozen predictions have fared."""

from typing import Any, NamedTuple

from django.db.models import Avg, Count, F, Q
from django.db.models.functions import Abs, Power, Sqrt

from accounts.models import Course
from analytics.difficulty.examples import measured_items
from analytics.models import MEASURED_FROM, Training
from analytics.prediction.report import REACH_90
from questions.models import Item, Question

FIRST_GUESSES = {
    "ontology": "The first guess, from the source",
    "ratings": "The first guess, from ratings",
    "default": "Not known",
}
SOURCES = {
    "measured": ("Measured", f"From {MEASURED_FROM} answers or more"),
    "blended": ("Blended", "A prediction, corrected by the first answers"),
    "model": ("Predicted by the model", "From the question’s text, type, concept, scores and ratings"),
    "ontology": ("Guessed from the source", "From its names, its scores, the source’s own column and any ratings"),
    "ratings": ("Guessed from ratings", "What people, or the assistant, estimated"),
    "given": ("Given", "Imported with the question, or carried over from an earlier course"),
    "default": ("Not known yet", "Taken to be 3, with a wide uncertainty"),
}


class Share(NamedTuple):
    source: str
    name: str
    description: str
    questions: int
    share: float
    sd: float


def coverage(course: Course) -> list[Share]:
    """Of the questions that have not been rejected."""
    questions = course.questions.exclude(status=Question.Status.REJECTED)
    groups = questions.values_list("current__item__difficulty_source", "current__item__predicted_by").annotate(
        Count("pk"), Avg("current__item__difficulty_sd")
    )
    counts, sds = dict.fromkeys(SOURCES, 0), dict.fromkeys(SOURCES, 0.0)
    for source, by, count, sd in groups:
        kind = _kind(by) if source == Item.Source.PREDICTED else source
        counts[kind] += count
        sds[kind] += count * sd
    total = sum(counts.values())
    return [Share(kind, *SOURCES[kind], n, n / total, sds[kind] / n) for kind, n in counts.items() if n]


def track_record(course: Course) -> list[dict[str, Any]]:
    """A row for each predictor, in the order that they came into use, against the answers that came afterwards."""
    miss = Abs(F("predicted") - F("measured"))
    reach = REACH_90 * Sqrt(Power("predicted_sd", 2) + Power("measured_sd", 2))
    judged = measured_items(course).exclude(predicted_by__endswith=Training.KNEW).alias(room=reach - miss)
    rows = judged.values("predicted_by").annotate(
        questions=Count("pk"), mae=Avg(miss), rmse=Sqrt(Avg(Power(miss, 2))), held=Count("pk", filter=Q(room__gte=0))
    )
    named = [
        {**row, "name": FIRST_GUESSES.get(by, by.capitalize()), "share_held": row["held"] / row["questions"]}
        for row in rows
        if _kind(by := row["predicted_by"]) != "given"
    ]
    return sorted(named, key=lambda row: _model_number(row["predicted_by"]))


def known_to_their_model(course: Course) -> int:
    """How many are kept out of the track record, because the model had been trained on another version of them."""
    return measured_items(course).filter(predicted_by__endswith=Training.KNEW).count()


def _kind(predicted_by: str) -> str:
    if predicted_by.startswith(Training.LABEL):
        return "model"
    return predicted_by if predicted_by in FIRST_GUESSES else "given"


def _model_number(predicted_by: str) -> int:
    return 0 if predicted_by in FIRST_GUESSES else int(predicted_by.removeprefix(Training.LABEL))
