"""The item analysis of a table of responses: the one computation behind the pages and `ontoquiz analyze`."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from analytics.items.cautions import cautions
from analytics.items.records import Hasty, Histogram, ItemAnalysis, ItemResult, Scores
from analytics.items.screening import screen
from analytics.items.settings import ItemSettings
from analytics.items.statistics import five_point_estimates
from analytics.items.statistics.fairness import compare_groups
from analytics.items.statistics.irt_estimates import Models
from analytics.items.statistics.json_values import plain, records
from analytics.items.statistics.model_checks import check_assumptions
from analytics.items.statistics.observed_curves import choices_by_ability
from analytics.items.table import INVALID, RIGHT, SKIP, ResponseTable
from psychometrics import classical
from psychometrics.classical import Scored, ratio
from psychometrics.irt import checks
from psychometrics.measurement import Measurement

DEFAULTS = ItemSettings()
MOST_SCORE_BINS = 20


def analyse(table: ResponseTable, settings: ItemSettings = DEFAULTS, *, check_model: bool = False) -> ItemAnalysis:
    """The same table and settings always give the same result."""
    is_hasty = five_point_estimates.hasty_rows(table)
    hasty = np.bincount(table.rows["item"][is_hasty], minlength=len(table.items))
    timed = int(np.count_nonzero(~np.isnan(table.rows["seconds"]) & (table.rows["outcome"] != INVALID)))
    if settings.drop_hasty:
        table, is_hasty = replace(table, rows=table.rows[~is_hasty]), is_hasty[~is_hasty]
    is_scored = table.rows["outcome"] != INVALID
    person, item, outcome, option, seconds, given = (
        table.rows[field][is_scored] for field in ("person", "item", "outcome", "option", "seconds", "proficiency")
    )
    scored = Scored(person.astype(int), item.astype(int), (outcome == RIGHT) * 1.0, table.persons, len(table.items))

    reliability, models = classical.reliability(scored), Models(table, scored, settings)
    estimates, linked_sets = models.item_columns(), models.linked_sets()
    held_out = checks.held_out(models.chosen, scored)
    choices = choices_by_ability(table, scored, held_out, models.chosen.abilities.mean)
    groups, dif = compare_groups(scored, table.groups, models.rasch.abilities.mean, settings.reference_group)

    concept = five_point_estimates.concept_numbers(table)
    timing = five_point_estimates.timing(scored, seconds, concept, hasty, settings)
    proficiency = five_point_estimates.proficiency_of(scored, given, concept, models.rasch.b)
    banding = five_point_estimates.banding(scored, proficiency, is_hasty[is_scored], concept, settings)

    results: list[ItemResult] = records(
        concept=[one.concept for one in table.items],
        **_classical_columns(table, scored),
        alpha_without=reliability.alpha_without,
        **estimates,
        linked_set=linked_sets,
        **choices._asdict(),
        times=timing.items,
        quick=five_point_estimates.quick_results(timing.quick),
        banded=banding.items,
        dif=[found[0] if found else None for found in dif],
        dif_by_group=dif,
        flags=[[] for _ in table.items],
    )
    items = {one.name: result for one, result in zip(table.items, results, strict=True)}
    findings = screen(table, scored, option, held_out.ability, results)
    for finding in findings:
        items[finding["item"]]["flags"].append(finding["code"])

    persons, difficulty = int(np.count_nonzero(scored.lengths)), estimates["b"]
    is_fitted = not np.isnan(difficulty).all()
    # One item, or one person, cannot show how much abilities differ.
    has_spread = is_fitted and np.count_nonzero(scored.lengths > 1) > 1
    analysis = ItemAnalysis(
        persons=persons,
        without_answers=table.persons - persons,
        responses=len(table.rows),
        model=settings.model,
        settings=asdict(settings),
        prior=settings.prior,
        converged=models.chosen.converged,
        loglik=models.chosen.loglik if persons else None,
        variance=models.chosen.variance if has_spread else None,
        alpha=plain(reliability.alpha),
        n_complete=int(scored.is_complete.sum()),
        sem=plain(reliability.sem),
        reliability=checks.marginal_reliability(models.chosen, scored.lengths > 0) if has_spread else None,
        linked_sets=len(set(linked_sets) - {None}),
        scores=_scores(scored) if persons else None,
        abilities=models.ability_histogram() if is_fitted else None,
        information=models.information(~np.isnan(difficulty)) if is_fitted else None,
        models=models.comparison(),
        time_edges=timing.edges,
        groups=groups,
        hasty=Hasty(timed=timed, count=int(hasty.sum()), dropped_everywhere=settings.drop_hasty),
        coverage=five_point_estimates.coverage(difficulty, timing.quick, banding, settings),
        strong_weak=five_point_estimates.strong_weak(scored, difficulty, proficiency),
        correlations=five_point_estimates.correlations(
            Measurement.from_fit(models.rasch, scored) if any(one.rating for one in table.items) else None,
            rating=[one.rating for one in table.items],
            model=difficulty,
            quick=timing.quick,
            banded=banding.b,
            p=ratio(scored.right, scored.answers),
        ),
        items=items,
        order=list(items),
        findings=findings,
        cautions=[],
    )
    analysis["cautions"] = cautions(analysis)
    if check_model:
        analysis["model_checks"] = check_assumptions(models, analysis["order"])
    return analysis


def _classical_columns(table: ResponseTable, scored: Scored) -> dict[str, Any]:
    skips, reports = (table.rows["item"][table.rows["outcome"] == kind] for kind in (SKIP, INVALID))
    return {
        "n": scored.answers,
        "correct": scored.right.astype(int),
        "skips": np.bincount(skips, minlength=scored.items),
        "reports": np.bincount(reports, minlength=scored.items),
        "p": ratio(scored.right, scored.answers),
        "r_rest": classical.correlations_with(scored, classical.rest_scores(scored)),
        "discrimination": classical.upper_lower(scored),
    }


def _scores(scored: Scored) -> Scores:
    lengths = scored.lengths[scored.lengths > 0]
    return summarise_scores(100 * scored.totals[scored.lengths > 0] / lengths, int(np.median(lengths)))


def summarise_scores(percent: np.ndarray, marks: int) -> Scores:
    """`marks` is how many there were to be had. Where wrong answers cost marks, a score can be below 0."""
    # Bins of a whole number of marks, centred on scores that can occur: any others would alternate full and empty.
    width = 100 / marks * np.ceil(marks / MOST_SCORE_BINS)
    below = width * np.ceil(max(-percent.min(), 0) / width)
    edges = np.arange(-50 / marks - below, max(percent.max(), 100) + width, width)
    return Scores(
        mean=float(percent.mean()),
        sd=float(percent.std(ddof=1)) if len(percent) > 1 else None,
        median=float(np.median(percent)),
        histogram=Histogram(edges=edges.round(6).tolist(), counts=np.histogram(percent, edges)[0].tolist()),
    )
