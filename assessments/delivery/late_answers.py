"""Answers that reach the server after their attempt has closed. They are kept until an author decides."""

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts.courses import audit
from accounts.models import Membership
from assessments.delivery.retiming import keys_have_been_out
from assessments.locking import lock
from assessments.models import Attempt, LateAnswer, Response, Test
from assessments.signals import announce_results
from config.errors import ConflictError

Status = LateAnswer.Status

# One statement, as a network that fails at the end of an exam leaves tens of thousands.
ACCEPT = """
    INSERT INTO assessments_response AS stored
        (attempt_id, slot_id, kind, "option", reason, sequence, seconds, saved_at, is_flagged)
    SELECT attempt_id, slot_id, kind, "option", reason, sequence, seconds, arrived_at, FALSE
    FROM (
        SELECT *, ROW_NUMBER() OVER (PARTITION BY attempt_id, slot_id ORDER BY sequence DESC) AS recency
        FROM assessments_lateanswer WHERE id IN ({ids})
    ) AS late WHERE recency = 1
    ON CONFLICT (attempt_id, slot_id) DO UPDATE SET
        kind = excluded.kind, "option" = excluded."option", reason = excluded.reason,
        sequence = excluded.sequence, saved_at = excluded.saved_at,
        seconds = CASE WHEN excluded.seconds > stored.seconds THEN excluded.seconds ELSE stored.seconds END
    WHERE excluded.sequence > stored.sequence
"""


def keep(attempt: Attempt, answers: list[LateAnswer]) -> None:
    """Only what is news. One sent after the keys were out never replaces one that came before."""
    keys_were_out = keys_have_been_out(attempt.test)
    with transaction.atomic():
        known: list[Response | LateAnswer] = [*attempt.responses.all(), *attempt.late_answers.all()]
        latest = {each.slot_id: each for each in sorted(known, key=lambda each: each.sequence)}
        news = [answer for answer in answers if _is_news(answer, latest.get(answer.slot_id))]
        for answer in news:
            answer.attempt, answer.keys_were_out = attempt, keys_were_out
        slots = [answer.slot_id for answer in news]
        attempt.late_answers.filter(slot__in=slots, status=Status.WAITING, keys_were_out=keys_were_out).delete()
        LateAnswer.objects.bulk_create(news, ignore_conflicts=True)


def _is_news(answer: LateAnswer, latest: Response | LateAnswer | None) -> bool:
    return not latest or (
        answer.sequence > latest.sequence
        and (answer.kind, answer.option, answer.reason) != (latest.kind, latest.option, latest.reason)
    )


@transaction.atomic
def decide(author: Membership, test: Test, chosen: QuerySet[LateAnswer], count: int, *, accept: bool) -> None:
    """`count` is how many the author saw among those waiting, so that none is decided unseen."""
    lock(test)
    if chosen.count() != count:
        raise ConflictError(
            "Some of those answers have been decided or replaced since you looked. Nothing was changed."
        )
    if not count:
        return
    after_keys = chosen.filter(keys_were_out=True).count()
    learners = list(Membership.objects.filter(pk__in=chosen.values("attempt__learner"))[:2])
    if accept:
        make_count(chosen)
        announce_results(test.pk)
    else:
        chosen.update(status=Status.DECLINED)
    action = f"{'Accepted' if accept else 'Declined'} late answers in “{test}”: {count}"
    keys = f", of which {after_keys} came after the keys were out" if after_keys else ""
    audit(author, action + keys, learners[0] if len(learners) == 1 else None)


def make_count(answers: QuerySet[LateAnswer]) -> None:
    """As with any save, the latest choice for a question wins."""
    ids, values = answers.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(ACCEPT.format(ids=ids), values)
    answers.update(status=Status.ACCEPTED)
