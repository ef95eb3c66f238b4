from assessments.delivery import attempts
from assessments.marking import api as marking
from tests.factories import answer, make_member, make_test


def test_each_outcome_counts_as_it_should_in_the_score_and_in_the_statistics(course):
    test = make_test(course, 6, mark_right=2, mark_wrong=-0.5, mark_skip=0.25)
    attempt = answer(attempts.start(test, make_member(course)), [1, 1, 2, "skip", "invalid", None])

    score = marking.scores(test.attempts.all())[attempt.pk]
    statistics = {row.slot_id: marking.STATISTIC.get(row.outcome) for row in marking.marked(test.attempts.all())}

    assert (score.marks, score.out_of) == (2 + 2 - 0.5 + 0.25 + 0 - 0.5, 12)
    assert [statistics.get(slot.pk) for slot in test.slots.all()] == [1, 1, 0, 0, None, None]


def test_the_database_marks_as_a_rule_does(course):
    test = make_test(course, 3)
    for choice in (1, 2, 3, "skip", "invalid"):
        answer(attempts.start(test, make_member(course)), [choice] * 3)
    decisions = [({1}, False), ({2, 3}, False), ({1}, True)]
    under = {
        slot.pk: marking.Rule(test.pk, slot.version.item_id, frozenset(accepted), is_void)
        for slot, (accepted, is_void) in zip(test.slots.all(), decisions, strict=True)
    }

    rows = marking.marked(test.attempts.all(), under).values_list("slot", "kind", "option", "outcome")

    assert len(rows) == 15
    assert [outcome for *_, outcome in rows] == [under[slot].outcome(kind, option) for slot, kind, option, _ in rows]
