"""Multiple-choice questions from an ontology or a table. Nothing here needs Django; docs/questions.md says how.

source ─► proposals ─► templates ─► filling ─► distractors ─► screening ─► batches ─► review
"""

from .batches.batch import Question
from .filling.writer import Text
from .flaws import Flaw, flaws
from .generator import Batch, Generator
from .request import PATTERNS, Request
from .review.objections import Shown
from .template import Plan, Selection, Template
from .wording import FIXED_WORDS, Wording

__all__ = [
    "FIXED_WORDS",
    "PATTERNS",
    "Batch",
    "Flaw",
    "Generator",
    "Plan",
    "Question",
    "Request",
    "Selection",
    "Shown",
    "Template",
    "Text",
    "Wording",
    "flaws",
]
