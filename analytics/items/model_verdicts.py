"""What the checks of the model come to, in plain words."""

from math import comb

from analytics.items.findings import Verdict
from analytics.items.number_formats import decimal
from analytics.items.records import ModelChecks
from config.phrases import counted

# The share of pairs whose correlation is known. With fewer, the eigenvalues mostly show who was asked what.
ENOUGH_PAIRS = 0.9


def on_dimensions(checks: ModelChecks) -> Verdict:
    found = checks["dimensionality"]
    by_chance = max(found["if_one_ability"][1], found["if_unrelated"][1])
    detail = (
        "Parallel analysis asks whether the questions measure one thing. The second eigenvalue is"
        f" {decimal(found['eigenvalues'][1])}, where chance gives up to {decimal(by_chance)}."
    )
    if found["eigenvalues"][0] <= found["if_unrelated"][0]:
        unrelated = f"The first is {decimal(found['eigenvalues'][0])}, which unrelated questions could give."
        return Verdict("The questions do not show any ability in common", f"{detail} {unrelated}")
    if found["eigenvalues"][1] > by_chance:
        advice = "One score may hide strengths and weaknesses: try each concept apart."
        return Verdict("The questions seem to measure more than one thing", f"{detail} {advice}", "warning")
    if checks["local_dependence"]["pairs"] < ENOUGH_PAIRS * comb(checks["items"], 2):
        why = "But few learners answered many of the pairs of questions, which would hide a second ability."
        return Verdict("It cannot be told whether the questions measure one thing", f"{detail} {why}")
    return Verdict("No sign of a second ability", detail, "success")


def on_dependence(checks: ModelChecks) -> Verdict:
    found = checks["local_dependence"]
    detail = (
        "Q3 asks whether two questions go together more than ability explains, as when one gives the other away."
        f" Its mean over {counted(found['pairs'], 'pair')} is {decimal(found['mean'])}."
    )
    if found["dependent"]:
        headline = f"{counted(found['dependent'], 'pair of questions goes', 'pairs of questions go')} together"
        return Verdict(headline, f"{detail} Such pairs make the test look more reliable than it is.", "warning")
    return Verdict("No sign that questions depend on each other", detail, "success")


def on_persons(checks: ModelChecks) -> Verdict:
    found = checks["person_fit"]
    detail = (
        "Person fit (lz) asks whether a learner missed easy questions and got hard ones right, as careless or lucky"
        f" answering does. {found['misfitting']:,} of {checks['persons']:,} did, where the model expects about"
        f" {decimal(found['expected'], 0)}, and up to {decimal(found['most_by_chance'], 0)} by chance."
    )
    if found["misfitting"] > found["most_by_chance"]:
        advice = "Guessing or a wrong key does this too, so it is no evidence of cheating."
        return Verdict("More learners answered oddly than chance explains", f"{detail} {advice}", "warning")
    return Verdict("No more odd answering than chance gives", detail, "success")


CHECKS = {"dimensionality": on_dimensions, "local dependence": on_dependence, "person fit": on_persons}
