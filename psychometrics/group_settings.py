"""What a researcher may choose about trait groups. Pages import this, so it does not load NumPy."""

from dataclasses import dataclass

from config.errors import InputError

LEVELS = ("low", "medium", "high")
BASES = ("automatic", "self_rating", "ability")
SMALLEST_GROUP = 5  # learners, to judge an item by
FEWEST_ITEMS = 5  # for a correlation or a kappa


@dataclass(frozen=True)
class GroupSettings:
    basis: str = "automatic"  # self-ratings if at least half of the learners gave one, else ability
    theta_high: float = 1.5
    theta_medium: float = 0.0
    theta_low: float = -1.5
    tolerance: float = 0.45
    grade_check: bool = False
    high_grade: float = 9.0  # the lowest grade of each band
    medium_grade: float = 7.0
    equal_groups: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        if self.basis not in BASES:
            raise InputError(f"Groups cannot be formed by “{self.basis}”. Choose from {', '.join(BASES)}.")
        if not self.theta_low < self.theta_medium < self.theta_high:
            raise InputError("θ must rise from the low group to the medium group to the high group.")
        if not self.medium_grade < self.high_grade:
            raise InputError("The high group's grade band must start above the medium group's.")
        if not self.tolerance >= 0:
            raise InputError("The tolerance cannot be negative.")

    @property
    def thetas(self) -> tuple[float, float, float]:
        return self.theta_low, self.theta_medium, self.theta_high
