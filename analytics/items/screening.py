"""Which items need the author's attention. A finding needs an effect that matters, and one that chance would not give.

The two findings that accuse, a wrong key and DIF, share out their risk of a false alarm over the whole test.
"""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, stdtr

from analytics.items.findings import KINDS
from analytics.items.number_formats import decimal, percent
from analytics.items.records import Finding, ItemResult, OptionResult
from analytics.items.table import NO_OPTION, ResponseTable
from psychometrics.agreement import wilson_interval
from psychometrics.classical import Scored, choice_correlations, correlations_with

FEWEST_ANSWERS = 10
KEY_RISK, DIF_RISK = 0.1, 0.04  # for a test; sound items lie well inside the first, as their keys do attract the able
ITEM_RISK = 0.01
WEAK_CORRELATION = 0.1
EASY, HARD = 0.87, 0.15  # shares correct; with options, hard is what a blind guess would get
RARE_CHOICE = 0.02
FEWEST_REPORTS, USUAL_REPORTS = 3, 0.05


class Context(NamedTuple):
    """What an item is judged against."""

    key_level: float
    dif_level: float
    typical_correlation: float
    typical_reports: float


class Evidence(NamedTuple):
    """Correlations with ability on the other items. Unlike rest scores, that is fair when tests differ in length."""

    correct: float
    options: np.ndarray


class Fault(NamedTuple):
    code: str
    message: str
    options: tuple[int, ...] = ()


def screen(
    table: ResponseTable, scored: Scored, option: np.ndarray, ability: np.ndarray, results: list[ItemResult]
) -> list[Finding]:
    """`option` and `ability`, which leaves the response's own item out, are for each scored response."""
    correlations = correlations_with(scored, ability)
    sizes = np.array([len(item.options) + 1 for item in table.items], dtype=int)
    ends = sizes.cumsum()
    choice = np.where(option == NO_OPTION, ends[scored.item] - 1, (ends - sizes)[scored.item] + option)
    by_option = choice_correlations(scored.item, choice, ability, np.arange(len(sizes)).repeat(sizes))
    context = _context(results, correlations)
    findings = [
        Finding(code=fault.code, item=item.name, options=list(fault.options), message=fault.message)
        for item, result, correlation, end in zip(table.items, results, correlations, ends, strict=True)
        for fault in _faults(result, Evidence(correlation, by_option[end - 1 - len(item.options) : end - 1]), context)
    ]
    return sorted(findings, key=lambda finding: list(KINDS).index(finding["code"]))


def _context(results: list[ItemResult], correlations: np.ndarray) -> Context:
    judged = sum(result["n"] >= FEWEST_ANSWERS for result in results)
    comparisons = sum(dif["chi2"] is not None for result in results for dif in result["dif_by_group"])
    reports = [result["reports"] / (result["n"] + result["reports"]) for result in results if result["n"]]
    typical = median(correlations[~np.isnan(correlations)].tolist() or [0])
    return Context(KEY_RISK / max(judged, 10), DIF_RISK / max(comparisons, 1), typical, median(reports or [0]))


def _faults(item: ItemResult, evidence: Evidence, context: Context) -> Iterator[Fault]:
    yield from filter(None, [_many_reports(item, context)])
    if item["n"] < FEWEST_ANSWERS:
        return
    # A wrong key explains the rest.
    if wrong_key := _suspect_key(item, evidence, context):
        yield wrong_key
        return
    extreme = _too_easy(item) or _too_hard(item)
    faults = [_dif(item, context), extreme or _no_discrimination(item, evidence, context), _unused_distractors(item)]
    yield from filter(None, faults)


def _chance_of(correlation: float, count: int) -> float:
    """Of a correlation at least this high where there is none. NaN stays NaN, and so passes no test."""
    return stdtr(count - 2, -correlation * np.sqrt((count - 2) / max(1 - correlation**2, 1e-12)))


def _suspect_key(item: ItemResult, evidence: Evidence, context: Context) -> Fault | None:
    """Either the key repels able learners, or a distractor behaves more like a key than it does."""
    repels = evidence.correct < -WEAK_CORRELATION and _chance_of(-evidence.correct, item["n"]) < context.key_level / 2
    strongest_right = item["bands"][-1]["p"]
    rivals = [
        position
        for position, (correlation, option) in enumerate(zip(evidence.options, item["options"], strict=False))
        if not option["is_key"] and correlation > 0 and option["by_band"][-1] > strongest_right
    ]
    position = max(rivals, key=lambda rival: item["options"][rival]["by_band"][-1], default=None)
    if position is not None and (repels or _beats_the_key(item, position, evidence, context)):
        rival, keys = item["options"][position], [option for option in item["options"] if option["is_key"]]
        message = (
            f"Option {_named([rival])} behaves like the right answer: {percent(rival['by_band'][-1])} of the strongest"
            f" learners chose it and {percent(rival['by_band'][0])} of the weakest, while only"
            f" {percent(strongest_right)} of the strongest chose the key{', ' * bool(keys)}{_named(keys)}."
        )
        return Fault("suspect_key", message, (position,))
    return Fault("suspect_key", f"Strong learners did worse than weak ones: {_ends(item)}.") if repels else None


def _beats_the_key(item: ItemResult, position: int, evidence: Evidence, context: Context) -> bool:
    """A common misconception can outpoll the key too, but there the key is the one that rises with ability."""
    correlation, strongest = evidence.options[position], item["bands"][-1]
    if correlation < np.nan_to_num(evidence.correct) + WEAK_CORRELATION:
        return False
    for_key, for_rival = (round(p * strongest["n"]) for p in (strongest["p"], item["options"][position]["by_band"][-1]))
    outpolls = bdtr(for_key, for_key + for_rival, 0.5) < context.key_level
    # Every distractor has its chance to rise by luck.
    rises = _chance_of(correlation, item["n"]) < context.key_level / max(len(evidence.options) - 1, 1)
    return outpolls or (rises and correlation > WEAK_CORRELATION)


def _no_discrimination(item: ItemResult, evidence: Evidence, context: Context) -> Fault | None:
    """Near the floor or the ceiling no item can correlate much, so those are let off."""
    if not (evidence.correct < WEAK_CORRELATION and 0.1 <= item["correct"] / item["n"] <= 0.9):
        return None
    expected = np.clip(context.typical_correlation, WEAK_CORRELATION, 0.9)
    shortfall = np.tanh(np.arctanh(expected) - np.arctanh(max(evidence.correct, -0.99)))
    if _chance_of(shortfall, item["n"]) >= ITEM_RISK:
        return None
    return Fault(
        "no_discrimination",
        f"Getting it right says little about ability: {_ends(item)}. The correlation is {decimal(evidence.correct)},"
        f" against {decimal(context.typical_correlation)} for a typical question here.",
    )


def _too_easy(item: ItemResult) -> Fault | None:
    if item["correct"] < 0.95 * item["n"] or wilson_interval(item["correct"] / item["n"], item["n"])[0] < EASY:
        return None
    return Fault("too_easy", f"{_got_it_right(item)}, so it says little about who knows more.")


def _too_hard(item: ItemResult) -> Fault | None:
    options = [option["is_key"] for option in item["options"] if option["kind"] == "option"]
    guess = sum(options) / len(options) if len(options) > 1 else None
    if wilson_interval(item["correct"] / item["n"], item["n"])[1] >= (guess or HARD):
        return None
    beside = f", where blind guesses would get {percent(guess)}" if guess else ""
    return Fault("too_hard", f"{_got_it_right(item)}{beside}.")


def _unused_distractors(item: ItemResult) -> Fault | None:
    """Rare overall, and rare among wrong answers too: on an easy item every distractor is rare."""
    wrong = {n: one for n, one in enumerate(item["options"]) if one["kind"] == "option" and not one["is_key"]}
    total = sum(option["count"] for option in wrong.values())
    unused = {
        position: option
        for position, option in wrong.items()
        if option["count"] < RARE_CHOICE * item["n"] and bdtr(option["count"], total, 1 / len(wrong)) < ITEM_RISK
    }
    if not unused:
        return None
    chosen = sum(option["count"] for option in unused.values())
    names = f"option{'s' * (len(unused) > 1)} {_named(list(unused.values()))}"
    message = f"Of {total:,} learners who chose a wrong option, {chosen or 'none'} chose {names}."
    return Fault("unused_distractor", message, tuple(unused))


def _many_reports(item: ItemResult, context: Context) -> Fault | None:
    reports, seen = item["reports"], item["n"] + item["reports"]
    usual = max(USUAL_REPORTS, min(context.typical_reports, 0.2))
    if reports < FEWEST_REPORTS or wilson_interval(reports / seen, seen)[0] <= usual:
        return None
    return Fault(
        "many_reports", f"{reports:,} of {seen:,} learners ({percent(reports / seen)}) reported it as invalid."
    )


def _dif(item: ItemResult, context: Context) -> Fault | None:
    for dif in item["dif_by_group"]:
        if dif["ets"] in ("B", "C") and dif["p_value"] is not None and dif["p_value"] < context.dif_level:
            odds = dif["odds_ratio"]
            size = f"{max(odds, 1 / odds):.1f} times the odds" if odds else "far better odds"
            other = dif["reference"] if dif["favours"] == dif["focal"] else dif["focal"]
            message = f"At equal ability, group “{dif['favours']}” had {size} of a right answer"
            return Fault("dif", f"{message} compared with group “{other}” (ETS class {dif['ets']}).")
    return None


def _named(options: list[OptionResult]) -> str:
    labels = (option["label"] for option in options)
    return " or ".join(f"“{label if len(label) <= 60 else label[:59] + '…'}”" for label in labels)


def _got_it_right(item: ItemResult) -> str:
    return f"{item['correct']:,} of {item['n']:,} learners ({percent(item['p'])}) got it right"


def _ends(item: ItemResult) -> str:
    weakest, strongest = item["bands"][0]["p"], item["bands"][-1]["p"]
    return f"{percent(strongest)} of the strongest learners got it right, and {percent(weakest)} of the weakest"
