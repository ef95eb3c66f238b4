"""Reading a reply, which is untrusted text. It is read an entry at a time, so that one fault spoils only one entry."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from config.errors import InputError

LONGEST_REQUEST = 20_000
LONGEST_REPLY = 200_000
MOST_ENTRIES = 400
MOST_FAULTS = 30
LONGEST_FAULT = 400
# Every request ends so, which tells it from a reply.
LAST_WORDS = "Reply with the JSON object alone, in one code block.\n"

_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)
_BETWEEN = re.compile(r"(?:[\s,]|//[^\n]*)*")
_NEXT_OBJECT = re.compile(r"(?<=\})\s*(?:,\s*(?=\{)|(?=\]))")
_BARE_LIST = re.compile(r"\[(?=\s*\{)")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Entry = dict[str, Any]
# Checks one entry of a reply. Returns what tells it from the others and what to keep, or raises an InputError.
Check = Callable[[Any], tuple[str, Entry]]


@dataclass
class Reading:
    """The sound entries of a reply, by the name of their list, and what is wrong with the rest."""

    found: dict[str, list[Entry]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    entries: int = 0  # how many the reply had, sound or not


def read(reply: str, checks: Mapping[str, Check], earlier: Mapping[str, Sequence[Entry]] | None = None) -> Reading:
    """The first of `checks` is for the list that a reply must have. A mended reply is laid over the `earlier` one."""
    if len(reply) > LONGEST_REPLY:
        raise InputError(f"The reply is longer than {LONGEST_REPLY:,} characters, which is the limit.")
    if LAST_WORDS.strip() in reply:
        raise InputError("This has the request in it. Paste only what the assistant replied.")
    reply, reading = _THOUGHTS.sub("", reply), Reading()
    starts = {name: [found.end() for found in re.finditer(rf'"{name}"\s*:\s*\[', reply)] for name in checks}
    main = next(iter(checks))
    if not any(starts.values()) and (bare := _BARE_LIST.search(reply)):
        starts[main] = [bare.end()]
    if not starts[main] and not (earlier and any(starts.values())):
        reading.faults.append(f'The reply has no JSON object with a list called "{main}".')
    for name, check in checks.items():
        kept = {entry["key"]: entry for entry in (earlier or {}).get(name, ())}
        entries = (entry for start in starts[name] for entry in _entries(reply, start))
        for number, (text, entry) in enumerate(islice(entries, MOST_ENTRIES), 1):
            reading.entries += 1
            try:
                if isinstance(entry, InputError):
                    raise entry
                key, checked = check(entry)
                kept[key] = checked | {"key": key}
            except InputError as error:
                reading.faults.append(f'Entry {number} of "{name}", {shortened(text, 110)}: {error}')
        if next(entries, None):
            reading.faults.append(f'"{name}" has more than {MOST_ENTRIES} entries, and the rest were not read.')
        reading.found[name] = list(kept.values())
    reading.faults = [shortened(fault, LONGEST_FAULT) for fault in reading.faults[:MOST_FAULTS]]
    return reading


def repair_request(faults: Sequence[str]) -> str:
    """For the same conversation, so it need not repeat the request."""
    return "\n".join(
        [
            "A program read your reply, and kept what was sound. These are the faults that it found:",
            *(f"- {fault}" for fault in faults),
            "Send an object of the same form, with only the mended and the missing entries.",
            "Leave out any that you cannot mend.",
            LAST_WORDS,
        ]
    )


def text_in(entry: Any, name: str, longest: int, is_needed: bool = True) -> str:
    if not isinstance(entry, dict):
        raise InputError("It is not an object.")
    given = entry.get(name)
    if isinstance(given, bool) or not isinstance(given, str | int | float | None):
        raise InputError(f'"{name}" must be one text.')
    text = "" if given is None else " ".join(str(given).split())
    if is_needed and not text:
        raise InputError(f'It has no "{name}".')
    if len(text) > longest:
        raise InputError(f'"{name}" is longer than {longest:,} characters.')
    return text


def shortened(text: str, longest: int) -> str:
    """On one line, and fit to store."""
    line = storable(" ".join(text.split()))
    return line if len(line) <= longest else line[: longest - 1] + "…"


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def object_schema(properties: Mapping[str, Any], *optional: str) -> dict[str, Any]:
    """For servers that can hold a model to a JSON schema. A reply is checked all the same."""
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": dict(properties), "required": required, "additionalProperties": False}


def list_schema(items: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": dict(items)}


TEXT = {"type": "string"}


def _entries(reply: str, place: int) -> Iterator[tuple[str, Any]]:
    """Each entry of the list that opens just before `place`: its text, and its value or what is wrong with it."""
    while True:
        between = _BETWEEN.match(reply, place)
        assert between
        start = between.end()
        if reply.startswith("]", start):
            return
        try:
            entry, place = json.JSONDecoder().raw_decode(reply, start)
            if _UNSTORABLE.search(text := as_json(entry)) or "\\u0000" in text:
                entry = InputError("It has a character that is not text.")
        except (ValueError, RecursionError) as error:
            if not (onward := _NEXT_OBJECT.search(reply, start + 1)):
                yield reply[start:] or "at the end", InputError("The list breaks off here. Send the rest of it.")
                return
            place = onward.end()
            entry = InputError(f"It is not JSON ({getattr(error, 'msg', 'it is too large')}).")
        yield reply[start:place], entry
