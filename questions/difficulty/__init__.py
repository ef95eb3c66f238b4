"""How hard a question should be, before anyone has answered it. Nothing here needs Django."""

from .ranking import LEVELS, PREDICTED_SD, difficulty_from_rank, level_of_difficulty, level_of_rank, shown_difficulty
from .scores import AUDIENCES

__all__ = [
    "AUDIENCES",
    "LEVELS",
    "PREDICTED_SD",
    "difficulty_from_rank",
    "level_of_difficulty",
    "level_of_rank",
    "shown_difficulty",
]
