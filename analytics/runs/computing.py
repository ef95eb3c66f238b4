"""Making an analysis run from the responses in the database."""

import io
import json
import secrets
from dataclasses import replace
from importlib.metadata import version as installed_version

import numpy as np
from django.core.files.base import ContentFile

from analytics.items.analysis import analyse, summarise_scores
from analytics.items.records import ItemAnalysis
from analytics.items.settings import ItemSettings
from analytics.items.table import ResponseTable
from analytics.models import Analysis, AnalysisRun
from analytics.reporting import verdict
from analytics.reporting.judging.experts import assess
from analytics.reporting.judging.predictions import ClosingAnswers, evaluate
from analytics.reporting.records import FORMAT, Cohort, Marks, QuestionRecord, Record
from analytics.reporting.report import Report
from analytics.reporting.settings import Settings
from analytics.responses.collecting import first_responses, make_responses, upload_responses
from analytics.responses.tabulating import as_table
from analytics.runs import snapshots, subjects
from analytics.runs.upload_table import tabulate_upload
from assessments.marking import api as marking
from assessments.models import Test
from jobs.running import Run


def compute(run: Run, analysis: Analysis) -> AnalysisRun:
    """Its files are stored, but its row is not yet saved.

    Narrowing changes neither a question's findings nor its measured difficulty: both rest on all of the responses.
    """
    whole = analysis.whole
    settings = Settings.from_json(whole.settings)
    run.progress("Reading the responses")
    responses, refusers = _responses(whole), subjects.declined(whole)
    has_declined = np.isin(responses["learner"], list(refusers))
    left_out = set(np.unique(responses["learner"][has_declined]).tolist())
    table, learners, everything = _tabulate(whole, responses[~has_declined] if left_out else responses)
    if settings.group_by:
        groups = subjects.groups(whole, settings.group_by)
        table = replace(table, groups=[groups.get(learner, "") for learner in learners.tolist()])
    within = set(subjects.items_of(analysis).values_list("pk", flat=True))
    questions = [question for question in everything if question["item"] in within or not analysis.narrowed_to]
    chosen = {question["name"] for question in questions}

    run.progress("Analysing the questions")
    if analysis.narrowed_to:
        part = table.of_items([column for column, item in enumerate(table.items) if item.name in chosen])
        items = _with_findings_of(table, analyse(part, settings.items, check_model=True), settings.items)
    else:
        part, items = table, analyse(table, settings.items, check_model=True)

    run.progress("Comparing predicted with actual difficulty")
    closing = subjects.closing_answers(whole)
    persons = [ClosingAnswers(*closing.get(learner, ())) for learner in learners.tolist()]
    judgement = evaluate(table, [one for one in questions if one["name"] in items["items"]], persons, settings.groups)
    analysed = set(learners[np.unique(part.rows["person"])].tolist())
    record = Record(
        format=FORMAT,
        title=str(analysis),
        narrowing=analysis.narrowing,
        release=installed_version("ontoquiz"),
        settings=settings.as_json(),
        questions=questions,
        items=items,
        cohort=_cohort(analysis, analysed, left_out, refusers, questions),
        evaluation=judgement.evaluation,
        panel=assess(questions, judgement),
    )
    if analysis.test and not analysis.narrowed_to and (marks := _marks(analysis.test, refusers)):
        record["marks"] = marks
    run.progress("Saving the results")
    item_ids = {question["name"]: question["item"] for question in everything}
    sources = _sources(responses, learners, [item_ids[item.name] for item in part.items], part.rows)
    is_chosen = np.array([item.name in chosen or part is table for item in table.items], dtype=bool)
    of_learners = judgement.learners._replace(
        trait_groups=judgement.learners.trait_groups[is_chosen[table.rows["item"]]]
    )
    self_ratings = [one.self_rating for one in persons]
    return _stored(
        whole, record, rows=part.rows, learners=learners, self_ratings=self_ratings, **sources, **of_learners._asdict()
    )


def _marks(test: Test, refusers: set[int]) -> Marks | None:
    percents = marking.best_percents(test.attempts.exclude(learner__in=refusers))
    if not percents:
        return None
    questions = sum(not rule.is_void for rule in marking.rules(test.slots.all()).values())
    return Marks(learners=len(percents), scores=summarise_scores(np.array(percents), max(questions, 1)))


def _sources(responses: np.ndarray, learners: np.ndarray, items: list[int], rows: np.ndarray) -> dict[str, np.ndarray]:
    """The attempt and the time of the response behind each of a table's rows."""
    width = responses["item"].max(initial=0) + 1
    pairs = responses["learner"] * width + responses["item"]
    wanted = learners[rows["person"]] * width + np.array(items, dtype=int)[rows["item"]]
    order = np.argsort(pairs, kind="stable")
    found = order[np.searchsorted(pairs[order], wanted)]
    return {"attempts": responses["attempt"][found], "times": responses["at"][found]}


def _responses(whole: Analysis) -> np.ndarray:
    if whole.upload:
        return upload_responses(whole.upload)
    if whole.is_of_course:
        return first_responses(whole.course)
    items = set(subjects.items_of(whole).values_list("pk", flat=True))
    responses = first_responses(whole.course, items) if items else make_responses([])
    is_here = responses["test"] == whole.test_id
    return responses if is_here.all() else responses[is_here]


def _with_findings_of(table: ResponseTable, part: ItemAnalysis, settings: ItemSettings) -> ItemAnalysis:
    """A wrong key shows only against the other questions, of which a concept may have too few."""
    found = analyse(table, replace(settings, compare_models=False))
    for name, item in part["items"].items():
        item["flags"] = found["items"][name]["flags"]
    part["findings"] = [finding for finding in found["findings"] if finding["item"] in part["items"]]
    return part


def _tabulate(analysis: Analysis, responses: np.ndarray) -> tuple[ResponseTable, np.ndarray, list[QuestionRecord]]:
    if analysis.upload:
        return tabulate_upload(analysis, analysis.upload, responses)
    answered = set(np.unique(responses["item"]).tolist())
    found = snapshots.take(analysis, answered)
    columns = [one for one in found if one.version.item_id in answered or not analysis.is_of_course]
    accepted = {one.version.item_id: one.accepted for one in columns}
    table, learners = as_table(responses, [one.version for one in columns], accepted)
    items = [
        item._replace(name=one.record["name"], rating=one.record["predictions"].get("author"))
        for item, one in zip(table.items, columns, strict=True)
    ]
    return replace(table, items=items), learners, [one.record for one in found]


def _cohort(
    analysis: Analysis, analysed: set[int], left_out: set[int], refusers: set[int], questions: list[QuestionRecord]
) -> Cohort:
    finished = set(subjects.attempts_of(analysis).filter(closed_at__isnull=False).values_list("learner", flat=True))
    simulated = dict(analysis.course.members.filter(is_simulated=True).values_list("pk", "pseudonym"))
    experts = {expert for question in questions for expert in question["ratings"]}
    return Cohort(
        learners=len(analysed),
        simulated=len(analysed & simulated.keys()),
        declined=len(left_out | (finished & refusers)),
        without_responses=len(finished - analysed - refusers),
        simulated_experts=len(experts & set(simulated.values())),
    )


def _stored(whole: Analysis, record: Record, **inputs: np.typing.ArrayLike) -> AnalysisRun:
    report = Report(record)
    fresh = AnalysisRun(
        analysis=whole,
        summary={
            "narrowing": record["narrowing"],
            "cohort": record["cohort"],
            "settings": record["settings"],
            "questions": verdict.on_questions(report).headline,
            "predictions": verdict.on_predictions(report).headline,
            "correlation": record["evaluation"]["predictors"]["predicted"]["all"]["r"],
            "published_correlation": record["evaluation"]["predictors"]["rank"]["all"]["r"],
        },
    )
    name, arrays = secrets.token_hex(16), io.BytesIO()
    np.savez(arrays, allow_pickle=False, **inputs)
    fresh.results.save(f"{name}.json", ContentFile(json.dumps(record, allow_nan=False).encode()), save=False)
    fresh.responses.save(f"{name}.npz", ContentFile(arrays.getvalue()), save=False)
    return fresh
