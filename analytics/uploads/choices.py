"""What an author says about an upload's files. Pages import this, so it does not load NumPy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    questions: str = "ids"  # or the ids of an "exported" file, or the bank's "numbers"
    cells: str = ""  # "scores" or "options"; empty leaves it to the cells
    group: str = ""  # a heading; empty means "group", if there is one
    same_people: str = ""  # "yes" or "no": are ids that the course already knows those learners?
    joins_calibration: bool = False
