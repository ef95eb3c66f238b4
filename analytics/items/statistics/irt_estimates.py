"""What item response theory says about a table's items and about the test as a whole."""

from functools import cache
from typing import Any

import numpy as np

from analytics.items.records import Histogram, Information, ModelResult
from analytics.items.settings import MODELS, ItemSettings
from analytics.items.statistics.json_values import plain
from analytics.items.table import ResponseTable
from psychometrics import Fit, Prior, Responses, fit
from psychometrics.classical import Scored, ratio
from psychometrics.irt import checks

FEWEST_TO_COMPARE = 30
ABILITIES = np.linspace(-4, 4, 41)
ABILITY_BIN = 0.25
# An error this large means that the likelihood is flat: the estimate is wherever the search happened to stop.
# The error of `b` grows with 1 / a², which is allowed for: a slope can be measured well and still be near zero.
VAST_ERROR = 100


class Models:
    """The fits of one table, each made at most once."""

    def __init__(self, table: ResponseTable, scored: Scored, settings: ItemSettings) -> None:
        self.scored, self.settings = scored, settings
        self.responses = Responses.from_long(scored.person, scored.item, scored.correct, (scored.persons, scored.items))
        chances = [len(item.keys) / len(item.options) if item.options else 0 for item in table.items]
        self.guessing = [chance if chance < 1 else 0 for chance in chances] if settings.fixed_guessing else None
        self._fit = cache(self._estimate)
        self.chosen = self._fit(settings.model, settings.prior, settings.fixed_guessing)

    def _estimate(self, model: str, has_prior: bool, fixes_guessing: bool) -> Fit:
        guessing = self.guessing if fixes_guessing else None
        return fit(self.responses, model, Prior() if has_prior else None, guessing=guessing)

    @property
    def rasch(self) -> Fit:
        """The default fit, which is finite for every item. Proficiency and DIF rest on it, whatever was chosen."""
        return self._fit("rasch", True, False)

    @property
    def with_slopes(self) -> Fit:
        return self._fit("3pl" if self.settings.model == "3pl" else "2pl", True, self.settings.fixed_guessing)

    def item_columns(self) -> dict[str, Any]:
        found = self.chosen
        is_known = found.estimable & (found.se_a < VAST_ERROR) & (found.se_b * np.abs(found.a) ** 2 < VAST_ERROR)
        columns = {name: getattr(found, name) for name in ("a", "b", "c")} | checks.mean_squares(found)._asdict()
        # A parameter that the model fixes has no error.
        columns |= {name: np.where((se := getattr(found, name)) > 0, se, np.nan) for name in ("se_a", "se_b", "se_c")}
        return {name: np.where(is_known, values, np.nan) for name, values in columns.items()}

    def linked_sets(self) -> list[int | None]:
        """For each item with answers, the number of its set, from the one with the most."""
        sets = self.responses.linked_sets()
        rank = np.argsort(np.argsort(-np.bincount(sets, self.scored.answers), kind="stable"))
        return [
            int(number) if answers else None for number, answers in zip(rank[sets], self.scored.answers, strict=True)
        ]

    def ability_histogram(self) -> Histogram:
        bins = np.floor(self.chosen.abilities.mean[self.scored.lengths > 0] / ABILITY_BIN + 0.5).astype(int)
        edges = (np.arange(bins.min(), bins.max() + 2) - 0.5) * ABILITY_BIN
        return Histogram(edges=edges.tolist(), counts=np.bincount(bins - bins.min()).tolist())

    def information(self, is_known: np.ndarray) -> Information:
        share_taking = self.scored.answers * is_known / np.count_nonzero(self.scored.lengths)
        total = checks.information(self.chosen, ABILITIES) @ share_taking
        return Information(
            abilities=plain(ABILITIES.round(1)), information=plain(total), se=plain(ratio(1, total) ** 0.5)
        )

    def comparison(self) -> list[ModelResult]:
        persons, settings = int(np.count_nonzero(self.scored.lengths)), self.settings
        if not settings.compare_models or persons < FEWEST_TO_COMPARE:
            return []
        # With the floor fixed, 3PL is 2PL.
        models = [model for model in MODELS if not (model == "3pl" and settings.fixed_guessing)]
        fits = [self._fit(model, settings.prior, settings.fixed_guessing) for model in models]
        rows = checks.compare(fits, persons)
        best = min(rows, key=lambda row: row.bic)
        return [
            {**row._asdict(), "converged": one.converged, "is_best": row is best}  # type: ignore[typeddict-item]
            for row, one in zip(rows, fits, strict=True)
        ]
