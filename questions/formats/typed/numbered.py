"""Numbered questions with lettered options, in the styles of Respondus, of test banks and of anyone's own paper."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from string import ascii_lowercase

from questions.formats.quiz import Files, LeftOutError, Quiz, no_files, other_kind, titled
from questions.formats.record import TRUE_AND_FALSE, Record

from .lines import Line, as_markdown

RATINGS = {"easy": 2, "medium": 3, "moderate": 3, "average": 3, "hard": 4, "difficult": 4}
SINGLE_ANSWER = ("", "mc", "tf", "multiple choice", "true/false")

_NUMBER = re.compile(r"_*\s*(?:(?:Q|Question)\.? ?(\d{1,4})(?:[.):]\s*|\s+|$)|(\d{1,4})(?:\)|[.:](?!\d)))", re.I)
_OPTION = re.compile(r"(\*?) ?\(?([A-Za-z])(?:\)|\.(?![a-z]\.))")
_FURTHER_OPTION = re.compile(r"(?:\t| {2})\s*(?=\*?\(?([A-Za-z])[.)]\s)| (?=\*?\(?([A-Za-z])\)\s)")
_STAR = re.compile(r"(?:\s\*|[✓✔]|[(\[]correct(?: answer)?[)\]])$", re.I)
_ANSWER = re.compile(r"(?:ans|(?:correct |right )?answer(?: key)?|correct|key)\s*[:=]\s*", re.I)
_EXPLANATION = re.compile(r"(?:explanation|rationale|feedback)\s*:\s*", re.I)
_DETAIL = re.compile(r"(?:^|(?<=\s))([A-Z]{3}|Diff|Difficulty|Topic|Title|Type|Points|Page Ref|Skill|Objective):\s*")
_ANSWER_LIST = re.compile(r"(?:answers|answer key|key|solutions)\s*:?", re.I)
_LISTED = re.compile(r"(\d{1,4})\s*[.):=-]?\s*(?:ANS:\s*)?(true|false|[a-z](?: ?, ?[a-z])*)\b", re.I)


@dataclass
class _Option:
    lines: list[Line]
    is_starred: bool
    feedback: list[Line] = field(default_factory=list)


@dataclass
class _Block:
    number: int
    stem: list[Line]
    details: dict[str, str]
    options: dict[str, _Option] = field(default_factory=dict)
    answer: str = ""
    explanation: list[Line] = field(default_factory=list)
    if_right: list[Line] = field(default_factory=list)
    if_wrong: list[Line] = field(default_factory=list)
    last_statement: int = 0  # the number of the last in a list within the stem

    @property
    def next_letter(self) -> str:
        return next((letter for letter in ascii_lowercase if letter not in self.options), "")


def recognises(lines: Sequence[Line]) -> bool:
    """Aiken has no numbers, though a stem or two of it may start with one."""
    texts = [line.text.strip() for line in lines[:5000]]
    numbers = sum(bool(_NUMBER.match(text)) for text in texts)
    firsts = sum(bool((found := _OPTION.match(text)) and found[2] in "aA") for text in texts)
    answers = sum(bool(_ANSWER.match(text)) for text in texts)
    bullets = sum(text.startswith("• ") for text in texts)
    return numbers >= 0.8 * (max(firsts, answers) or bullets / 5) > 0


def read(lines: Sequence[Line], quiz: Quiz, files: Files = no_files) -> None:
    reader, unit = _Reader(), "paragraph" if any(line.looks for line in lines) else "line"
    for line in lines:
        reader.take(line.part(0))
    reader.settle()
    for block in reader.blocks:
        first = next((line for line in block.stem if line.text), block.stem[0])
        quiz.take(titled(f"{unit} {first.number}", first.text), _question, block, quiz, files)
    for line in reader.strays:
        quiz.leave_out(titled(f"{unit} {line.number}", line.text), "This text is not part of a numbered question.")


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[_Block] = []
        self.strays: list[Line] = []
        self._open: list[Line] | None = None  # what a further line would continue
        self._held: list[Line] = []  # lines after an option, which continue it only if the question goes on
        self._coming: dict[str, str] = {}  # Respondus gives a question's title and type before it
        self._unanswered: list[_Block] | None = None  # once a list of answers has begun

    def take(self, line: Line) -> None:
        block = self.blocks[-1] if self.blocks else None
        if not line.text:
            if block and self._open is not block.stem:
                self._open = None
        elif block and _ANSWER_LIST.fullmatch(line.text):
            self.settle()
            self._unanswered = [one for one in self.blocks if not one.answer]
        elif self._unanswered is not None and _LISTED.match(line.text) and _is_answers(line.text):
            self._take_answers(line, self._unanswered)
        elif (found := _NUMBER.match(line.text)) and self._starts_question(int(found[1] or found[2])):
            self.settle()
            self._unanswered = None
            self.blocks.append(_Block(int(found[1] or found[2]), [line.part(found.end())], self._coming))
            self._open, self._coming = self.blocks[-1].stem, {}
        elif (found := _DETAIL.match(line.text)) and found[1] in ("Title", "Type", "Points"):
            self._coming |= _details(line.text)
        elif not block or not self._take_part(block, line):
            self._take_text(block, line)

    def settle(self) -> None:
        self.strays += self._held[:1]
        self._held, self._open = [], None

    def _starts_question(self, number: int) -> bool:
        """Or else it is one of the numbered statements in a stem."""
        if not self.blocks or (block := self.blocks[-1]).options or block.answer:
            return True
        if number != block.last_statement + 1:
            return True
        block.last_statement = number
        return False

    def _take_answers(self, line: Line, unanswered: list[_Block]) -> None:
        """Each section may number its questions from 1."""
        for number, answer in _LISTED.findall(line.text):
            if block := next((one for one in unanswered if one.number == int(number)), None):
                block.answer = answer
                unanswered[:] = [one for one in unanswered if one is not block]

    def _take_part(self, block: _Block, line: Line) -> bool:
        last = block.options[next(reversed(block.options))] if block.options else None
        if (found := _OPTION.match(line.text)) and found[2].lower() == block.next_letter and not block.answer:
            self._continue(last)
            self._take_options(block, line)
        elif (found := _ANSWER.match(line.text)) and not block.answer:
            self._continue(last)
            rest = line.text[found.end() :]
            block.answer, self._open = _DETAIL.split(rest)[0].strip(), None
            block.details |= _details(rest)
        elif found := _EXPLANATION.match(line.text):
            self._open = block.explanation
            self._open.append(line.part(found.end()))
        elif line.text.startswith("• ") and not block.options and not block.answer and not block.explanation[1:]:
            self._open = block.stem
            self._open.append(line)
        elif line.text[:2] in ("~ ", "@ "):
            general = block.if_right if line.text[0] == "~" else block.if_wrong if block.if_right else block.explanation
            self._open = last.feedback if last else general
            self._open.append(line.part(2))
        elif block.answer and _DETAIL.match(line.text):
            block.details |= _details(line.text)
            self._open = None
        else:
            return False
        return True

    def _continue(self, option: _Option | None) -> None:
        if option:
            option.lines += self._held
        self._held = []

    def _take_options(self, block: _Block, line: Line) -> None:
        """Several may share a line, and in two columns the one beside A is C."""
        starts, letter = [0], block.next_letter
        for found in _FURTHER_OPTION.finditer(line.text):
            further = (found[1] or found[2]).lower()
            if 0 < ord(further) - ord(letter) <= (3 if found[1] else 1) and further not in block.options:
                starts, letter = [*starts, found.end()], further
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            whole = line.part(start, end)
            label = _OPTION.match(whole.text)
            assert label
            text = whole.part(label.end())
            star = _STAR.search(text.text)
            option = _Option([text.part(0, star.start()) if star else text], bool(label[1] or star))
            block.options[label[2].lower()], self._open = option, option.lines

    def _take_text(self, block: _Block | None, line: Line) -> None:
        is_after_option = block and block.options and not block.answer and not block.explanation
        # In Word a line never wraps into a new paragraph.
        is_wrapped = not line.looks and not self._held and not line.text[0].isupper()
        if self._open is not None and (not is_after_option or is_wrapped):
            self._open.append(line)
        elif is_after_option:
            self._held.append(line)
        else:
            self.strays.append(line)


def _is_answers(text: str) -> bool:
    """Not a further section's question, such as “1. A heap is sorted.”"""
    rest = _LISTED.sub("", text).strip(" \t,;.")
    return not rest or not rest[0].isalpha() or bool(_DETAIL.match(rest))


def _details(text: str) -> dict[str, str]:
    parts = _DETAIL.split(text)[1:]
    return {name[:3].upper(): value.strip() for name, value in zip(parts[::2], parts[1::2], strict=True)}


def _question(block: _Block, quiz: Quiz, files: Files) -> Record:
    def text(lines: Sequence[Line], between: str = "\n") -> str:
        return as_markdown([line for line in lines if line.text], quiz, files, between)

    if (kind := block.details.get("TYP", "")).lower() not in SINGLE_ANSWER and not block.answer:
        raise other_kind(f"a question of the type “{kind}”")
    if any(line.is_in_table for line in block.stem[1:]):
        quiz.note("A table in the question has lost its columns.", matters=True)
    _take_other_markings(block)
    letters = sorted(block.options)
    if letters != list(ascii_lowercase[: len(letters)]):
        raise LeftOutError(f"It has no option {block.next_letter.upper()}.")
    options = [block.options[letter] for letter in letters]
    texts = [text(option.lines, " ") for option in options]
    if not options:
        if block.answer.lower().rstrip(".") not in ("t", "f", "true", "false"):
            raise LeftOutError("No options lettered a), b) and so on follow it.")
        texts, options = TRUE_AND_FALSE, [_Option([Line(0, word)], False) for word in TRUE_AND_FALSE]
    key = _key(block.answer, options, quiz)
    return Record(
        text(block.stem),
        texts,
        key,
        text(block.explanation),
        [text(one.feedback or (block.if_right if at == key else block.if_wrong)) for at, one in enumerate(options)],
        id=block.details.get("TIT", ""),
        concept=block.details.get("TOP", ""),
        rating=RATINGS.get(block.details.get("DIF", "").lower()),
    )


def _take_other_markings(block: _Block) -> None:
    """Bullets, and a star after the letter, mean other things too. So they count only where nothing else does."""
    bullets = list(takewhile(lambda line: line.text.startswith("• "), (one for one in block.stem[::-1] if one.text)))
    if not block.options and len(bullets) > 1:
        block.stem = block.stem[: block.stem.index(bullets[-1])]
        block.options = {
            at: _Option([line.part(2)], False) for at, line in zip(ascii_lowercase, bullets[::-1], strict=False)
        }
    options = block.options.values()
    if not block.answer and not any(option.is_starred for option in options):
        for option in options:
            if option.lines[0].text.startswith("*") and option.lines[0].text.count("*") == 1:
                option.lines[0], option.is_starred = option.lines[0].part(1), True


def _key(answer: str, options: list[_Option], quiz: Quiz) -> int:
    starred = [option.is_starred for option in options]
    if answer:
        key = _named(answer, [" ".join(line.text for line in option.lines) for option in options])
        if any(starred) and not starred[key]:
            raise LeftOutError("One option has a star, but the answer names another.")
        return key
    if any(starred):
        return quiz.key_among(starred)
    looks = [option.lines[0].emphasis for option in options]
    standing_out = [bool(look - frozenset.intersection(*looks)) for look in looks]
    if sum(standing_out) != 1:
        raise LeftOutError("No option is marked as right. Put * before it, or “Answer: b” after the options.")
    quiz.note("The one option in bold, underlined or in colour is taken as the right answer.")
    return standing_out.index(True)


def _named(answer: str, texts: list[str]) -> int:
    """By its letter, which its text may follow, or else by its text."""
    lowered, bare = [text.lower().rstrip(".") for text in texts], answer.lower().strip("(). ")
    if re.fullmatch(r"[a-z](?:\s*(?:,|&|and)\s*[a-z])+", bare):
        raise other_kind("a question with several right answers")
    letter = re.match(r"([a-z])(?:$|[.):]|\s+[-–(]|\t)", bare)
    position = ascii_lowercase.index(letter[1]) if letter else len(texts)
    bare = {"t": "true", "f": "false"}.get(bare, bare)
    if bare in lowered and (len(bare) > 1 or position >= len(texts)):
        return lowered.index(bare)
    if position >= len(texts):
        raise LeftOutError(f"The answer “{answer[:40]}” names none of its options.")
    return position
