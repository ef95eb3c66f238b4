from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import Signal

# With the new `version`.
question_edited = Signal()
# With the `course_id`.
questions_added = Signal()
# With the `item_ids` whose ratings, concept or wording have changed, and so perhaps their predictions.
items_changed = Signal()


def announce(signal: Signal, **news: Any) -> None:
    """Every signal is sent on commit."""
    transaction.on_commit(partial(signal.send, None, **news))
