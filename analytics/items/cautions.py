"""What limits an item analysis, in plain words."""

from collections.abc import Iterator

from analytics.items.records import ItemAnalysis
from analytics.items.screening import FEWEST_ANSWERS
from analytics.items.settings import MODELS
from config.phrases import counted, some_of

SMALL_CLASS = 30
ANSWERS_FOR = {"2pl": 200, "3pl": 1000}
SMALL_GROUP = 100


def cautions(analysis: ItemAnalysis) -> list[str]:
    """The gravest first."""
    if not analysis["persons"]:
        return ["There are no answers to analyse."]
    return [*_about_the_data(analysis), *_about_the_model(analysis), *_about_items(analysis)]


def _about_the_data(analysis: ItemAnalysis) -> Iterator[str]:
    persons, groups, hasty = analysis["persons"], analysis["groups"], analysis["hasty"]
    if persons < FEWEST_ANSWERS:
        yield (
            f"With only {counted(persons, 'learner')}, every figure is very rough, and faulty questions cannot be"
            f" told from chance. Looking for them takes {FEWEST_ANSWERS} answers to a question."
        )
    elif persons < SMALL_CLASS:
        yield f"With only {persons} learners, the figures are rough, and only glaring faults can be found."
    if analysis["linked_sets"] > 1:
        yield (
            f"The questions fall into {analysis['linked_sets']:,} sets that share no learner, so they are not linked."
            " Difficulties from different sets compare only if their learners were equally able."
        )
    if analysis["alpha"] is not None and analysis["n_complete"] < persons / 2:
        yield f"Alpha rests on the {analysis['n_complete']:,} of {persons:,} learners who answered every question."
    if groups and (smallest := min(groups["sizes"].values())) < SMALL_GROUP:
        yield f"With {counted(smallest, 'learner')} in the smallest group, only a large bias against it can show."
    if hasty["dropped_everywhere"] and hasty["count"]:
        yield f"Every statistic leaves out {counted(hasty['count'], 'hasty answer')}, quick right ones among them."


def _about_the_model(analysis: ItemAnalysis) -> Iterator[str]:
    name, answers = MODELS[analysis["model"]], sorted(item["n"] for item in analysis["items"].values() if item["n"])
    if not analysis["converged"]:
        remedy = "a simpler model" if analysis["prior"] else "the prior, or a simpler model"
        yield f"The {name} fit did not converge, so its estimates should not be relied on. Try {remedy}."
    if (typical := answers[len(answers) // 2]) < (needed := ANSWERS_FOR.get(analysis["model"], 0)):
        yield f"{name} needs about {needed:,} answers to a question, and has {typical:,}. Rasch is the safer choice."


def _about_items(analysis: ItemAnalysis) -> Iterator[str]:
    items = analysis["items"].items()
    extreme = [name for name, item in items if item["p"] in (0, 1)]
    lost = [name for name, item in items if item["b"] is None and item["p"] not in (None, 0, 1)]
    flat = [name for name, item in items if item["se_a"] and item["a"] and item["a"] < 2 * item["se_a"]]
    outcome = "its difficulty is little more than a bound" if analysis["prior"] else "it has no difficulty"
    for names, what in (
        ([name for name, item in items if not item["n"]], "Nothing is known of a question without answers"),
        (extreme, f"Where everyone or no one got a question right, {outcome}"),
        (lost, "The model’s parameters cannot be estimated for some questions"),
        (flat, "Where a slope may be zero or below, the difficulty means little"),
    ):
        if names:
            yield f"{what}: question{'s' * (len(names) > 1)} {some_of(names)}."
