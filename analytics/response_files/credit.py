"""From marks to right and wrong, which is all that the statistics take."""

from collections import Counter

from analytics.items.table import RIGHT, WRONG
from analytics.response_files.layout import PARTIAL_CREDIT
from analytics.response_files.names import some
from config.phrases import counted

# Tools round a third to 0.33.
ROUNDING = 0.005
SHARES = {"full": 1, "half": 0.5, "any": 0}


class Credit:
    """It counts the partial marks that it meets, to say what became of them."""

    def __init__(self, right_from: str) -> None:
        self.right_from = right_from
        self.partial: Counter[str] = Counter()
        self.has_other_marks = False

    def outcome(self, question: str, points: float, possible: float, count: int = 1) -> int:
        self.has_other_marks |= possible != 1
        if 0 < points < possible - ROUNDING:
            self.partial[question] += count
        return RIGHT if points > 0 and points >= possible * SHARES[self.right_from] - ROUNDING else WRONG

    def notes(self) -> list[str]:
        notes = ["Each question counts as one, whatever it was worth."] * self.has_other_marks
        if self.partial:
            notes.append(
                f"{counted(self.partial.total(), 'response has', 'responses have')} partial credit, in"
                f" {some(self.partial)}. {PARTIAL_CREDIT[self.right_from]} count as right."
            )
        return notes
