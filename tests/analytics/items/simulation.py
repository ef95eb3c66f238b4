import numpy as np
from scipy.special import expit

from analytics.items.table import INVALID, NO_OPTION, RIGHT, SKIP, WRONG, Item, ResponseTable, make_rows


def scored_table(cells, **fields):
    """From persons × items of outcomes, with NaN for not seen."""
    cells = np.array(cells, dtype=float)
    person, item = np.nonzero(~np.isnan(cells))
    known = {name: fields.pop(name)[person, item] for name in ("seconds", "proficiency") if name in fields}
    items = fields.pop("items", [Item(f"q{column}") for column in range(cells.shape[1])])
    return ResponseTable(items, len(cells), make_rows(person, item, cells[person, item], **known), **fields)


def sound_test(seed, persons=60, items=24, options=3, miskeyed=(), unfair=0.0, slope=None, reports=0.01):
    """Simulated: those who do not know guess, unevenly, or skip. The second group is half a logit abler.

    Option 0 is right. A `miskeyed` item has option 1 as its key, and `unfair` makes item 0 harder for the second group.
    """
    draw = np.random.default_rng(seed)
    is_second = np.arange(persons) % 2
    ability = draw.normal(0.5 * is_second - 0.25, 1)
    distance = ability[:, None] - draw.normal(0, 1.2, items)
    distance[:, 0] -= unfair * is_second
    knows = draw.random((persons, items)) < expit(
        (draw.lognormal(0, 0.35, items) if slope is None else slope) * distance
    )
    appeal = draw.dirichlet([4] * options, items).cumsum(axis=1)
    option = np.where(knows, 0, (draw.random((persons, items, 1)) > appeal[:, :-1]).sum(axis=2))
    keys = np.isin(np.arange(items), miskeyed).astype(int)
    outcome = np.where(option == keys, RIGHT, WRONG)
    outcome[~knows & (draw.random(knows.shape) < 0.1)] = SKIP
    outcome[draw.random(knows.shape) < reports] = INVALID
    option[outcome >= SKIP] = NO_OPTION
    person, item = np.indices(knows.shape).reshape(2, -1)
    seconds = draw.lognormal(3, 0.6, len(person))
    return ResponseTable(
        [Item(f"q{column}", options="ABCDE"[:options], keys=[key]) for column, key in enumerate(keys.tolist())],
        persons,
        make_rows(person, item, outcome.ravel(), option=option.ravel(), seconds=seconds),
        [("first", "second")[group] for group in is_second],
    )
