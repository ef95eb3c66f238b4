"""How often tests raise the two findings that accuse: sound ones should not, and faulty ones should."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from analytics.items.analysis import analyse
from analytics.items.settings import ItemSettings
from analytics.items.table import ResponseTable
from analytics.response_files.reading import read_answers
from analytics.response_files.scoring import score, with_keys
from tables.columns import read_columns
from tests.analytics.items.simulation import sound_test

FIRST_SEED = 10_000  # none that a test uses
SOUND = {
    "60 learners, 24 questions": (500, {}),
    "60 learners, 60 questions of 5 options": (200, {"items": 60, "options": 5}),
    "60 learners, 10 true-or-false questions": (200, {"items": 10, "options": 2}),
    "60 learners, 24 questions that measure nothing": (200, {"slope": 0}),
    "1,000 learners, 24 questions": (200, {"persons": 1000}),
}
CLASSES, FAULTY_TESTS = (60, 200, 600), 100
REAL = Path(__file__).parents[2] / "shared/data/responses"
REAL_CLASSES = 200


def simulated(tests: int, **design: Any) -> Iterator[ResponseTable]:
    return (sound_test(FIRST_SEED + number, **design) for number in range(tests))


def classes_from(name: str, miskeyed: bool) -> Iterator[ResponseTable]:
    """60 persons at a time from a real test. To miskey it, one question gets a wrong key, and the name q0."""
    responses, key = (read_columns(name, (REAL / f"{name}.{part}.csv").read_bytes()) for part in ("raw", "key"))
    answers, keys = with_keys(read_answers(responses, are_choices=True), key)
    if name == "sat12":
        keys["i32"] = keys["i32"]._replace(right="3")
    sound, draw = score(answers, keys)[0], np.random.default_rng(FIRST_SEED)
    for _ in range(REAL_CLASSES):
        table = sound
        if miskeyed:
            item = sound.items[draw.integers(len(sound.items))]
            wrong = draw.choice([label for place, label in enumerate(item.options) if place not in item.keys])
            table = score(answers, keys | {item.name: keys[item.name]._replace(right=str(wrong))})[0]
            table = replace(
                table, items=[one._replace(name="q0") if one.name == item.name else one for one in table.items]
            )
        drawn = np.isin(table.rows["person"], draw.choice(table.persons, 60, replace=False))
        yield replace(table, rows=table.rows[drawn])


def share_with(tables: Iterable[ResponseTable], codes: tuple[str, ...], item: str = "") -> float:
    findings = (analyse(table, ItemSettings(compare_models=False))["findings"] for table in tables)
    return float(np.mean([any(one["code"] in codes and item in ("", one["item"]) for one in own) for own in findings]))


def main() -> None:
    both = ("suspect_key", "dif")
    figures = {name: share_with(simulated(tests, **design), both) for name, (tests, design) in SOUND.items()}
    for persons in CLASSES:
        for code, fault in (("suspect_key", {"miskeyed": [0]}), ("dif", {"unfair": 2})):
            tables = simulated(FAULTY_TESTS, persons=persons, **fault)
            figures[f"{code} found, {persons} learners"] = share_with(tables, (code,), "q0")
    for name in ("sat12", "ability") if REAL.exists() else ():
        figures[f"60 persons of {name}"] = share_with(classes_from(name, miskeyed=False), both)
        figures[f"suspect_key found, 60 persons of {name}"] = share_with(classes_from(name, miskeyed=True), both, "q0")
    for name, share in figures.items():
        print(f"{share:6.1%}  {name}")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
