"""JSON Lines: a question on each line, with every field that Ontoquiz knows."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from .quiz import LeftOutError, Quiz, from_base64
from .record import Record, from_plain
from .text import images

NAMES = ("id", "concept", "creator", "difficulty_source")
NUMBERS = ("rating", "difficulty", "difficulty_sd")
_OWN = {"stem", "options", "answer", "explanation", "feedback", "fixed", "tags", "markup", "images", *NAMES, *NUMBERS}


def read(text: str, quiz: Quiz) -> None:
    """One JSON list of questions, or one question over several lines, is taken too."""
    with suppress(ValueError, RecursionError):
        whole = json.loads(text, parse_constant=lambda _: None)
        for number, fields in enumerate(whole if isinstance(whole, list) else [whole], 1):
            quiz.take(f"item {number}", _question, fields, quiz)
        return
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        if line.strip():
            quiz.take(f"line {number}", _line, line, quiz)


def _line(line: str, quiz: Quiz) -> Record:
    try:
        fields = json.loads(line, parse_constant=lambda _: None)
    except ValueError as error:
        raise LeftOutError(f"It is not valid JSON: {str(error).replace(' line 1', '')}.") from error
    return _question(fields, quiz)


def _question(fields: Any, quiz: Quiz) -> Record:
    if not isinstance(fields, dict) or not {"stem", "options", "answer"} <= fields.keys():
        raise LeftOutError("A question needs the fields “stem”, “options” and “answer”.")
    if fields.get("markup") != "markdown":
        return _as_written(fields).with_texts(from_plain)
    from .markup import from_markdown

    def attached(address: str) -> bytes | None:
        data = _field(fields, "images", dict, "an object", {}).get(images.name_in(address))
        return from_base64(data) if isinstance(data, str) else None

    return _as_written(fields).with_texts(lambda text: from_markdown(text, quiz, attached))


def _as_written(fields: dict[str, Any]) -> Record:
    answer = _field(fields, "answer", int | float, "the key’s position, as a number from 0", -1)
    if answer % 1:
        raise LeftOutError("“answer” must be a whole number.")
    fixed, wanted = fields.get("fixed") or [], [bool] * len(_texts(fields, "options"))
    if fixed and not (isinstance(fixed, list) and list(map(type, fixed)) == wanted):
        raise LeftOutError("“fixed” must be a list with true or false for each option.")
    return Record(
        _text(fields, "stem"),
        _texts(fields, "options"),
        int(answer),
        _text(fields, "explanation"),
        _texts(fields, "feedback"),
        tags=_texts(fields, "tags"),
        fixed=fixed,
        **{name: _text(fields, name) for name in NAMES},  # type: ignore[arg-type]
        **{name: _field(fields, name, int | float, "a number", None) for name in NUMBERS},
        extra={name: value for name, value in fields.items() if name not in _OWN},
    )


def _field(fields: dict[str, Any], name: str, kind: Any, description: str, default: Any) -> Any:
    value = fields.get(name)
    if value is not None and (isinstance(value, bool) or not isinstance(value, kind)):
        raise LeftOutError(f"“{name}” must be {description}.")
    return default if value is None else value


def _text(fields: dict[str, Any], name: str) -> str:
    return str(_field(fields, name, str | int | float, "text", ""))


def _texts(fields: dict[str, Any], name: str) -> list[str]:
    texts = _field(fields, name, list, "a list of texts", [])
    if not all(isinstance(text, str | int | float) for text in texts):
        raise LeftOutError(f"“{name}” must be a list of texts.")
    return [str(text) for text in texts]


def write(records: Sequence[Record], pictures: Mapping[str, bytes]) -> bytes:
    lines = (json.dumps(_as_json(record, pictures), ensure_ascii=False) + "\n" for record in records)
    return "".join(lines).encode(errors="backslashreplace")


def _as_json(record: Record, pictures: Mapping[str, bytes]) -> dict[str, Any]:
    plain = record.plain_texts()
    text = plain.__getitem__ if plain else str
    attached = [name for name in images.names_in(*record.texts) if name in pictures]
    fields = {
        "id": record.id,
        "stem": text(record.stem),
        "options": list(map(text, record.options)),
        "answer": record.answer,
        "explanation": text(record.explanation),
        "feedback": list(map(text, record.feedback)),
        "fixed": record.fixed,
        "markup": "" if plain else "markdown",
        **{name: getattr(record, name) for name in ("tags", *NAMES, *NUMBERS)},
        "images": {name: base64.b64encode(pictures[name]).decode() for name in attached},
    }
    return {name: value for name, value in fields.items() if value not in ("", None, [], {})} | record.extra
