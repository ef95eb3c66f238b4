"""Moodle XML, in which Moodle exports its question bank."""

import base64
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from lxml.etree import _Element as Element

from questions.formats import markup, xml
from questions.formats.quiz import LeftOutError, Quiz, from_base64, other_kind, titled
from questions.formats.record import TRUE_AND_FALSE, Record
from questions.formats.text import images

from . import naming

ATTACHMENTS = "@@PLUGINFILE@@/"

_KINDS = {
    "cloze": "a text with several gaps (cloze)",
    "essay": "an essay question",
    "shortanswer": "a short-answer question",
    "description": "a description rather than a question",
    "calculatedmulti": "a calculated question",
}


def read(root: Element, quiz: Quiz) -> None:
    concept = ""
    for question in root.iterchildren("question"):
        if question.get("type") == "category":
            concept = naming.concept_of(xml.text_at(question, "category/text"))
        else:
            title = xml.text_at(question, "name/text")
            quiz.take(titled(f"line {question.sourceline}", title), _question, question, title, concept, quiz)
    naming.use_titles_as_ids(quiz.records)


def _question(question: Element, title: str, concept: str, quiz: Quiz) -> Record:
    kind = question.get("type", "")
    if kind not in ("multichoice", "truefalse"):
        raise other_kind(_KINDS.get(kind, f"a question of the type “{kind[:40]}”"))
    stem = question.find("questiontext")
    if stem is None:
        raise LeftOutError("The question has no text.")

    def text(element: Element | None) -> str:
        return _text(element, stem.get("format", "html"), quiz)

    answers = question.findall("answer")
    key = quiz.key_among([xml.number(answer.get("fraction")) / 100 for answer in answers])
    if xml.text_at(question, "single") in ("false", "0"):
        quiz.note("It let learners tick several options. Only one is right, so they now choose one.")
    if xml.text_at(question, "hint/text"):
        quiz.note("Hints are dropped.")
    if_wrong, if_right = text(question.find("incorrectfeedback")), text(question.find("correctfeedback"))
    feedback = [
        f"{text(answer.find('feedback'))}\n\n{if_right if position == key else if_wrong}"
        for position, answer in enumerate(answers)
    ]
    is_in_order = xml.text_at(question, "shuffleanswers").lower() in ("false", "0")
    options = [text(answer) for answer in answers]
    return Record(
        text(stem) + _old_style_picture(question, quiz),
        [option.capitalize() for option in options] if kind == "truefalse" else options,
        key,
        text(question.find("generalfeedback")),
        feedback,
        id=xml.text_at(question, "idnumber"),
        concept=concept,
        tags=[tag.text or "" for tag in question.iterfind("tags/tag/text")],
        extra={"title": title},
    ).fixing([is_in_order] * len(options))


def _text(element: Element | None, usual_format: str, quiz: Quiz) -> str:
    holder = None if element is None else next(element.iterchildren("text"), None)
    if element is None or holder is None or not (holder.text or len(holder)):
        return ""

    def attached(address: str) -> bytes | None:
        path = "/" + unquote(address.partition("?")[0].removeprefix(ATTACHMENTS))
        files = (file for file in element.iterchildren("file") if file.get("path", "/") + file.get("name", "") == path)
        return next((from_base64(file.text or "") for file in files), None)

    if len(holder):  # Typed by hand, with tags that should have been escaped.
        return markup.Converter(quiz, attached).markdown(holder)
    return markup.from_moodle(holder.text, element.get("format", usual_format), quiz, attached)


def _old_style_picture(question: Element, quiz: Quiz) -> str:
    """Moodle 1.9 kept one picture beside the text."""
    name, data = xml.text_at(question, "image"), xml.text_at(question, "image_base64")
    return "\n\n" + quiz.picture(f"data:,{data}" if data else name, "", markup.no_files) if name or data else ""


def write(records: Sequence[Record], pictures: Mapping[str, bytes]) -> bytes:
    parts = [xml.DECLARATION, "<quiz>\n"]
    for category, record in naming.with_categories(records):
        if category:
            parts.append(f'<question type="category"><category>{_plain(category)}</category></question>\n')
        parts.append(_written(record, pictures))
    return "".join([*parts, "</quiz>\n"]).encode()


def _written(record: Record, pictures: Mapping[str, bytes]) -> str:
    def rich(markdown: str, *, inline: bool = False) -> str:
        files = (
            f'<file name="{name}" path="/" encoding="base64">{base64.b64encode(pictures[name]).decode()}</file>'
            for name in images.names_in(markdown)
            if name in pictures
        )
        return _plain(markup.to_html(markdown, ATTACHMENTS, inline=inline)) + "".join(files)

    is_true_false = record.options == TRUE_AND_FALSE
    lines = [
        f'<question type="{"truefalse" if is_true_false else "multichoice"}">',
        f"<name>{_plain(naming.title_of(record))}</name>",
        f'<questiontext format="html">{rich(record.stem)}</questiontext>',
        f'<generalfeedback format="html">{rich(record.explanation)}</generalfeedback>',
        f"<defaultgrade>1</defaultgrade><idnumber>{xml.text(record.id)}</idnumber>",
    ]
    if not is_true_false:
        # Moodle shuffles all of a question's options or none.
        shuffling = f"<shuffleanswers>{'false' if any(record.kept_in_place) else 'true'}</shuffleanswers>"
        lines.append(f"<single>true</single>{shuffling}<answernumbering>abc</answernumbering>")
    lines += [
        f'<answer fraction="{100 * is_key}" format="html">'
        f"{rich(option.lower() if is_true_false else option, inline=True)}"
        f'<feedback format="html">{rich(reply)}</feedback></answer>'
        for option, is_key, reply in record.choices
    ]
    if record.tags:
        lines.append(f"<tags>{''.join(f'<tag>{_plain(tag)}</tag>' for tag in record.tags)}</tags>")
    return "\n  ".join(lines) + "\n</question>\n"


def _plain(text: str) -> str:
    return f"<text>{xml.text(text)}</text>"
