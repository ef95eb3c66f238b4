"""Keeping a course's model in step with its measurements."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.core.files.base import ContentFile

from analytics.difficulty.embeddings import Remembering
from analytics.difficulty.examples import FEWEST_MEASURED, examples_of, measured_items
from analytics.models import Training
from analytics.prediction import storage
from analytics.prediction.encoders.sentences import open_encoders
from analytics.prediction.examples import Measured
from analytics.prediction.model import MOST_QUESTIONS, Model, TooLittleError, train
from jobs.running import Run

# It trains again once this share of the measurements is new, or gone, or has moved by so many logits.
CHANGED_SHARE, MOVED = 0.1, 0.25


class Trained(NamedTuple):
    training: Training
    model: Model
    encoders: list[Remembering]


def current_model(run: Run) -> Trained | None:
    """The stored model if it still serves, or else a new one. None while too little has been measured."""
    items = measured_items(run.job.course).order_by("measured_sd", "pk")[:MOST_QUESTIONS]
    measurements = {item: (measured, sd) for item, measured, sd in items.values_list("pk", "measured", "measured_sd")}
    if len(measurements) < FEWEST_MEASURED:
        return None
    if not run.job.requested_by_id and (stored := _stored(run, measurements)):
        return stored
    with suppress(TooLittleError):  # Most of them were copies or versions of each other.
        return _train(run, measurements)
    return None


def _stored(run: Run, measurements: Mapping[int, Any]) -> Trained | None:
    training = run.job.course.trainings.last()
    if not training or set(training.encoders) != set(settings.ENCODERS) or not (opened := _open(training)):
        return None
    model, provenance = opened
    if _have_changed(dict(provenance["measured"]), {item: measured for item, (measured, _) in measurements.items()}):
        return None
    # One that could not be had is tried again only with the next training, so an offline machine seldom waits.
    encoders, _ = open_encoders([name for name in settings.ENCODERS if not training.encoders[name]], run.progress)
    if [encoder.digest for encoder in encoders] != provenance["encoders"]:
        return None
    return Trained(training, model, [Remembering(run, encoder) for encoder in encoders])


def _open(training: Training) -> tuple[Model, dict[str, Any]] | None:
    if not training.file or not training.file.storage.exists(training.file.name):
        return None
    with training.file.open("rb") as file:
        return storage.from_bytes(file.read())


def _have_changed(then: Mapping[int, float], now: Mapping[int, float]) -> bool:
    moved = sum(abs(now[item] - then[item]) > MOVED for item in now.keys() & then.keys())
    return moved + len(now.keys() ^ then.keys()) >= CHANGED_SHARE * len(then)


def _train(run: Run, measurements: Mapping[int, Any]) -> Trained:
    opened, faults = open_encoders(settings.ENCODERS, run.progress)
    encoders = [Remembering(run, encoder) for encoder in opened]
    run.progress("Reading the measured questions")
    examples = examples_of(sorted(measurements))
    model = train([Measured(examples[item], *measurements[item]) for item in sorted(examples)], encoders, run.progress)
    provenance = {
        "measured": [[item, measured] for item, (measured, _) in measurements.items()],
        "encoders": [encoder.digest for encoder in opened],
    }
    training = Training(course=run.job.course, report=model.report, encoders=faults)
    _publish(run, training, storage.to_bytes(model, provenance))
    return Trained(training, model, encoders)


def _publish(run: Run, training: Training, data: bytes) -> None:
    trainings = run.job.course.trainings
    training.number = trainings.count() + 1
    training.file.save(f"{training.course_id}-{training.number}.npz", ContentFile(data), save=False)
    try:
        with run.owning():
            training.save()
    except Exception:
        training.file.delete(save=False)
        raise
    for earlier in trainings.filter(number__lt=training.number).exclude(file=""):
        earlier.file.delete()
