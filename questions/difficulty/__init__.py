"""How hard a question should be, judged from the ontology alone. Nothing here needs Django."""

from .ranking import LEVELS, PREDICTED_SD, difficulty_from_rank, level_of_difficulty, level_of_rank
from .scores import AUDIENCES

__all__ = ["AUDIENCES", "LEVELS", "PREDICTED_SD", "difficulty_from_rank", "level_of_difficulty", "level_of_rank"]
