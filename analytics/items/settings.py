"""What a researcher may choose about an item analysis. Pages import this, so it does not load NumPy."""

from dataclasses import dataclass

from config.errors import InputError

MODELS = {"rasch": "Rasch", "2pl": "2PL", "3pl": "3PL"}
BANDS = range(2, 21)
MOST_GROUPS = 20


@dataclass(frozen=True)
class ItemSettings:
    model: str = "rasch"
    prior: bool = True
    fixed_guessing: bool = False  # hold the floor `c` at 1 / options
    compare_models: bool = True
    drop_hasty: bool = False  # from every statistic; the banded fit always drops them
    reference_group: str = ""  # for DIF; by default the first in alphabetical order

    wrong_weight: float = 1.0  # the quick estimate's w1
    time_weight: float = 1.0  # and its w2
    idle_seconds: float = 600.0  # a longer time counts as this
    bands: int = 8
    band_learners: int = 3  # that each band needs, unless the concept's median number of attempts is lower

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise InputError(f"There is no model “{self.model}”. Choose from {', '.join(MODELS)}.")
        if self.bands not in BANDS:
            raise InputError(f"The number of bands must be from {BANDS[0]} to {BANDS[-1]}.")
        if self.band_learners < 1:
            raise InputError("Each band needs at least one learner.")
        if not (0 <= self.wrong_weight <= 5 and 0 <= self.time_weight <= 5):
            raise InputError("The quick estimate’s weights must be from 0 to 5.")
        if not self.idle_seconds > 0:
            raise InputError("The longest time that counts must be above 0 seconds.")
