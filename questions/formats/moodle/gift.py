"""GIFT, Moodle's format for typing questions: ::title:: stem {=right ~wrong#feedback ####explanation}."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from questions.formats import markup
from questions.formats.quiz import LeftOutError, Quiz, other_kind, titled
from questions.formats.record import TRUE_AND_FALSE, Record
from questions.formats.text import images

from . import naming

# While a question is taken apart, each escaped character is swapped for a lone surrogate, which no text contains.
_SPECIAL = "\\:#={}~n"
_HIDDEN = {"\\" + mark: chr(0xD800 + number) for number, mark in enumerate(_SPECIAL)}
_SHOWN = {0xD800 + number: "\n" if mark == "n" else mark for number, mark in enumerate(_SPECIAL)}
_NEEDS_ESCAPE = re.compile(r"[\\:#={}~\n]")

_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?[0-9]+(?:[.,][0-9]*)?)%")
_TRUTH = {"T": 0, "TRUE": 0, "F": 1, "FALSE": 1}
_NEEDS_HTML = re.compile(r"\n|\s\s|->|&&|\$\$|\\[(\[]")


@dataclass
class _Block:
    line: int = 0
    concept: str = ""
    comments: str = ""
    lines: list[str] = field(default_factory=list)
    is_open: bool = False
    is_answered: bool = False


def read(text: str, quiz: Quiz) -> None:
    for block in _blocks(text):
        source = "\n".join(block.lines)
        title = _TITLE.match(source)
        name = _shown(title[1]).strip() if title else ""
        quiz.take(
            titled(f"line {block.line}", name), _question, source[title.end() if title else 0 :], name, block, quiz
        )
    naming.use_titles_as_ids(quiz.records)


def _blocks(text: str) -> Iterator[_Block]:
    """A blank line ends a question. People also leave it out before a title, and put one among the answers."""
    block, concept, comments, follows_gap = _Block(), "", "", False
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if not line:
            follows_gap = True
        elif line.startswith("//"):
            comments += line + "\n"
        elif line.upper().startswith("$CATEGORY:"):
            concept, follows_gap = naming.concept_of(line.partition(":")[2]), True
        else:
            continues = line[0] in "=~#}" if block.is_open else line[0] == "{" and not block.is_answered
            if (follows_gap and not continues) or (line.startswith("::") and block.is_answered) or not block.lines:
                if block.lines:
                    yield block
                block, raw = _Block(number, concept), line
            hidden = re.sub(r"\\[\\:#={}~n]", lambda escaped: _HIDDEN[escaped[0]], raw) if "\\" in raw else raw
            block.lines.append(hidden)
            block.comments += comments
            comments, follows_gap = "", False
            if "{" in hidden or "}" in hidden:
                block.is_open, block.is_answered = hidden.rfind("{") > hidden.rfind("}"), True
    if block.lines:
        yield block


def _question(source: str, title: str, block: _Block, quiz: Quiz) -> Record:
    before, answers, after = _parts(source)
    text_format = found[1] if (found := _FORMAT.match(before)) else "moodle"

    def text(part: str) -> str:
        own = _FORMAT.match(part)
        part = _shown(part[own.end() if own else 0 :].strip())
        return part and markup.from_moodle(part, own[1] if own else text_format, quiz)

    answers, _, explanation = answers.partition("####")
    options, answer, feedback = _answers(answers.strip(), quiz)
    # Answers in mid-sentence leave a gap. What has no letter or digit, such as a full stop, may also be a stray mark.
    has_gap = after.strip() in (".", "?", "!") or (re.search(r"\w", after) and not after.lstrip().startswith("//"))
    ids = _labels("id", block.comments)
    return Record(
        text(f"{before}_____{after}" if has_gap and options != TRUE_AND_FALSE else f"{before}{after * bool(has_gap)}"),
        [text(option) for option in options],
        answer,
        text(explanation),
        [text(reply) for reply in feedback],
        id=ids[-1] if ids else "",
        concept=block.concept,
        tags=_labels("tag", block.comments),
        extra={"title": title},
    )


def _shown(text: str) -> str:
    return text if text.isprintable() else text.translate(_SHOWN)


def _parts(source: str) -> list[str]:
    if re.search(r"\{\d*:[A-Z_]+:", source):
        raise other_kind("a text with several gaps (cloze)")
    braces = "".join(re.findall("[{}]", source))
    if not braces:
        raise LeftOutError("It has no answers between { and }, so it is a description rather than a question.")
    if braces == "{":
        raise LeftOutError("Its answers open with { and never close with }.")
    if braces != "{}":
        raise LeftOutError(
            r"It has more braces than one question needs. Leave a blank line between questions, "
            r"and write \{ and \} for braces in the text."
        )
    return re.split("[{}]", source)


def _answers(answers: str, quiz: Quiz) -> tuple[list[str], int, list[str]]:
    """The options, the key and each option's feedback."""
    verdict, *replies = answers.split("#")
    if (key := _TRUTH.get(verdict.strip().upper())) is not None:
        if_wrong, if_right = [*replies, "", ""][:2]
        return TRUE_AND_FALSE, key, [if_wrong, if_right] if key else [if_right, if_wrong]
    if not answers or answers.startswith("#"):
        raise other_kind("a numerical question" if answers else "an essay question")
    if "~" not in answers:
        raise other_kind("a matching question" if "->" in answers else "a short-answer question")
    if answers[0] not in "=~":
        raise LeftOutError("Its first option starts with neither = nor ~.")
    options, marks, feedback = [], [], []
    for sign, choice in re.findall(r"([=~])([^=~]*)", answers):
        weight = _WEIGHT.match(choice)
        option, _, reply = choice[weight.end() if weight else 0 :].partition("#")
        marks.append(float(weight[1].replace(",", ".")) / 100 if weight else sign == "=")
        options.append(option)
        feedback.append(reply)
    if answers.count("=") > 1 and marks.count(1) > 1:
        raise LeftOutError(r"More than one option is marked right with =. For an equals sign in the text, write \=.")
    return options, quiz.key_among(marks), feedback


def _labels(kind: str, comments: str) -> list[str]:
    return [label.replace(r"\]", "]") for label in re.findall(rf"\[{kind}:((?:\\\]|[^\]\n]){{1,400}})\]", comments)]


def write(records: Sequence[Record], pictures: Mapping[str, bytes]) -> bytes:
    blocks = []
    for category, record in naming.with_categories(records):
        blocks += [f"$CATEGORY: {category}\n"] if category else []
        blocks.append(_written(record, pictures))
    return "\n".join(blocks).encode()


def _written(record: Record, pictures: Mapping[str, bytes]) -> str:
    plain = record.plain_texts()
    if plain and any(map(_NEEDS_HTML.search, plain.values())):
        plain = None
    text_format = "[plain]" if plain else "[html]"

    def text(markdown: str, *, inline: bool = False) -> str:
        return _escaped(plain[markdown] if plain else _html(markdown, pictures, inline))

    def part(markdown: str, *, inline: bool = False) -> str:
        """Naming the format again keeps a leading % or [ from being read as a weight or a format."""
        written = text(markdown, inline=inline)
        return text_format + written if written.startswith(("%", "[")) else written

    if record.options == TRUE_AND_FALSE:
        replies = [record.feedback[1 - record.answer], record.feedback[record.answer]] if record.feedback else []
        lines = [("TRUE", "FALSE")[record.answer] + "".join(f"#{part(reply)} " for reply in replies)]
    else:
        lines = [
            f"{'=' if is_key else '~'}{part(option, inline=True)}{reply and ' #' + part(reply)}"
            for option, is_key, reply in record.choices
        ]
    lines += [f"####{part(record.explanation)}"] if record.explanation else []
    labels = [_label("id", record.id)] * bool(record.id) + [_label("tag", tag) for tag in record.tags]
    comment = f"// {' '.join(labels)}\n" if labels else ""
    title = record.id and f"::{_escaped(record.id)}::"
    return f"{comment}{title}{text_format}{text(record.stem)} {{\n" + "".join(f"\t{line}\n" for line in lines) + "}\n"


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda mark: "\\" + mark[0].replace("\n", "n"), text)


def _label(kind: str, label: str) -> str:
    return "[{}:{}]".format(kind, label.replace("]", r"\]") + " " * label.endswith("\\"))


def _html(markdown: str, pictures: Mapping[str, bytes], inline: bool) -> str:
    """GIFT has no attachments, so a picture goes into its own address."""

    def embedded(found: re.Match[str]) -> str:
        return f'<img src="{images.data_address(found[1], pictures.get(found[1], b""))}"'

    return re.sub(f'<img src="({images.NAME})"', embedded, markup.to_html(markdown, "", inline=inline))
