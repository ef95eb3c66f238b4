"""`ontoquiz predict`: learn from one file's difficulties, and predict another's."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from analytics.items.number_formats import decimal
from analytics.prediction.examples import Measured
from analytics.prediction.quiz_examples import example_of, measured_of
from analytics.prediction.report import LEARNERS, REACH_90, RIVALS, Errors, Report, on_the_gain
from config import encoders as setting
from config.errors import InputError
from config.phrases import counted, some_of
from psychometrics.scale import on_scale
from questions.difficulty import level_of_difficulty, shown_difficulty
from questions.difficulty.guessing import NOT_KNOWN
from questions.formats.quiz import Quiz, by_reason
from questions.formats.record import Record
from questions.formats.registry import FORMATS

from . import convert
from .output import add_output_argument, note, write
from .quizzes import as_text, write_quiz

if TYPE_CHECKING:
    from analytics.prediction.features import Embed
    from analytics.prediction.model import Model

DECIMALS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bank", type=Path, metavar="BANK", help="questions with a measured difficulty, as JSON Lines or a table")
    add("new", type=Path, metavar="NEW", help="the questions to predict, in any format")
    add("--format", choices=["text", *FORMATS], default="text", help="text is for people (the default)")
    add_output_argument(parser)
    add(
        "--encoder",
        action="append",
        metavar="NAME",
        help=f"a folder, a model on the Hugging Face hub, or “{setting.NONE}”; repeat it to combine several "
        f"(default: ONTOQUIZ_ENCODERS, or else {setting.DEFAULT})",
    )
    convert.add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    bank, new = measured_in(read(arguments.bank, arguments)), read(arguments.new, arguments)
    from analytics.prediction.model import TooLittleError, train  # Slow to import, so bad files are refused first.

    progress = Steps()
    encoders = encoders_for(arguments.encoder, progress)
    try:
        model = train(bank, encoders, progress)
    except TooLittleError as error:
        raise InputError(f"{arguments.bank}: {error} It has {counted(len(bank), 'question')} with one.") from error
    describe(model.report)
    records = predicted(model, new.records, encoders)
    if arguments.format == "text":
        write("".join(shown(number, record) for number, record in enumerate(records, 1)), arguments.output)
    else:
        write_quiz(records, arguments.format, new.images, arguments.new.stem, arguments.output)


def read(path: Path, arguments: argparse.Namespace) -> Quiz:
    quiz = convert.read(path, arguments)
    for place, reason in quiz.left_out:
        note(f"{path}: left out {place}: {reason}")
    if not quiz.records:
        raise InputError(f"{path}: it has no question that can be read.")
    for reason, places in by_reason(quiz.changes).items():
        note(f"{path}: {some_of(places)}: {reason}")
    return quiz


def measured_in(quiz: Quiz) -> list[Measured]:
    """An export of a course says which of its difficulties contain a prediction. Those would teach nothing true."""
    given = [record for record in quiz.records if record.difficulty is not None]
    measured = [record for record in given if record.difficulty_source not in ("predicted", "blended")]
    if lacking := len(quiz.records) - len(given):
        note(f"{quiz.file}: not learning from {counted(lacking, 'question')} without a difficulty.")
    if guessed := len(given) - len(measured):
        note(f"{quiz.file}: not learning from {counted(guessed, 'question')} with a predicted or blended difficulty.")
    return list(map(measured_of, measured))


def encoders_for(chosen: list[str] | None, progress: "Steps") -> list["Embed"]:
    """The command goes on without a usual encoder that cannot be had, but not without one that it was told to use."""
    from analytics.prediction.encoders.sentences import open_encoders

    names = setting.names() if chosen is None else [name for name in chosen if name.lower() != setting.NONE]
    encoders, faults = open_encoders(names, progress)
    for name, fault in faults.items():
        if fault and chosen:
            raise InputError(f"--encoder {name}: {fault}")
        if fault:
            note(f"Going on without the encoder {name}. {fault}")
    return [partial(encoder.once, progress=progress) for encoder in encoders]


def predicted(model: "Model", records: Sequence[Record], encoders: Sequence["Embed"]) -> list[Record]:
    examples = list(map(example_of, records))
    if known := sum(model.knows(replace(example, identity="")) for example in examples):
        note(f"The bank holds {counted(known, 'new question')} already, so those predictions are no test of the model.")
    results, guessed = [], 0
    for record, example, learned in zip(records, examples, model.predict(examples, encoders), strict=True):
        keeps_guess = example.first_guess.by != NOT_KNOWN and not model.replaces_guess(example)
        guessed += keeps_guess
        difficulty, sd = (round(value, DECIMALS) for value in (example.first_guess if keeps_guess else learned)[:2])
        results.append(replace(record, difficulty=difficulty, difficulty_sd=sd, difficulty_source="predicted"))
    if guessed:
        note(f"For {counted(guessed, 'question')} the first guess stands: the model has not beaten it.")
    return results


def describe(report: Report) -> None:
    chosen = ", ".join(LEARNERS[name] for name in report["chosen"])
    note(f"Learned from {counted(report['questions'], 'question')}, with: {chosen}. Cross-validated, in logits:")
    note(error_line("The model", report["errors"]))
    for name, comparison in report["rivals"].items():
        is_partial = comparison["questions"] < report["questions"]
        basis = f"  on {comparison['questions']:,}, where the model's RMSE is {comparison['model']['rmse']:.3f}"
        note(error_line(RIVALS[name], comparison["rival"]) + basis * is_partial)
    note(on_the_gain(report))


def error_line(name: str, errors: Errors) -> str:
    return f"  {name:32}MAE {errors['mae']:.3f}  RMSE {errors['rmse']:.3f}"


def shown(number: int, record: Record) -> str:
    assert record.difficulty is not None and record.difficulty_sd is not None
    logit, sd, example = record.difficulty, record.difficulty_sd, example_of(record)
    low, high = (decimal(on_scale(logit + side * REACH_90 * sd), 1) for side in (-1, 1))
    details = (
        f"{shown_difficulty(logit)} of 5, {level_of_difficulty(logit)} (90%: {low} to {high}); "
        f"difficulty {logit:z.2f}, difficulty_sd {sd:.2f}"
    )
    return as_text(number, example.stem, example.options, record.answer, "", details)


class Steps:
    """Progress on standard error: a line for each step, with a running percentage on a terminal."""

    step = ""

    def __call__(self, step: str, fraction: float | None) -> None:
        if step != self.step:
            self.step = step
            note(f"{step}…")
        if fraction is not None and sys.stderr.isatty():
            print(f"{fraction:4.0%}", end="\r", file=sys.stderr, flush=True)
