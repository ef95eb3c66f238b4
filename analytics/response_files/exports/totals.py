"""The key of an export that has the answers and each person's total, but no mark for each question."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from analytics.response_files.exports.export import Export
from analytics.response_files.names import some
from tables.columns import coded

# With fewer, another key might give the same totals.
FEWEST_PERSONS = 10
MOST_UNSCORED, MOST_ROUNDS, MOST_OPTIONS = 6, 30, 26
MOST_CELLS = 5_000_000
ROUNDING = 0.06


def marked_by_totals(export: Export) -> Export:
    """Only if one key, with equal weights, gives exactly everyone's total. Otherwise it stays unmarked."""
    rows = sorted({one.row for one in export.responses} & export.totals.keys())
    written: dict[str, dict[int, str]] = defaultdict(dict)
    for one in export.responses:
        written[one.question][one.row] = one.answer or ""
    answers = {name: coded([own.get(row, "") for row in rows]) for name, own in written.items()}
    answers = {name: column for name, column in answers.items() if len(column.values) <= MOST_OPTIONS + 1}
    if len(rows) < FEWEST_PERSONS or not 0 < len(rows) * sum(len(one.values) for one in answers.values()) < MOST_CELLS:
        return export
    # For each question, who would score if each answer were the key. A blank stands for a question without one.
    options = [[*filter(None, column.values), ""] for column in answers.values()]
    scoring = [
        np.array([column.codes == column.values.index(one) if one else np.zeros(len(rows)) for one in own], dtype=float)
        for column, own in zip(answers.values(), options, strict=True)
    ]
    shares = np.array([export.totals[row] for row in rows])
    for scored in range(len(answers), max(0, len(answers) - MOST_UNSCORED), -1):
        counts = np.round(shares * scored)
        if np.abs(counts - shares * scored).max() < ROUNDING and (found := _solve(scoring, counts)):
            keys = {name: own[at] for name, own, at in zip(answers, options, found, strict=True) if own[at]}
            if len(keys) == scored:
                return _marked(export, keys, [name for name in written if name not in keys])
    return export


def _solve(scoring: list[np.ndarray], counts: np.ndarray) -> list[int] | None:
    """From what the best persons chose, and from a regression; then one key is changed at a time while that helps."""
    weights = np.linalg.lstsq(np.vstack(scoring).T, counts, rcond=None)[0]
    by_regression = [int(own.argmax()) for own in np.split(weights, np.cumsum([len(one) for one in scoring])[:-1])]
    by_the_best = [int((own @ np.exp(counts - counts.max())).argmax()) for own in scoring]
    solutions = {tuple(keys) for keys in (by_regression, by_the_best) if _improve(keys, scoring, counts)}
    return list(solutions.pop()) if len(solutions) == 1 else None


def _improve(keys: list[int], scoring: list[np.ndarray], counts: np.ndarray) -> bool:
    missing = counts - sum(own[key] for own, key in zip(scoring, keys, strict=True))
    for _ in range(MOST_ROUNDS):
        before = list(keys)
        for question, own in enumerate(scoring):
            missing += own[keys[question]]
            keys[question] = int(((missing - own) ** 2).sum(axis=1).argmin())
            missing -= own[keys[question]]
        if keys == before:
            break
    return not missing.any()


def _marked(export: Export, keys: dict[str, str], others: list[str]) -> Export:
    responses = [
        one._replace(points=one.answer == keys[one.question], possible=1, key=keys[one.question])
        for one in export.responses
        if one.question in keys
    ]
    notes = ["The file has no key. One was worked out that gives exactly each person’s total: check it."]
    notes += [f"Not read as questions, as they add nothing to the totals: {some(others)}."] * bool(others)
    return replace(export, responses=responses, is_marked=True, notes=[*export.notes, *notes])
