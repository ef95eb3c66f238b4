"""How a file writes the options chosen: by their text, letter or number in the bank."""

from collections.abc import Callable, Collection, Sequence
from string import ascii_uppercase

import numpy as np

from analytics.response_files.answers import Answers
from analytics.response_files.cells import DECLINED, tidied
from config.errors import InputError
from questions.bank.proofreading import plain_text
from questions.models import Version

AS_TEXT = "their text"
FROM_ZERO = "numbers from 0, in the bank’s order"
# In order of preference.
SPELLINGS: dict[str, Callable[[Version], Sequence[str]]] = {
    AS_TEXT: lambda version: [tidied(" ".join(text.split())) for text in plain_text(version)[1]],
    "letters, in the bank’s order": lambda version: ascii_uppercase[: len(version.options)],
    "numbers from 1, in the bank’s order": lambda version: [str(n + 1) for n in range(len(version.options))],
    FROM_ZERO: lambda version: [str(n) for n in range(len(version.options))],
}


def written(answers: Answers) -> dict[str, list[str]]:
    """The different choices that each question got."""
    found: dict[str, list[str]] = {name: [] for name in answers.items}
    if answers.choices:
        codes, values = answers.choices
        for pair in np.unique(answers.rows["item"] * np.int64(len(values)) + codes).tolist():
            item, code = divmod(pair, len(values))
            if values[code] and values[code].casefold() not in DECLINED:
                found[answers.items[item]].append(values[code])
    return found


def positions(spelling: str, version: Version, labels: Collection[str]) -> list[int | None]:
    """None for a label that names no option, or several."""
    names = [name.casefold() for name in SPELLINGS[spelling](version)]
    wanted = (" ".join(label.casefold().split()) for label in labels)
    return [names.index(name) if names.count(name) == 1 else None for name in wanted]


def spelling_of(place: str, versions: Sequence[Version], labels: Sequence[Collection[str]], must_know: bool) -> str:
    """The one that explains most of what was written. One file does not mix them."""
    readings = {
        spelling: [at for pair in zip(versions, labels, strict=True) for at in positions(spelling, *pair)]
        for spelling in SPELLINGS
    }
    # Beside options from 1, a 0 often marks an omission. So numbers are from 0 only if that explains them all.
    if None in readings[FROM_ZERO]:
        del readings[FROM_ZERO]
    best, *others = sorted(readings, key=lambda spelling: readings[spelling].count(None))
    rivals = [readings[other] for other in others if None not in readings[other]]
    if must_know and any(rival != readings[best] for rival in rivals):
        raise InputError(f"{place}: the choices could be written as {best}, or as {others[0]}. Add a file of keys.")
    return best
