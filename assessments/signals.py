from functools import partial

from django.db import transaction
from django.dispatch import Signal

# Sent on commit, with `test_id`, whenever a test's results change: attempts closed, a learner answered
# the closing questions, or a question was re-marked.
results_changed = Signal()

# Sent on commit, with `course_id`, when a learner answers a practice question for the first time.
practised = Signal()


def announce_results(test_id: int) -> None:
    # Robust, because a fault in an analysis must never look to a learner like a lost answer.
    transaction.on_commit(partial(results_changed.send_robust, None, test_id=test_id))
