"""Training a model, and predicting with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from threadpoolctl import threadpool_limits

from analytics.prediction import baselines
from analytics.prediction.examples import Example, Measured, Progress, quietly
from analytics.prediction.features import Blocks, Embed, Scaling, describe, input_of
from analytics.prediction.regressors import boosting
from analytics.prediction.regressors.ridge import Ridge, Targets
from analytics.prediction.report import REPORT_FORMAT, Report
from analytics.prediction.validation import Fitted, Learner, Validation, deal, error_variance, kinships
from config.errors import InputError
from questions.difficulty.guessing import Prediction, all_clues

FEWEST_QUESTIONS = 10
MOST_QUESTIONS = 20_000
FEWEST_CONCEPTS = 3
POINTS_SHOWN = 400
PREDICTED_AT_ONCE = 2_000


class TooLittleError(InputError):
    pass


@dataclass(frozen=True)
class Model:
    scaling: Scaling
    members: dict[str, Fitted]
    report: Report
    # Of the questions that it was trained on.
    fingerprints: np.ndarray
    concepts: list[str]

    def predict(self, examples: Sequence[Example], encoders: Sequence[Embed]) -> list[Prediction]:
        """`encoders` are those that it was trained with."""
        predictions = []
        for start in range(0, len(examples), PREDICTED_AT_ONCE):
            batch = examples[start : start + PREDICTED_AT_ONCE]
            blocks = self.scaling.apply(describe(batch, encoders))
            means = np.mean([member.predict(blocks) for member in self.members.values()], axis=0).tolist()
            predictions += [Prediction(mean, self._sd(one), "model") for mean, one in zip(means, batch, strict=True)]
        return predictions

    def replaces_guess(self, example: Example) -> bool:
        return example.first_guess.by in self.report["replaces"]

    def knows(self, example: Example) -> bool:
        """Whether it was trained on this question, in any version or copy."""
        return not self._known.isdisjoint(example.fingerprints)

    @cached_property
    def _known(self) -> set[int]:
        return set(self.fingerprints.tolist())

    def _sd(self, example: Example) -> float:
        """Wider for a question that lacks something that the model leans on."""
        sd = self.report["sd" if example.concept in self.concepts else "sd_in_new_concept"]
        clues = all_clues(example.clues, None, example.rating, example.assistant_rating)
        lacks = {name: name not in clues for name in ("ratings", "assistant", "names", "column")}
        lacks["ontology"] = example.rank is None
        lost = sum(size**2 for source, size in self.report["reliance"].items() if lacks.get(source))
        return (sd**2 + lost) ** 0.5


# The matrices are small enough that more threads only get in each other's way, and in the web server's.
@threadpool_limits.wrap(limits=1)
def train(bank: Sequence[Measured], encoders: Sequence[Embed], progress: Progress = quietly) -> Model:
    if len(bank) > MOST_QUESTIONS:
        bank = sorted(bank, key=lambda measured: measured.sd)[:MOST_QUESTIONS]
    examples = [measured.example for measured in bank]
    if len(bank) < FEWEST_QUESTIONS or len(set(kin := kinships(examples))) < FEWEST_QUESTIONS:
        raise TooLittleError(f"A model needs at least {FEWEST_QUESTIONS} different questions with a difficulty.")
    targets = Targets(np.array([one.difficulty for one in bank]), np.array([one.sd for one in bank]))
    raw = describe(examples, encoders)
    scaling = Scaling.fit(raw)
    blocks = scaling.apply(raw)
    learners = _learners(blocks)
    validation = Validation.run(learners, blocks, targets, deal(kin), progress)
    progress("Training on every question", None)
    return Model(
        scaling,
        {name: learners[name](blocks, targets) for name in validation.choose()},
        _report(examples, kin, blocks, validation),
        np.unique([example.fingerprints for example in examples]),
        sorted({example.concept for example in examples}),
    )


def _learners(blocks: Blocks) -> dict[str, Learner]:
    """Words and meaning say much the same in different ways, so a ridge model with each alone errs differently."""
    inputs = set(map(input_of, blocks))
    learners: dict[str, Learner] = {"ridge": Ridge.fit}
    learners |= {
        f"ridge without {text}": partial(_ridge_without, text) for text in ("words", "meaning") if text in inputs
    }
    if boosting.is_installed() and any(isinstance(block, np.ndarray) for block in blocks.values()):
        learners["catboost"] = boosting.Trees.fit
    return learners


def _ridge_without(source: str, blocks: Blocks, targets: Targets) -> Ridge:
    return Ridge.fit({name: block for name, block in blocks.items() if input_of(name) != source}, targets)


def _report(examples: Sequence[Example], kin: np.ndarray, blocks: Blocks, validation: Validation) -> Report:
    measured, held_out = validation.targets.difficulty, validation.held_out()
    variance = error_variance(held_out, validation.targets)
    shown = np.random.default_rng(0).permutation(len(measured))[:POINTS_SHOWN]
    return {
        "format": REPORT_FORMAT,
        "questions": len(examples),
        "errors": baselines.errors(held_out, measured),
        "rivals": baselines.rivals(examples, kin, validation),
        "learners": {name: baselines.errors(own, measured) for name, own in validation.predictions.items()},
        "chosen": validation.choose(),
        "replaces": baselines.beaten_guesses(examples, validation),
        "reliance": validation.reliance(),
        "sd": variance**0.5,
        "sd_in_new_concept": max(variance, _variance_in_new_concept(examples, blocks, validation.targets)) ** 0.5,
        "points": np.column_stack([held_out, measured])[shown].round(2).tolist(),
    }


def _variance_in_new_concept(examples: Sequence[Example], blocks: Blocks, targets: Targets) -> float:
    """From holding out whole concepts. With too few for that, the model is taken to know no more than the mean."""
    concepts = np.array([example.concept for example in examples])
    if len(set(concepts)) < FEWEST_CONCEPTS:
        return error_variance(np.full(len(examples), targets.mean), targets)
    apart = Validation.run({"ridge": Ridge.fit}, blocks, targets, deal(concepts), quietly)
    return error_variance(apart.held_out(), targets)
