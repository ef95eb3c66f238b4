"""Making an analysis run from a test's responses."""

from dataclasses import asdict
from importlib.metadata import version as installed_version

import numpy as np

from analytics.models import Analysis, AnalysisRun, Participant
from analytics.reporting.evaluation import evaluate
from analytics.reporting.records import NO_RESPONSE, Cohort, Learner, Mark, QuestionRecord
from analytics.responses import OUTCOMES
from assessments.marking import Outcome, rules
from assessments.models import Slot, Test
from jobs.running import Run
from psychometrics.group_settings import GroupSettings
from questions.bank import taking_turns

# Few enough to write in under 50 ms, because on SQLite a learner's save waits for each batch.
BATCH = 500

MARKS = {
    Outcome.CORRECT: Mark.RIGHT,
    Outcome.WRONG: Mark.WRONG,
    Outcome.SKIPPED: Mark.SKIP,
    Outcome.INVALID: Mark.INVALID,
}


def compute(run: Run, analysis: Analysis, responses: np.ndarray) -> AnalysisRun:
    """Saved in batches, where nothing shows it until the analysis points to it."""
    test, settings = analysis.test, GroupSettings(**analysis.settings)
    slots, marking = list(test.slots.select_related("version__item")), rules(test.slots.all())
    questions = [_question(slot, is_void=marking[slot.pk].is_void) for slot in slots]
    learners, cohort = _learners(test, _outcomes(responses[responses["test"] == test.pk], slots))
    results = evaluate(questions, list(learners.values()), settings)
    with run.owning():
        fresh = test.analysis_runs.create(
            job=run.job,
            release=installed_version("ontoquiz"),
            settings=asdict(settings),
            questions=questions,
            cohort=cohort,
            results=results,
        )
    rows = [Participant(run=fresh, learner_id=pk, **learner._asdict()) for pk, learner in learners.items()]
    for start in range(0, len(rows), BATCH):
        with taking_turns(), run.owning():
            Participant.objects.bulk_create(rows[start : start + BATCH])
    return fresh


def _question(slot: Slot, is_void: bool) -> QuestionRecord:
    version = slot.version
    scores = None if version.scores_are_stale else version.scores
    return QuestionRecord(
        position=slot.position,
        question=version.question_id,
        version=version.number,
        stem=version.stem,
        is_void=is_void,
        valid=version.valid,
        predicted_level=version.level if scores else None,
        predictions={"predicted": version.item.predicted, "similarity": scores["similarity"]} if scores else {},
    )


def _outcomes(responses: np.ndarray, slots: list[Slot]) -> dict[int, str]:
    """A mark for each slot, by the id of each learner who left any."""
    letters = np.array([ord(MARKS.get(outcome, NO_RESPONSE)) for outcome in OUTCOMES], dtype=np.uint8)
    learner_ids, rows = np.unique(responses["learner"], return_inverse=True)
    slot_ids = np.array([slot.pk for slot in slots], dtype=np.int64)
    by_id = np.argsort(slot_ids)
    marks = np.full((len(learner_ids), len(slots)), ord(NO_RESPONSE), dtype=np.uint8)
    marks[rows, by_id[np.searchsorted(slot_ids, responses["slot"], sorter=by_id)]] = letters[responses["outcome"]]
    texts = {learner: row.tobytes().decode() for learner, row in zip(learner_ids.tolist(), marks, strict=True)}
    return {learner: text for learner, text in texts.items() if text.strip(NO_RESPONSE)}


def _learners(test: Test, outcomes: dict[int, str]) -> tuple[dict[int, Learner], Cohort]:
    """Who is analysed, by id. The closing answers are those of a learner's first attempt, given before any mark."""
    finished = test.attempts.filter(closed_at__isnull=False).order_by("-number")
    fields = ("learner", "self_rating", "grade", "learner__is_simulated")
    first = {learner: answers for learner, *answers in finished.values_list(*fields)}
    declined = first.keys() & set(test.attempts.filter(declines_research=True).values_list("learner", flat=True))
    learners = {pk: Learner(marks, *first[pk][:2]) for pk, marks in outcomes.items() if pk not in declined}
    return learners, Cohort(
        learners=len(learners),
        simulated=sum(first[pk][2] for pk in learners),
        declined=len(declined),
        without_responses=len(first) - len(learners) - len(declined),
    )
