import json

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.reporting.evaluation import evaluate
from analytics.reporting.records import Learner
from analytics.reporting.report import Report
from psychometrics.group_settings import BASES, LEVELS, GroupSettings
from questions.difficulty import level_of_difficulty
from tests.psychometrics.simulation import simulate

DIFFICULTY = np.linspace(-2, 2, 24)


def report_of(predictions, learners, **chosen):
    questions = [
        {
            "position": position,
            "stem": "Which?",
            "is_void": False,
            "predicted_level": None if b is None else level_of_difficulty(float(b)),
            "predictions": {} if b is None else {"predicted": float(b), "similarity": position % 3},
        }
        for position, b in enumerate(predictions, 1)
    ]
    results = json.loads(json.dumps(evaluate(questions, learners, GroupSettings(**chosen)), allow_nan=False))
    return Report(questions, {"learners": len(learners)}, results)


def simulated_class(size, difficulty=DIFFICULTY):
    table, abilities = simulate(size, difficulty, sd=1.3)
    return [
        Learner("".join(map(str, row)), level_of_difficulty(ability), None)
        for row, ability in zip(table.astype(int), abilities.tolist(), strict=True)
    ]


@pytest.mark.parametrize(
    ("predictions", "words"),
    [
        (DIFFICULTY, "nearly the right order"),
        (DIFFICULTY + np.tile([1.5, -1.5], 12), "partly right"),
        (-DIFFICULTY, "the wrong way"),
        (np.abs(DIFFICULTY), "does not show that the predictions beat chance"),
        (np.zeros(24), "cannot be put in order"),
        ([None] * 24, "no predictions to judge"),
        ([0, 1, 2, 3] + [None] * 20, "Too few questions"),
    ],
)
def test_the_headline_follows_the_evidence(predictions, words):
    assert words in report_of(predictions, simulated_class(54)).finding.headline


def test_cautions_name_what_is_missing():
    small_class, undetermined, unpredicted = report_of([None, *DIFFICULTY[1:]], simulated_class(8)).cautions
    assert "only 8 learners" in small_class and "undetermined" in undetermined and "1 question with" in unpredicted
    assert report_of(DIFFICULTY, simulated_class(54)).cautions == []


def test_group_figures_by_hand():
    learners = [
        Learner(mark, level, None)
        for level, marks in zip(LEVELS, ("0000S", "1100SI", "11111"), strict=True)
        for mark in marks
    ]
    (row,) = report_of([0.0], learners).rows
    assert [(group["correct"], group["size"]) for group in row["groups"]] == [(0, 5), (2, 5), (5, 5)]
    assert [group["alpha"] for group in row["groups"]] == [None, pytest.approx(np.log(3 / 2)), None]
    assert (row["actual_level"], row["skips"], row["reports"]) == ("medium", 2, 1)


def test_every_figure_is_valid_for_plotly():
    report = report_of(DIFFICULTY, simulated_class(54))
    figures = [report.agreement_figure, report.groups_figure, *(predictor["figure"] for predictor in report.predictors)]
    assert [sum(len(trace.x) for trace in go.Figure(json.loads(figure)).data) for figure in figures] == [4, 72, 24, 24]


@settings(max_examples=25)
@given(st.data(), st.integers(0, 7), st.sampled_from([0, 1, 6, 20]), st.sampled_from(BASES), st.booleans())
def test_any_class_gives_a_report_without_nan(data, questions, size, basis, strict):
    predictions = data.draw(st.lists(st.sampled_from([-1, 0, 1, None]), min_size=questions, max_size=questions))
    outcomes = st.text("1110SI.", min_size=questions, max_size=questions)
    learner = st.builds(Learner, outcomes, st.sampled_from(["", *LEVELS]), st.sampled_from([None, 7, 10]))
    learners = data.draw(st.lists(learner, min_size=size, max_size=size))
    report = report_of(predictions, learners, basis=basis, grade_check=strict, equal_groups=strict)
    assert "NaN" not in str(
        [report.finding, report.cautions, report.predictors, report.agreement_figure, report.groups_figure]
    )
