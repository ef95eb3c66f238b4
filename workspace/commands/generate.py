"""`ontoquiz generate`: questions from ontology files."""

import argparse
import gc
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from config.errors import InputError
from ontologies.knowledge import Index, Options
from ontologies.knowledge.child import load_within_limits
from ontologies.knowledge.loading import collector_paused
from ontologies.knowledge.names import Names, languages
from ontologies.knowledge.terms import local_name
from questions.difficulty import AUDIENCES, LEVELS
from questions.formats.registry import FORMATS
from questions.generation import Generator, Question, Request, Wording

from .input import read_file
from .output import add_output_argument, note, write
from .quizzes import as_text, write_quiz


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="ontology files, read as one")
    add("--count", type=int, default=Request.count, metavar="N", help="how many questions (default: %(default)s)")
    add("--seed", type=int, default=Request.seed, metavar="S", help="the same seed gives the same questions")
    add("--size", type=int, action="append", default=[], metavar="N", help="conditions in a stem; repeat for several")
    add("--options", type=int, default=Request.options, metavar="N", help="2 to 5 (default: %(default)s)")
    add("--level", choices=LEVELS, help="only questions of this predicted level")
    add("--pattern", action="append", default=[], metavar="P", help="kinds of condition, as in type,out; repeatable")
    add("--topic", action="append", default=[], metavar="T", help="a class, property or entity: its name or IRI")
    add("--valid", action="store_true", help="only questions that are easier for an expert than for a beginner")
    add("--audience", choices=AUDIENCES, default=Request.audience, help="whom the level is for (default: %(default)s)")
    add("--language", metavar="TAG", help="the language of the labels to use (default: en)")
    add("--hermit", action="store_true", help="reason fully, with HermiT (needs Java)")
    add("--wording", type=Path, metavar="PATH", help="a JSON file of names, phrases and fixed words")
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
        audience=arguments.audience,
        valid_only=arguments.valid,
    )
    wording = read_wording(arguments.wording, arguments.language)
    index = load_within_limits(arguments.files, Options(hermit=arguments.hermit))
    if arguments.language and wording.language.partition("-")[0] not in [t.partition("-")[0] for t in languages(index)]:
        note(f"No label is tagged “{wording.language}”, so names come from untagged labels and identifiers.")
    topics = tuple(iri for topic in arguments.topic for iri in find_topic(topic, index, wording))
    batch = Generator(index, wording).generate(replace(request, topics=topics))
    write_questions(batch.questions, arguments)
    if batch.shortfall:
        note(batch.shortfall)
    gc.freeze()  # The process is about to end, and need not walk and free its objects one by one.


def read_wording(path: Path | None, language: str | None) -> Wording:
    data = read_file(path) if path else b"{}"
    try:
        wording = Wording.from_json(json.loads(data))
    except (ValueError, RecursionError, InputError) as error:
        raise InputError(f"{path}: {error}") from error
    return replace(wording, language=language.lower()) if language else wording


def find_topic(topic: str, index: Index, wording: Wording) -> list[str]:
    """The IRIs that an IRI, an identifier or a name stands for."""
    if index.number(topic) is not None:
        return [topic]
    names, wanted = Names(index, wording.language), topic.casefold()
    iris = {number: str(index.terms[number]) for number in index.classes | index.properties | index.individuals}
    found = [iri for n, iri in iris.items() if wanted in (local_name(iri).casefold(), (names.of(n) or "").casefold())]
    if not found:
        raise InputError(f"--topic: the ontology has no class, property or entity called “{topic}”.")
    return found


def write_questions(questions: Sequence[Question], arguments: argparse.Namespace) -> None:
    if arguments.format == "text":
        write("".join(shown(*numbered) for numbered in enumerate(questions, 1)), arguments.output)
    elif arguments.format == "jsonl":
        write("".join(json.dumps(one.as_json(), ensure_ascii=False) + "\n" for one in questions), arguments.output)
    else:
        from questions.formats.jsonl import from_json  # Slow to import, and the formats above do without it.

        records = [from_json(question.as_json()) for question in questions]
        write_quiz(records, arguments.format, {}, arguments.files[0].stem, arguments.output)


def shown(number: int, question: Question) -> str:
    validity = "valid" if question.valid else "not valid"
    details = "; ".join(
        [question.concept, f"{question.level} level (rank {question.rank:.2f})", validity, *question.tags]
    )
    return as_text(number, question.stem, question.options, question.answer, question.explanation, details)
