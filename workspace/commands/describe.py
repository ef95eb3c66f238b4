"""`ontoquiz describe`: the readiness report of a source's files."""

import argparse
import json
import textwrap
from typing import Any

from ontologies.knowledge.report import describe, main_language
from ontologies.knowledge.report.tables import column_in_words, rows_in_words
from ontologies.knowledge.turtle import as_turtle
from workspace.commands.input import add_source_arguments, open_source
from workspace.commands.output import add_output_argument, write

HEADINGS = {
    "blocker": "What stops questions",
    "warning": "What will limit the questions",
    "note": "Worth knowing",
    "oddity": "What was odd in the files",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    parser.add_argument("--format", choices=["json", "turtle"], help="the report as JSON, or the source as Turtle")
    parser.add_argument("--language", metavar="TAG", help="the language of the labels to use")
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    index = open_source(arguments)
    if arguments.format == "turtle":
        write(b"".join(as_turtle(index.stated)), arguments.output)
        return
    report = describe(index, arguments.language or main_language(index))
    as_json = arguments.format == "json"
    write(json.dumps(report, ensure_ascii=False, indent=2) + "\n" if as_json else for_people(report), arguments.output)


def for_people(report: dict[str, Any]) -> str:
    lines = [f"{file['name']} ({file['syntax']})" for file in report["files"]] + [""]
    lines += map(rows_in_words, report["rows"])
    lines += [f"  {column['heading']}: {column_in_words(column)}" for column in report["columns"]]
    if any(file["syntax"] != "table" for file in report["files"]):
        lines += [f"{report[count]:>10,}  {count}" for count in ("classes", "properties", "individuals", "triples")]
        lines += [f"{report['inferred']:>10,}  more inferred{' with HermiT' * (report['reasoner'] == 'hermit')}"]
    if not any(finding["level"] in ("blocker", "warning") for finding in report["findings"]):
        lines += ["", "Nothing stands in the way of good questions."]
    for level, heading in HEADINGS.items():
        if findings := [finding for finding in report["findings"] if finding["level"] == level]:
            lines += ["", heading, *(line for finding in findings for line in _paragraph(finding))]
    # A label may hold control characters, which a terminal would obey.
    return "".join("".join(filter(str.isprintable, line)) + "\n" for line in lines)


def _paragraph(finding: dict[str, Any]) -> list[str]:
    def wrapped(text: str, start: str) -> list[str]:
        return textwrap.wrap(text, 100, initial_indent=start, subsequent_indent="    ", break_long_words=False)

    examples = [example["name"] for example in finding["examples"]]
    lines = [f"      {example}" for example in examples]
    if examples and max(map(len, examples)) < 40:
        lines = wrapped(f"For example: {'; '.join(examples)}", "    ")
    return wrapped(finding["message"], "  - ") + lines + wrapped(finding["advice"], "    ")
