"""`ontoquiz templates`: the kinds of question that a source can give."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace

from config.phrases import counted
from questions.generation import Generator, Question

from .generator import add_generator_arguments, open_generator
from .output import add_output_argument, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_generator_arguments(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text", help="json is for `generate --templates`")
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    generator = open_generator(arguments)
    text = as_json(generator) if arguments.format == "json" else "\n".join(for_people(generator))
    write(text + "\n", arguments.output)


def as_json(generator: Generator) -> str:
    listed = replace(generator.material.selection, templates=[one.template for one in generator.templates])
    file = {name: value for name, value in listed.as_json().items() if value and name != "ticks"}
    for entry, template in zip(file.setdefault("templates", []), listed.templates, strict=True):
        found = generator.yield_of(template)
        entry |= {"count": found.count, "examples": list(map(in_a_line, found.examples))}
    file["not_asked"] = {fact.name: fact.reason for fact in generator.facts() if fact.reason}
    return json.dumps(file, ensure_ascii=False, indent=2)


def for_people(generator: Generator) -> Iterator[str]:
    for template, _, doubt in generator.templates:
        found = generator.yield_of(template)
        count = f"{found.count} questions or more" if found.has_more else counted(found.count, "question")
        yield f"[{'x' if template.is_on else ' '}] {template.stem}  ({count})"
        yield from (f"      {line}" for line in (*map(in_a_line, found.examples), found.problem or doubt) if line)
    if left_out := [fact for fact in generator.facts() if fact.reason]:
        yield "\nNot asked:"
        yield from (f"  {fact.label}: {fact.reason}" for fact in left_out)


def in_a_line(question: Question) -> str:
    options = ("*" * (place == question.answer) + text for place, text in enumerate(question.options))
    return f"{question.stem}  {' / '.join(options)}"
