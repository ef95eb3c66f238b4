"""`ontoquiz templates`: the kinds of question that a source can give."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace

from config.errors import InputError
from config.phrases import counted
from questions.assistant.tasks import templates as task
from questions.assistant.tasks.templates import in_a_line
from questions.generation import Generator

from .generator import add_generator_arguments, open_generator, templates_file
from .output import add_output_argument, note, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_generator_arguments(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--format", choices=["text", "json"], default="text", help="json is for `generate --templates`")
    add(
        "--request",
        action="store_true",
        help="print what to paste into a chat assistant; with --templates, it asks for those to be revised",
    )
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.request:
        write(request(arguments), arguments.output)
        return
    generator = open_generator(arguments)
    text = as_json(generator) if arguments.format == "json" else "\n".join(for_people(generator))
    write(text + "\n", arguments.output)


def request(arguments: argparse.Namespace) -> str:
    """Faulty templates are no reason to refuse: mending them is what the request is for."""
    generator = open_generator(argparse.Namespace(**vars(arguments) | {"templates": None}))
    if not arguments.templates:
        return task.request(generator)
    with templates_file(arguments.templates) as reply:
        if not (reading := task.Reader(generator).read(reply)).entries:
            raise InputError("It has no templates.")
    text, left_out = task.revision_request(generator, reading)
    if left_out:
        note(f"The request had no room for the last {counted(left_out, 'template')}.")
    return text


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
