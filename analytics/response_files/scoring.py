"""From what a file says was chosen to what was right."""

import re
from collections.abc import Mapping
from itertools import compress

import numpy as np

from analytics.items.table import NO_OPTION, RIGHT, SKIP, WRONG, Item, ResponseTable
from analytics.response_files.answers import UNSCORED, Answers, Wording
from analytics.response_files.cells import DECLINED
from analytics.response_files.keys import Key, read_keys
from analytics.response_files.names import some
from config.errors import InputError
from config.phrases import counted
from tables.columns import Column, Columns

MOST_OPTIONS = 26  # an item with more different answers was typed, not chosen
OMISSION_CODES = {"0", "8", "9", "88", "99", "999", "-1", "-9", "-99"}


def score(answers: Answers, keys: Mapping[str, Key] | None = None) -> tuple[ResponseTable, list[str]]:
    """The table, whose rows are those of `answers`, and notes on how they were read. `keys` overrule the file."""
    keys = {**answers.keys, **(keys or {})}
    items = [Item(name, answers.concepts.get(name, "")) for name in answers.items]
    items = [
        item._replace(concept=item.concept or key.concept, rating=key.rating) if (key := keys.get(item.name)) else item
        for item in items
    ]
    if answers.choices is None:
        return ResponseTable(items, len(answers.persons), answers.rows), answers.notes
    # A tool writes an option as it was set, so that TT and Tt are two.
    rows, choices = answers.rows.copy(), answers.choices if answers.usage.tool else _ignoring_case(answers.choices)
    if set(answers.unmarked()) - keys.keys():
        advice = (
            "Download it with the marks or right answers, or give a key." if answers.usage.tool else "Give a key too."
        )
        raise InputError(f"{answers.place}: it gives the options chosen, but not whether they were right. {advice}")
    notes = [*answers.notes, *(_skip_omissions(rows, choices, keys) if keys else [])]

    is_chosen = np.isin(rows["outcome"], (UNSCORED, RIGHT, WRONG)) & (choices.codes != _code(choices, ""))
    pairs, pair = np.unique(
        rows["item"][is_chosen] * np.int64(len(choices.values)) + choices.codes[is_chosen], return_inverse=True
    )
    was_right = np.bincount(pair, rows["outcome"][is_chosen] == RIGHT, len(pairs)) > np.bincount(pair) / 2
    owners, codes = np.divmod(pairs, len(choices.values))
    position, is_right = np.empty(len(pairs), dtype=int), np.empty(len(pairs), dtype=bool)
    for number, item in enumerate(items):
        own = slice(*np.searchsorted(owners, [number, number + 1]))
        chosen, wording = [choices.values[code] for code in codes[own]], answers.wordings.get(item.name, Wording())
        if item.name in keys:
            right = _right_of(keys[item.name].right, [*wording.options, *chosen])
        else:
            right = [*compress(chosen, was_right[own])] or [wording.key] * bool(wording.key)
        options = list(dict.fromkeys([*wording.options, *sorted({*chosen, *right}, key=_natural)]))
        is_right[own], position[own] = [choice in right for choice in chosen], NO_OPTION
        if chosen and len(options) <= MOST_OPTIONS:
            items[number] = item._replace(options=options, keys=sorted(map(options.index, right)))
            position[own] = [options.index(choice) for choice in chosen]
    rows["option"][is_chosen] = position[pair]
    if keys:
        is_keyed = np.array([item.name in keys for item in items])[owners[pair]]
        rows["outcome"][is_chosen] = np.where(is_keyed, is_right[pair], rows["outcome"][is_chosen])
    return ResponseTable(items, len(answers.persons), rows), notes


def with_keys(answers: Answers, columns: Columns) -> tuple[Answers, dict[str, Key]]:
    """The keys, and the answers to the questions that have one or that the file marks."""
    keys = read_keys(columns, answers.items)
    if answers.choices is None:
        raise InputError(f"{answers.place}: it has no options chosen for the key to mark. Leave the key out.")
    _check_keys(answers.place, answers.choices, keys)
    needing = answers.unmarked() if answers.usage.tool or answers.keys else answers.items
    return without_unkeyed(answers, [name for name in needing if name not in keys], columns.place), keys


def without_unkeyed(answers: Answers, unkeyed: list[str], source: str) -> Answers:
    if not unkeyed:
        return answers
    gone = set(unkeyed)
    kept = answers.only_items([name for name in answers.items if name not in gone])
    return kept.noting(f"Left out, as {source} has no key for them: {some(unkeyed)}.")


def _ignoring_case(choices: Column) -> Column:
    spelling = {value.casefold(): value for value in reversed(choices.values)}
    return choices.map(lambda value: value.upper() if len(value) == 1 else spelling[value.casefold()])


def _code(choices: Column, value: str) -> int:
    return choices.values.index(value) if value in choices.values else -1


def _right_of(key: str, chosen: list[str]) -> list[str]:
    """“A|C” accepts either, unless that is what someone wrote."""
    if key in chosen:
        return [key]
    spelling = {choice.casefold(): choice for choice in chosen}
    parts = re.split(r"\s*\|\s*", key)
    if re.fullmatch(r"\w(\s*([,;/]|or)\s*\w)+", key):
        parts = re.split(r"\s*(?:[,;/]|or)\s*", key)
    parts = [key] if key.casefold() in spelling else parts
    return list({spelling.get(part.casefold(), part.upper() if len(part) == 1 else part) for part in parts})


def _natural(label: str) -> tuple[int, str]:
    return len(label) if label.isdecimal() else 99, label.casefold()


def _skip_omissions(rows: np.ndarray, choices: Column, keys: Mapping[str, Key]) -> list[str]:
    """Beside options numbered from 1, a code such as 0 or 9 is no option. As a SKIP it scores just the same."""
    used = {choices.values[code] for code in np.unique(choices.codes[rows["outcome"] == UNSCORED])}
    options = next(count for count in range(len(used) + 1) if str(count + 1) not in used)
    codes = used - {str(number + 1) for number in range(options)}
    keyed = {key.right for key in keys.values()}
    # With few questions, 0 may be an option that is never the key.
    if options < 2 or not codes or not codes <= OMISSION_CODES or codes & keyed or ("0" in codes and len(keys) < 10):
        return []
    is_omitted = np.isin(choices.codes, [choices.values.index(code) for code in codes])
    rows["outcome"][is_omitted] = SKIP
    return [f"Read {some(sorted(codes))} as a SKIP, which counts as wrong ({counted(is_omitted.sum(), 'response')})."]


def _check_keys(place: str, choices: Column, keys: Mapping[str, Key]) -> None:
    written = sorted({value for value in _ignoring_case(choices).values if value and value.casefold() not in DECLINED})
    keyed = sorted({right for key in keys.values() for right in _right_of(key.right, written)})
    if set(written) <= {"0", "1"} and any(len(key) == 1 and key not in "01" for key in keyed):
        raise InputError(f"{place}: its cells are 0 and 1, so it is scored already. Leave the key out.")
    if written and set(written).isdisjoint(keyed):
        raise InputError(f"{place}: no answer matches a key. The answers are {some(written)}; the keys {some(keyed)}.")
