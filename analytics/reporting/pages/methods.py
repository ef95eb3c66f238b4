"""What was analysed and how, in enough detail to report it."""

from operator import itemgetter

from analytics.items.number_formats import decimal
from analytics.items.settings import MODELS
from analytics.reporting import columns
from analytics.reporting.blocks import Facts, Section, Table
from analytics.reporting.records import CARRIES_CLASS_ERROR
from analytics.reporting.report import Report
from config.phrases import counted
from psychometrics.group_settings import SMALLEST_GROUP

NARROWED = (
    "Findings, measured difficulty and trait groups rest on all of the questions. The other statistics treat these as"
    " a test of their own."
)
QUESTIONS_SAMPLED = "They treat the questions as a sample, and leave out the error of measuring them on this class."
BOTH_SAMPLED = (
    "They treat the questions as a sample. Those of correlations and biases treat the learners as one too, by a"
    " jackknife, and a correlation’s also reaches as far as its correction for attenuation."
)
COMPARISONS = (
    "Steiger’s (1980) test on the questions that both predictors speak for, with the jackknife’s variance added, and"
    " Holm’s adjustment."
)
MODEL_CHECKS = (
    "Parallel analysis of the Pearson correlations, Yen’s Q3, and lz under −1.645, the last two at posterior mean"
    " abilities. Each is held against the 98th percentile of 99 classes simulated from the fitted model."
)


def sections(report: Report) -> list[Section]:
    settings = Table(
        "settings",
        "Settings",
        [columns.text("Setting", itemgetter(0)), columns.text("Value", lambda row: str(row[1]))],
        list(report.record["settings"].items()),
    )
    methods = _item_methods(report) | (_judging_methods(report) if "evaluation" in report.record else {})
    return [
        Section("What was analysed", blocks=[Facts(_data(report))]),
        Section("Methods", blocks=[Facts(methods)]),
        Section("The settings in full", "With the responses and this release, they repeat the run.", [settings]),
    ]


def _data(report: Report) -> dict[str, str]:
    record, items = report.record, report.items
    learners = f"{items['persons']:,}"
    if cohort := record.get("cohort"):
        learners += f" ({cohort['simulated']:,} simulated)" if cohort["simulated"] else ""
        left_out = {
            "declined research use": cohort["declined"],
            "answered nothing new to them": cohort["without_responses"],
        }
    else:
        left_out = {"answered nothing": items["without_answers"]}
    learners += "." + "".join(f" Left out: {count:,} who {why}." for why, count in left_out.items() if count)
    narrowed = f", those {record['narrowing']}. {NARROWED}" if record["narrowing"] else "."
    return {
        "Learners": learners,
        "Questions": f"{len(report.analysed):,}{narrowed}",
        "Responses": f"{items['responses']:,}, only each learner’s first to a question. SKIP counts as wrong. INVALID"
        " reports, blanks and void questions are left out.",
        "Software": f"Ontoquiz {record['release']}.",
    }


def _item_methods(report: Report) -> dict[str, str]:
    items, settings = report.items, report.settings.items
    priors = "with weak priors, N(0, 3²) for difficulty" if items["prior"] else "without priors"
    floor = " The floor c is fixed at 1 / options." if settings.fixed_guessing else ""
    outcome = "converged" if items["converged"] else "did not converge"
    dropped = "every statistic" if settings.drop_hasty else "the banded fit only"
    methods = {
        "Model": f"{MODELS[items['model']]}, by marginal maximum likelihood, {priors}.{floor} P(correct) = c + (1 − c)"
        f" / (1 + exp(−a (θ − b))), in logits, with mean ability 0. The fit {outcome}, at a log-likelihood of"
        f" {decimal(items['loglik'])} and an ability variance of {decimal(items['variance'])}. Standard errors come"
        " from the observed information.",
        "Findings": "Each is raised only where the evidence is beyond sampling error, so a small class raises few.",
        "Hasty answers": f"Those under the 15th percentile of time in their concept: {items['hasty']['count']:,},"
        f" dropped from {dropped}.",
        "Quick estimate": f"w1 · log10(wrong / correct) + w2 · (median − shortest time) / (longest − shortest) + (5 −"
        f" 2·w1 − w2), with w1 = {settings.wrong_weight:g} and w2 = {settings.time_weight:g}. Times are capped at"
        f" {settings.idle_seconds:g} seconds.",
        "Banded Rasch": f"After Baker (2001): {settings.bands} bands of proficiency of equal width, each needing up to"
        f" {counted(settings.band_learners, 'learner')}, and b by maximum likelihood at their midpoints.",
    }
    if items.get("model_checks"):
        methods["Checks of the model"] = MODEL_CHECKS
    if groups := items["groups"]:
        methods["DIF"] = f"Mantel-Haenszel, against the group “{groups['reference']}”, with the ETS classes."
    return methods


def _judging_methods(report: Report) -> dict[str, str]:
    settings = report.settings.groups
    basis = "thirds by ability, estimated without the question being judged"
    if report.record["evaluation"]["groups"]["basis"] == "self_rating":
        bands = f"grade bands from {settings.medium_grade:g} and {settings.high_grade:g}"
        basis = f"self-ratings, with {bands if settings.grade_check else 'no grade check'}"
        basis += ", cut to equal size" if settings.equal_groups else ", not cut to equal size"
    sampled = BOTH_SAMPLED if report.record["format"] >= CARRIES_CLASS_ERROR else QUESTIONS_SAMPLED
    low, medium, high = map(decimal, settings.thetas)
    return {
        "Measured difficulty": "Predictions and ratings are judged against a Rasch fit with a N(0, 3²) prior that knows"
        f" nothing of them, whichever model is chosen above. A question needs {SMALLEST_GROUP} answers.",
        "Trait groups": f"After Vinu and Kumar, “Modeling of Item-Difficulty for Ontology-based MCQs”: {basis}."
        f" θ = {low}, {medium} and {high}; tolerance {decimal(settings.tolerance)}; seed {settings.seed}.",
        "Intervals": "All are 95%: Bonett and Wright’s for Spearman’s correlation, Wilson’s for agreement, and a"
        f" Bayesian bootstrap for kappa, which has linear weights. {sampled}",
        **({"Comparisons": COMPARISONS} if report.record["evaluation"].get("comparisons") else {}),
        "Experts": "The ICC is for absolute agreement, and Krippendorff’s alpha is ordinal. A bias is the mean of"
        " rating less measured difficulty, which is held within 1 to 5 for this, since no rating can go beyond.",
    }
