"""Blackboard's tab-separated upload text, and its older pools. Its newer pools are QTI 1.2."""

import re

from lxml.etree import _Element as Element

from . import markup, xml
from .quiz import Files, LeftOutError, Quiz, other_kind, titled
from .record import TRUE_AND_FALSE, Record

OTHER_KINDS = {
    "ESS": "an essay",
    "SR": "a short answer",
    "FIB": "a gap to fill in",
    "FIB_PLUS": "several gaps to fill in",
    "NUM": "a number to type",
    "MAT": "a matching question",
    "ORD": "a list to put in order",
    "FIL": "a file to hand in",
    "OP": "an opinion scale",
    "JUMBLED_SENTENCE": "a jumbled sentence",
    "QUIZ_BOWL": "a quiz bowl question",
}
VERDICTS = {"correct": 1, "incorrect": 0}

_LINE = re.compile(rf"^\"?(MC|MA|TF|{'|'.join(OTHER_KINDS)})\"?\t", re.IGNORECASE | re.MULTILINE)


def is_upload_text(text: str) -> bool:
    start = text[:100_000].strip()
    return 2 * len(_LINE.findall(start)) > sum(bool(line.strip()) for line in start.split("\n"))


def read_upload_text(text: str, quiz: Quiz) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            kind, stem, *rest = [*map(_unquoted, line.strip().split("\t")), ""]
            quiz.take(titled(f"line {number}", stem), _from_line, kind.upper(), stem, list(filter(None, rest)), quiz)


def _unquoted(cell: str) -> str:
    """Excel puts quotation marks around a cell that has a comma or one of them."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' and re.search('[,"]', cell[1:-1]) else cell


def _from_line(kind: str, stem: str, cells: list[str], quiz: Quiz) -> Record:
    if kind in OTHER_KINDS:
        raise other_kind(OTHER_KINDS[kind])
    stem = markup.from_moodle(stem, "auto", quiz)
    if kind == "TF":
        if [cell.title() for cell in cells] not in (["True"], ["False"]):
            raise LeftOutError("A true/false question ends with a tab and then true or false.")
        return Record(stem, TRUE_AND_FALSE, TRUE_AND_FALSE.index(cells[0].title()))
    if kind not in ("MC", "MA"):
        raise LeftOutError("The line does not start with a type of question, such as MC or TF, and a tab.")
    options, verdicts = cells[::2], [cell.lower() for cell in cells[1::2]]
    if len(options) != len(verdicts) or not set(verdicts) <= VERDICTS.keys():
        raise LeftOutError("Each option must be followed by a tab and then correct or incorrect.")
    key = quiz.key_among([VERDICTS[verdict] for verdict in verdicts])
    return Record(stem, [markup.from_moodle(option, "auto", quiz) for option in options], key)


def read_pool(root: Element, quiz: Quiz, document: str, files: Files) -> None:
    concept = next((title.get("value", "") for title in root.iterchildren("TITLE")), "")
    for item in root:
        if item.tag.startswith("QUESTION_"):
            place = f"{document}{', ' * bool(document)}line {item.sourceline}"
            quiz.take(place, _from_pool, item, concept, quiz, files)


def _from_pool(item: Element, concept: str, quiz: Quiz, files: Files) -> Record:
    def text(element: Element, path: str) -> str:
        return markup.from_moodle(xml.text_at(element, path), "auto", quiz, files)

    if (kind := item.tag.removeprefix("QUESTION_")) not in ("MULTIPLECHOICE", "TRUEFALSE"):
        raise other_kind(f"a question of the type “{kind.lower()}”")
    answers, right = item.findall("ANSWER"), {one.get("answer_id") for one in item.iter("CORRECTANSWER")}
    key = quiz.key_among([answer.get("id") in right for answer in answers])
    pictures = [quiz.picture(image.text, "", files) for image in item.iterfind("BODY/IMAGE") if image.text]
    if_right, if_wrong = (text(item, f"GRADABLE/FEEDBACK_WHEN_{case}") for case in ("CORRECT", "INCORRECT"))
    return Record(
        "\n\n".join([text(item, "BODY/TEXT"), *pictures]),
        [text(answer, "TEXT") for answer in answers],
        key,
        feedback=[if_right if position == key else if_wrong for position in range(len(answers))],
        concept=concept,
    )
