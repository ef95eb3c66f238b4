import csv
import json
import re
from dataclasses import asdict

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.items import table as tables
from analytics.items.analysis import analyse
from analytics.items.model_verdicts import on_dimensions
from analytics.items.settings import MODELS, ItemSettings
from analytics.reporting import verdict
from analytics.reporting.blocks import Chart, flatten, tables_in
from analytics.reporting.html_file import item_report
from analytics.reporting.judging.experts import assess
from analytics.reporting.judging.predictions import ClosingAnswers, evaluate
from analytics.reporting.pages import PAGES, question
from analytics.reporting.records import FORMAT, PREDICTORS
from analytics.reporting.rendering import Links, render
from analytics.reporting.report import Report
from analytics.reporting.settings import Settings
from psychometrics.group_settings import BASES, LEVELS
from questions.difficulty import level_of_difficulty
from tests.psychometrics.simulation import simulate

DIFFICULTY = np.linspace(-2, 2, 24)
# A mark for each question: its outcome, and the option chosen.
MARKS = {"1": (tables.RIGHT, 0), "0": (tables.WRONG, 1), "S": (tables.SKIP, -1), "I": (tables.INVALID, -1)}


def table_of(learners, names):
    cells = [
        (person, item, *MARKS[mark])
        for person, (marks, *_) in enumerate(learners)
        for item, mark in enumerate(marks)
        if mark != "."
    ]
    person, item, outcome, option = np.array(cells, dtype=int).reshape(-1, 4).T
    seconds = np.random.default_rng(0).lognormal(3, 0.5, len(person))
    items = [tables.Item(name, "", ("Right", "<b>Wrong</b>", "Unused"), (0,)) for name in names]
    rows = tables.make_rows(person, item, outcome, option=option, seconds=seconds)
    return tables.ResponseTable(items, len(learners), rows, ["ab"[number % 2] for number in range(len(learners))])


def question_of(position, b, ratings):
    predictions = (
        {} if b is None else {"predicted": float(b), "similarity": position % 3, "rank": position / 25 if b else 0.5}
    )
    return {
        "name": str(position),
        "stem": "Which?",
        "is_void": False,
        "concept": "",
        "external_id": "",
        "creator": "P-1",
        "valid": None if b is None else position % 2 == 0,
        "predicted_level": None if b is None else level_of_difficulty(float(b)),
        "predicted_sd": 1.2,
        "predictions": predictions | ({"experts": np.mean(ratings), "author": ratings[0]} if ratings else {}),
        "ratings": {f"P-{expert}": value for expert, value in enumerate(ratings)},
    }


def report_of(predictions, learners, ratings=None, **chosen):
    ratings, chosen = ratings or [[]] * len(predictions), Settings.from_json(chosen)
    questions = [question_of(at, *about) for at, about in enumerate(zip(predictions, ratings, strict=True), 1)]
    table = table_of(learners, [one["name"] for one in questions])
    judgement = evaluate(table, questions, [ClosingAnswers(*closing) for _, *closing in learners], chosen.groups)
    record = {
        "format": FORMAT,
        "narrowing": "",
        "release": "0",
        "settings": chosen.as_json(),
        "questions": questions,
        "items": analyse(table, chosen.items, check_model=True),
        "evaluation": judgement.evaluation,
        "panel": assess(questions, judgement),
    }
    return Report(json.loads(json.dumps(record, allow_nan=False)))


def simulated_class(size, difficulty=DIFFICULTY):
    table, abilities = simulate(size, difficulty, sd=1.3)
    return [
        ("".join(map(str, row)), level_of_difficulty(ability), None)
        for row, ability in zip(table.astype(int), abilities.tolist(), strict=True)
    ]


def all_sections(report):
    pages = [page.sections(report) for page in PAGES.values()]
    return pages + [question.sections(report, one) for one in report.analysed[:3]]


def rows_of(report, page, key):
    file = tables_in(PAGES[page].sections(report))[key].as_file("csv")
    return list(csv.DictReader(file.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("predictions", "words"),
    [
        (DIFFICULTY, "nearly the right order"),
        (DIFFICULTY + np.tile([1.5, -1.5], 12), "partly right"),
        (-DIFFICULTY, "the wrong way"),
        (np.abs(DIFFICULTY), "cannot be told from chance"),
        (np.abs(DIFFICULTY - 0.2), "no better than chance"),
        (np.zeros(24), "cannot be put in order"),
        ([None] * 24, "no predictions to judge"),
        ([0, 1, 2, 3] + [None] * 20, "Too few questions"),
    ],
)
def test_the_headline_follows_the_evidence(predictions, words):
    assert words in verdict.on_predictions(report_of(predictions, simulated_class(54))).headline


def test_cautions_name_what_is_missing():
    cautions = verdict.cautions_on_predictions
    small_class, undetermined, unpredicted = cautions(report_of([None, *DIFFICULTY[1:]], simulated_class(8)))
    assert "only 8 learners" in small_class and "undetermined" in undetermined and "1 question whose" in unpredicted
    assert cautions(report_of(DIFFICULTY, simulated_class(54))) == []


def test_valid_and_invalid_stems_are_judged_apart():
    own = rows_of(report_of(DIFFICULTY * np.tile([-1, 1], 12), simulated_class(200)), "predictions", "predictors")[0]
    assert (own["Easier for experts n"], own["The others n"], own["Verdict"]) == ("12", "12", "No better than chance")
    assert float(own["Easier for experts r low"]) > 0.5 and float(own["The others r high"]) < -0.5


def test_group_figures_by_hand():
    by_level = zip(LEVELS, ("0000S", "1100SI", "11111"), strict=True)
    report = report_of([0.0], [(mark, level, None) for level, marks in by_level for mark in marks])
    (row,) = rows_of(report, "predictions", "groups")
    low, medium, high = (
        [row[f"{level} group {part}"] for part in ("P", "alpha")] for level in ("Low", "Medium", "High")
    )
    assert (low, list(map(float, medium)), high) == (
        ["0.0", "infinity"],
        [0.4, pytest.approx(np.log(3 / 2))],
        ["1.0", "minus infinity"],
    )
    assert row["Level Actual"] == "medium"


def test_the_most_misjudged_question_comes_first():
    ratings = [[value, value] for value in np.clip(DIFFICULTY + 3, 1, 5).round().astype(int).tolist()]
    ratings[22] = [1, 2]
    worst = rows_of(report_of(DIFFICULTY, simulated_class(200), ratings), "experts", "misjudged")[0]
    assert (worst["Question"], float(worst["Gap"])) == ("23", pytest.approx(-3.3, abs=0.4))


def test_five_learners_give_no_verdict_on_the_experts_however_well_they_match():
    learners = simulated_class(5)
    ratings = [[5 - round(0.8 * sum(marks[at] == "1" for marks, *_ in learners))] for at in range(24)]
    ratings[0] = [5]
    report = report_of(DIFFICULTY, learners, ratings)
    assert (verdict.on_experts(report).tone, verdict.on_predictions(report).tone) == ("", "")
    assert "misjudged" not in tables_in(PAGES["experts"].sections(report))


def test_the_published_score_is_judged_by_its_own_levels_beside_the_prediction_or_alone():
    report = report_of(-DIFFICULTY, simulated_class(90))
    by_level = [sum(map(int, list(row.values())[1:])) for row in rows_of(report, "predictions", "published-confusion")]
    assert by_level == [8, 8, 8]
    contest = rows_of(report, "predictions", "comparisons")[0]
    assert contest["Better"] == contest["Second"] == PREDICTORS["rank"] and float(contest["Difference high"]) < -1
    report.record["evaluation"]["predictors"]["predicted"]["all"] = {"questions": 0, "r": None}
    assert verdict.on_predictions(report).headline.startswith("The published scores put")
    predictors = report.record["evaluation"]["predictors"]
    predictors["given"], predictors["rank"] = predictors["rank"], predictors["predicted"]
    assert verdict.on_predictions(report).tone == ""


def test_answers_recorded_only_as_right_or_wrong_are_not_counted_against_the_options():
    table = table_of(simulated_class(20, DIFFICULTY[10:12]), ["none known", "half known"])
    table.rows["option"][(table.rows["item"] == 0) | (table.rows["person"] < 10)] = tables.NO_OPTION
    none, half = (item["options"] for item in analyse(table)["items"].values())
    assert none == [] and (half[-1]["kind"], half[-1]["count"]) == ("unknown", 10)
    assert sum(option["share"] for option in half) == pytest.approx(1)


def test_booklets_give_no_assurance_of_one_ability():
    learners = simulated_class(120)
    booklets = [
        (marks[:14] + "." * 10 if at % 2 else "." * 10 + marks[10:],) for at, (marks, *_) in enumerate(learners)
    ]
    checks = (analyse(table_of(one, list(map(str, range(24)))), check_model=True) for one in (learners, booklets))
    assert [on_dimensions(one["model_checks"]).tone for one in checks] == ["success", ""]


def test_every_figure_is_valid_for_plotly():
    report = report_of(DIFFICULTY, simulated_class(54), [[1 + at % 5, 2 + at % 3] for at in range(24)], bands=2)
    charts = {
        block.title: block for page in all_sections(report) for block in flatten(page) if isinstance(block, Chart)
    }
    figures = {title: go.Figure(chart.figure) for title, chart in charts.items()}
    assert len(figures) == 24
    assert sum(len(trace.x) for trace in figures["Share correct by trait group"].data) == 72


def test_the_report_of_a_file_holds_everything_that_it_needs_and_names_as_text():
    analysis = analyse(table_of(simulated_class(40, DIFFICULTY[:3]), ["<i>one</i>", "two", "three"]))
    page = item_report(analysis, "</title>.csv")
    text = page[: page.index("<script")]
    assert all(words in text for words in ("Wright map", "Mantel-Haenszel DIF", "Methods", "&lt;i&gt;one"))
    assert not any(
        words in text for words in ("<i>", "</title>.csv", "<b>Wrong", "Predicted against", 'href="/', "src=")
    )
    assert all(name in text for name in asdict(ItemSettings()))


@settings(max_examples=25)
@given(st.data(), st.integers(0, 7), st.sampled_from([0, 1, 6, 20]), st.sampled_from(BASES), st.booleans())
def test_any_class_gives_every_page_and_file_without_nan(data, questions, size, basis, strict):
    def several(each, count):
        return data.draw(st.lists(each, min_size=count, max_size=count))

    marks = st.text("1110SI.", min_size=questions, max_size=questions)
    report = report_of(
        several(st.sampled_from([-1, 0, 1, None]), questions),
        several(st.tuples(marks, st.sampled_from(["", *LEVELS]), st.sampled_from([None, 7, 10])), size),
        several(st.lists(st.integers(1, 5), max_size=3), questions),
        basis=basis,
        grade_check=strict,
        equal_groups=strict,
        prior=strict,
        model=data.draw(st.sampled_from(list(MODELS))),
    )
    for sections in all_sections(report):
        assert not re.search(r"\bnan\b", render(sections, Links()).lower())
        for table in tables_in(sections).values():
            header, *rows = csv.reader(table.as_file("csv").decode().splitlines())
            assert all(len(row) == len(header) for row in rows)
