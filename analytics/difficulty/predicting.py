"""Giving a model's predictions to the questions that no learner has met."""

from django.db.models import Case, Q, QuerySet, When

from accounts.models import Course
from analytics.difficulty.examples import examples_of
from analytics.difficulty.released import hold_for_learners
from analytics.difficulty.training import Trained
from analytics.models import OutdatedPrediction, Training
from analytics.prediction.examples import Example
from jobs.batching import batches, taking_turns
from jobs.running import Run
from questions.difficulty.guessing import KINDS, Prediction
from questions.models import Item, Question

# A large bank takes several jobs, so that others can use the heavy queue in between.
PER_JOB = 2_000
# Few enough to write in under 50 ms.
BATCH = 25
DECIMALS = 4


def update_predictions(run: Run, trained: Trained | None) -> bool:
    """Whether it got through them all. Without a model, those that a model made go back to their first guess."""
    course = run.job.course
    outdated = dict(
        OutdatedPrediction.objects.filter(item__question__course=course).values_list("pk", "item")[:PER_JOB]
    )
    changed = _open_items(course).filter(pk__in=set(outdated.values())).values_list("pk", flat=True)
    behind = list(_behind(course, trained).values_list("pk", flat=True)[:PER_JOB])
    examples = examples_of(sorted({*changed, *behind}))
    predictions = _predictions(trained, examples)
    for batch in run.batches("Saving the predictions", list(predictions), BATCH):
        with taking_turns(), run.owning():
            hold_for_learners(course, batch)
            for item in batch:
                _save(item, predictions[item])
    for batch in batches(list(outdated)):
        with taking_turns():
            OutdatedPrediction.objects.filter(pk__in=batch).delete()
    return len(outdated) < PER_JOB and len(behind) < PER_JOB


def _open_items(course: Course) -> QuerySet[Item]:
    """Those whose prediction may change. A difficulty that a question came with is left as it was given."""
    ours = Q(predicted_by__in=KINDS) | Q(predicted_by__startswith=Training.LABEL)
    return Item.objects.filter(ours, versions__current_of__course=course, first_served_at=None, answers=0)


def _behind(course: Course, trained: Trained | None) -> QuerySet[Item]:
    """Those with an earlier model's prediction, or with a first guess that this one beats."""
    wanted = Q(predicted_by__startswith=Training.LABEL)
    if trained:
        wanted &= ~Q(predicted_by__in=[trained.training.label(knew) for knew in (False, True)])
        wanted |= Q(predicted_by__in=trained.model.report["replaces"])
    urgency = Case(When(question__status=Question.Status.APPROVED, then=0), default=1)
    # What no model has predicted goes first: a new question need not wait for a whole bank to be refreshed.
    is_learned = Case(When(predicted_by__startswith=Training.LABEL, then=1), default=0)
    return _open_items(course).filter(wanted).order_by(is_learned, urgency, "-pk")


def _predictions(trained: Trained | None, examples: dict[int, Example]) -> dict[int, Prediction]:
    predictions = {item: example.first_guess for item, example in examples.items()}
    if trained:
        training, model, encoders = trained
        chosen = {item: example for item, example in examples.items() if model.replaces_guess(example)}
        for item, learned in zip(chosen, model.predict(list(chosen.values()), encoders), strict=True):
            difficulty, sd = round(learned.difficulty, DECIMALS), round(learned.sd, DECIMALS)
            predictions[item] = Prediction(difficulty, sd, training.label(model.knows(chosen[item])))
    return predictions


def _save(item: int, prediction: Prediction) -> None:
    """Not if it has been served meanwhile."""
    difficulty, sd, by = prediction
    Item.objects.filter(pk=item, first_served_at=None, answers=0).update(
        predicted=difficulty, predicted_sd=sd, predicted_by=by, difficulty=difficulty, difficulty_sd=sd
    )
