"""Where each of a page of learners stands now, for staff."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import Course, Membership
from analytics.progress.learner import FEW_ANSWERS
from assessments.marking import api as marking
from assessments.models import Attempt
from assessments.practice import history
from assessments.practice.opening import concept_names
from psychometrics.change import Interval
from psychometrics.confidence import Z_95

Mark = tuple[Attempt, marking.Score]


class Summary(NamedTuple):
    learner: Membership
    overall: Interval | None
    weakest: str
    answers: int
    marks: list[Mark]


def summaries(course: Course, learners: Sequence[Membership]) -> list[Summary]:
    answers = history.of_learners(course, course.members.filter(pk__in=[learner.pk for learner in learners]))
    found, names, marks = history.proficiencies_in(answers), concept_names(course), marks_of(learners)
    counts = Counter(answers["learner"].tolist())
    entries = {learner: entry for entry, learner in enumerate(found.learner.tolist())}
    settled = (entry for entry in (-found.mean).argsort() if found.answers[entry] >= FEW_ANSWERS)
    weakest = defaultdict(str, {found.learner[entry]: names[found.concept[entry]] for entry in settled})
    rows = []
    for learner in learners:
        entry, (mean, sd) = entries.get(learner.pk), found.overall
        overall = None if entry is None else Interval.around(mean[entry], Z_95 * sd[entry])
        rows.append(Summary(learner, overall, weakest[learner.pk], counts[learner.pk], marks[learner.pk]))
    return rows


def marks_of(learners: Sequence[Membership]) -> dict[int, list[Mark]]:
    """Each learner's finished attempts, oldest first."""
    finished = Attempt.objects.filter(learner__in=learners, closed_at__isnull=False)
    attempts = list(finished.select_related("test").defer("layout").order_by("closed_at"))
    scores, marks = marking.scores(finished), defaultdict(list)
    for attempt in attempts:
        marks[attempt.learner_id].append((attempt, scores[attempt.pk]))
    return marks
