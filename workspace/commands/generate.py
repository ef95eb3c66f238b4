"""`ontoquiz generate`: questions from tables or ontologies."""

import argparse
import gc
import json
from collections.abc import Sequence
from dataclasses import replace

from config.errors import InputError
from ontologies.knowledge.loading import collector_paused
from ontologies.knowledge.terms import local_name
from questions.difficulty import AUDIENCES, LEVELS, level_of_difficulty, shown_difficulty
from questions.difficulty.guessing import first_guess
from questions.formats.registry import FORMATS
from questions.generation import Generator, Question, Request

from .generator import add_generator_arguments, open_generator
from .output import add_output_argument, note, write
from .quizzes import as_text, record_of, write_quiz


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_generator_arguments(parser)
    add("--count", type=int, default=Request.count, metavar="N", help="how many questions (default: %(default)s)")
    add("--seed", type=int, default=Request.seed, metavar="S", help="the same seed gives the same questions")
    add("--size", type=int, action="append", default=[], metavar="N", help="conditions in a stem; repeat for several")
    add("--options", type=int, default=Request.options, metavar="N", help="2 to 5 (default: %(default)s)")
    add("--difficulty", choices=LEVELS, help="only questions that are guessed to be of this level")
    add("--level", choices=LEVELS, help="only questions of this level by the published scores")
    add("--pattern", action="append", default=[], metavar="P", help="kinds of condition, as in type,out; repeatable")
    add("--topic", action="append", default=[], metavar="T", help="a class, column, thing or value: its name or IRI")
    add("--valid", action="store_true", help="only questions that are easier for an expert than for a beginner")
    add("--audience", choices=AUDIENCES, default=Request.audience, help="whom the level is for (default: %(default)s)")
    add("--format", choices=["text", *FORMATS], default="text", help="text is for people, and is the default")
    add_output_argument(parser)


@collector_paused()
def run(arguments: argparse.Namespace) -> None:
    request = Request(
        count=arguments.count,
        seed=arguments.seed,
        sizes=tuple(arguments.size),
        patterns=tuple(arguments.pattern),
        options=arguments.options,
        level=arguments.level,
        difficulty=arguments.difficulty,
        audience=arguments.audience,
        valid_only=arguments.valid,
    )
    generator = open_generator(arguments)
    topics = tuple(handle for topic in arguments.topic for handle in find_topic(topic, generator))
    batch = generator.generate(replace(request, topics=topics))
    write_questions(batch.questions, arguments)
    if batch.shortfall:
        note(batch.shortfall)
    gc.freeze()  # The process is about to end, and need not walk and free its objects one by one.


def find_topic(topic: str, generator: Generator) -> list[str]:
    """The handles that an IRI, an identifier or a name stands for."""
    index, wanted = generator.index, topic.casefold()
    if index.number(topic) is not None:
        return [topic]
    terms = index.classes | index.properties | index.individuals | generator.glossary.values
    entries = map(generator.glossary.entry, terms)
    found = [one.handle for one in entries if wanted in (local_name(one.handle).casefold(), one.name.casefold())]
    if not found:
        raise InputError(f"--topic: the source has no class, property, thing or value called “{topic}”.")
    return found


def write_questions(questions: Sequence[Question], arguments: argparse.Namespace) -> None:
    if arguments.format == "text":
        write("".join(shown(*numbered) for numbered in enumerate(questions, 1)), arguments.output)
    elif arguments.format == "jsonl":
        write("".join(json.dumps(one.as_json(), ensure_ascii=False) + "\n" for one in questions), arguments.output)
    else:
        records = [record_of(question) for question in questions]
        write_quiz(records, arguments.format, {}, arguments.files[0].stem, arguments.output)


def shown(number: int, question: Question) -> str:
    validity = "valid" if question.valid else "not valid"
    logit = first_guess(question.clues).difficulty
    guess = f"{shown_difficulty(logit)} of 5, {level_of_difficulty(logit)}" if question.clues else "not known yet"
    published = f"published scores: {question.level} level (rank {question.rank:.2f}), {validity}"
    details = "; ".join([question.concept, f"difficulty {guess}", published, *question.tags])
    return as_text(number, question.stem, question.options, question.answer, question.explanation, details)
