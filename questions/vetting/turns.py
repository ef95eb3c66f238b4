"""Changing any number of questions, a batch to a transaction, in a request or in a job."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from jobs.batching import USUAL_SIZE, batches, taking_turns
from jobs.running import Run
from questions.bank import changes

# More than this many batches would take a request over a second, so a job does them.
BATCHES_AT_ONCE = 4


def in_turns(
    course_id: int, ids: Sequence[int], work: Callable[[Sequence[int]], None], run: Run | None, size: int = USUAL_SIZE
) -> None:
    """No one else changes a question during a turn, so what `work` checks still holds when it writes."""
    done = 0
    for batch in run.batches("Working through the questions", ids, size) if run else batches(ids, size):
        done += len(batch)
        so_far = f"It had got through {done:,} of the {len(ids):,} questions, and those stay changed."
        with taking_turns(), run.owning(message=so_far) if run else nullcontext():
            changes.lock(course_id)
            work(batch)
