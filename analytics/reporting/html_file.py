"""A run as one HTML file, which needs no server and no network."""

import hashlib
from base64 import b64encode
from functools import partial
from importlib.metadata import version as installed_version

from markupsafe import Markup

from analytics.items.records import ItemAnalysis
from analytics.reporting.pages import PAGES
from analytics.reporting.pages import question as question_page
from analytics.reporting.records import FORMAT, QuestionRecord, Record
from analytics.reporting.rendering import Links, render, simulation_notice, templates
from analytics.reporting.report import Question, Report
from config.assets import ASSETS_DIR, PLOTLY_DIR

MOST_QUESTION_PAGES = 200
STYLES = [ASSETS_DIR / "static" / "css" / f"{name}.css" for name in ("base", "components", "analytics")]
SCRIPTS = [
    ("text/javascript", PLOTLY_DIR / "plotly.min.js"),
    ("module", ASSETS_DIR / "static" / "js" / "charts.js"),
    ("module", ASSETS_DIR / "static" / "js" / "tables.js"),
]


class Anchors(Links):
    def __init__(self, questions: list[Question]) -> None:
        self.of_question = {question.name: f"question-{number}" for number, question in enumerate(questions, 1)}

    def question(self, question: Question) -> str:
        return f"#{self.of_question[question.name]}" if question.name in self.of_question else ""

    def page(self, key: str) -> str:
        return f"#{key}" if key in PAGES else ""


def run_report(record: Record, subtitle: str) -> str:
    """It is made to be passed on, so it has pseudonyms only."""
    report, notice = Report(record), simulation_notice(record)
    shown = report.analysed
    if len(shown) > MOST_QUESTION_PAGES:
        shown = sorted(shown, key=lambda question: not question.item["flags"])[:MOST_QUESTION_PAGES]
    links = Anchors(shown)
    draw = partial(render, links=links, is_simulated=bool(notice), depth=3)
    pages = [(key, page.title, draw(page.sections(report))) for key, page in PAGES.items() if page.needs in record]
    questions = [(links.of_question[q.name], q, draw(question_page.sections(report, q))) for q in shown]
    scripts = [(kind, Markup(path.read_text("utf-8"))) for kind, path in SCRIPTS]
    return templates.get_template("document.html").render(
        title=record["title"],
        subtitle=subtitle,
        notice=notice,
        pages=pages,
        questions=questions,
        left_off=len(report.analysed) - len(shown),
        styles=Markup("\n".join(path.read_text("utf-8") for path in STYLES)),
        scripts=scripts,
        script_hashes=" ".join(_hash_of(script) for _, script in scripts),
    )


def item_report(analysis: ItemAnalysis, title: str) -> str:
    """For a file of responses, which says nothing about its questions but their names."""
    record = Record(
        format=FORMAT,
        title=title,
        narrowing="",
        release=installed_version("ontoquiz"),
        settings=analysis["settings"],
        questions=[_known_by_name(name, analysis["items"][name]["concept"]) for name in analysis["order"]],
        items=analysis,
    )
    return run_report(record, f"Item analysis by Ontoquiz {record['release']}.")


def _known_by_name(name: str, concept: str) -> QuestionRecord:
    return QuestionRecord(
        name=name,
        stem="",
        is_void=False,
        concept=concept,
        external_id="",
        creator="",
        valid=None,
        predicted_level=None,
        predicted_sd=None,
        predictions={},
        ratings={},
    )


def _hash_of(script: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
