"""A test's forecast, in the figures and the drawing that its page shows."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from assessments.assembly.forecast import ABILITIES, GOOD_ERROR, Forecast
from assessments.models import Test
from psychometrics.scale import HIGHEST, LOWEST, MIDDLE, on_scale
from questions.models import Item, Level

LEARNERS = {"A weak learner": -1, "An average one": 0, "A strong one": 1}
WIDTH, HEIGHT = 288, 96


def outlook(test: Test, items: Sequence[Item]) -> dict[str, Any]:
    forecast, size = Forecast(items), len(items)
    levels, good = Counter(item.level for item in items if item.is_known), forecast.good_range
    scores = []
    for who, ability in LEARNERS.items():
        right = forecast.right(ability)
        marks = right * test.mark_right + (size - right) * test.mark_wrong
        scores.append({"who": who, "ability": MIDDLE + ability, "marks": marks, "percent": 100 * right / size})
    return {
        "levels": {level: levels[level] for level in Level.values if levels},
        "unknown": size - levels.total(),
        "scores": scores,
        "full_marks": size * test.mark_right,
        "best": MIDDLE + forecast.best_ability,
        "error": forecast.best_error,
        "good": good and list(map(on_scale, good)),
        "good_error": GOOD_ERROR,
        "predicted": sum(item.difficulty_source == Item.Source.PREDICTED for item in items),
        "chart": _chart(forecast),
    }


def _chart(forecast: Forecast) -> dict[str, Any]:
    """Coordinates are text, so that no locale gives them a decimal comma."""
    enough, good = GOOD_ERROR**-2, forecast.good_range
    top = 1.1 * max(enough, *forecast.curve.values())

    def x(ability: float) -> str:
        return f"{WIDTH * (ability - ABILITIES[0]) / (ABILITIES[-1] - ABILITIES[0]):.1f}"

    def y(information: float) -> str:
        return f"{HEIGHT * (1 - information / top):.1f}"

    points = {ability: f"{x(ability)},{y(information)}" for ability, information in forecast.curve.items()}
    shaded = [point for ability, point in points.items() if good and good[0] <= ability <= good[1]]
    return {
        "line": " ".join(points.values()),
        "shade": good and " ".join([f"{x(good[0])},{HEIGHT}", *shaded, f"{x(good[1])},{HEIGHT}"]),
        "enough": y(enough),
        "ticks": {shown: x(shown - MIDDLE) for shown in range(LOWEST, HIGHEST + 1)},
    }
