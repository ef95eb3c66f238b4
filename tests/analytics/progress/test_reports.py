from datetime import timedelta
from random import Random

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import coaching
from accounts.courses import class_of
from analytics.progress import coaches
from analytics.progress.heat_map import heat_map
from analytics.progress.learner import MOST_MOMENTS, trends
from assessments.practice import history
from assessments.practice.opening import concept_names
from tests.assessments.practice.helpers import close, open_questions, practise
from tests.factories import client_of, make_author, make_member, make_question, make_test, take
from workspace.demo import practice as simulated
from workspace.demo.simulation import simulated_members


def get(member, page, *args, **query):
    return client_of(member).get(reverse(page, args=[member.course_id, *args]), query)


def coached_class(author, gains, size, answers=60):
    """A coach for each gain, with so many learners whom they took on halfway through their practice."""
    questions = open_questions(author, np.linspace(-1.5, 1.5, answers))
    difficulties = {question.version: question.version.item.difficulty for question in questions}
    found, chance = [], Random(1)
    for gain in gains:
        found.append(make_member(author.course, "coach"))
        members = simulated_members(author.course, "learner", size)
        coaching.assign(author, [one.pk for one in members], found[-1], timezone.now() - simulated.PERIOD / 2)
        learners = [simulated.Learner(member, chance.gauss(-0.5, 0.6), gain) for member in members]
        simulated.practise(learners, difficulties, answers, chance)
    return found


def test_a_trend_ends_at_the_proficiency_and_shows_the_way_there(author, course):
    coached_class(author, [3], 1, answers=90)
    answers = history.of_learners(course, class_of(course))
    overall, rivers = trends(answers, concept_names(course))
    assert rivers.now.value == pytest.approx(history.proficiencies_in(answers).mean[0])
    assert rivers.now.value > rivers.points[15].proficiency.value + 1
    assert (len(overall.points), overall.answers) == (MOST_MOMENTS, 90)


def test_a_learner_sees_results_by_level_and_is_sent_to_their_weakest_concept(author, course):
    rivers, lakes = open_questions(author, [1] * 6), open_questions(author, [-1] * 6, concept="<b>Lakes")
    learner = make_member(course)
    practise(learner, [True] * 4, rivers[0].concept_id)
    practise(learner, [False, False, True], lakes[0].concept_id)

    page = get(learner, "progress:mine", concept=rivers[0].concept_id)

    assert page.context["levels"] == [("low", 1, 3), ("medium", 0, 0), ("high", 4, 4)]
    assert [(advice.name, advice.level) for advice in page.context["advice"]] == [("<b>Lakes", "low"), ("Rivers", "")]
    assert "Rivers, over time" in page.text and "<b>Lakes" not in page.text


def test_the_heat_map_leads_with_missed_easy_questions(author, course):
    kinds = [("Alps", -1), ("Alps", 1), ("Rivers", -1), ("Thin", -1)]
    test = make_test(course, [make_question(course, concept=name, difficulty=value) for name, value in kinds])
    for number in range(12):
        take(test, [1, 2, 1 if number < 5 else "skip", 2 if number < 2 else "invalid"])

    rows = heat_map(history.of_learners(course, class_of(course)), concept_names(course))

    assert [(row.name, row.is_worrying) for row in rows] == [("Rivers", True), ("Alps", False), ("Thin", False)]
    assert [(cell.right, cell.answers) for cell in rows[1].cells] == [(12, 12), (0, 0), (0, 12)]
    assert "7 of 12 answers to easy questions" in get(author, "progress:concepts").text


def test_the_heat_map_can_go_by_what_was_predicted_to_be_easy(author, course):
    question = make_question(course, concept="Rivers", difficulty=-1)
    test = make_test(course, [question])
    for _ in range(10):
        take(test, [2])
    question.items.update(difficulty=2)
    assert not get(author, "progress:concepts").context["worrying"]
    assert get(author, "progress:concepts", levels="predicted").context["worrying"]


def test_each_coachs_change_is_recovered_and_no_one_is_ranked(author, course):
    idle, helpful = coached_class(author, [0, 1.2], 15)
    groups = coaches.of_every_coach(course)
    assert [group.coach for group in groups] == sorted([idle, helpful], key=str)
    changes = {group.coach: group.change for group in groups}
    assert changes[idle].low < 0 < changes[idle].high < changes[helpful].low < 1.2 < changes[helpful].high
    assert "1 of 2 coaches have clearly improved, and some groups differ" in get(author, "progress:coaches").text
    assert "Proficiency has risen" in get(helpful, "progress:coached").text
    assert "No clear change" in get(idle, "progress:coached").text


@pytest.mark.parametrize(("size", "caution"), [(2, "Too few to say"), (4, "Small group")])
def test_small_groups_are_treated_with_caution(author, size, caution):
    coached_class(author, [1], size, answers=30)
    page = get(author, "progress:coaches").text
    assert caution in page and "Simulated data" in page


def test_a_former_coach_is_credited_only_with_their_own_time_and_loses_sight(author, course):
    (former,) = coached_class(author, [0], 1)
    learner, successor, handover = class_of(course).get(), make_member(course, "coach"), timezone.now() - timedelta(1)
    coaching.assign(author, [learner.pk], successor, handover)
    earlier, later = (coaches.of_coach(coach, coaching.begun(course)).learners[0] for coach in (former, successor))
    assert earlier.answers_after == learner.turns.filter(answered_at__range=(earlier.spell.since, handover)).count()
    assert later.answers_after == learner.turns.filter(answered_at__gte=handover).count()
    assert [get(one, "progress:learner", learner.pk).status_code for one in (former, successor)] == [404, 200]
    assert "Former" in get(author, "progress:coach", former.pk).text


def test_a_learner_coached_from_the_first_day_starts_from_their_first_answers(author, course):
    open_questions(author, [0] * 20)
    learner, coach = make_member(course), make_member(course, "coach")
    coaching.assign_coach(author, learner, coach)
    practise(learner, [True, False] * 5)
    assert "Too few answers yet" in get(coach, "progress:coached").text
    practise(learner, [True] * 15)
    (progress,) = coaches.of_coach(coach, coaching.current()).learners
    assert progress.answers_before == 10 and progress.change.low > 0


def test_staff_see_a_withheld_test_and_are_warned_and_the_learner_does_not(author, course):
    test = make_test(course, asks_closing_questions=False)
    learner = take(test, [1, 1, 2]).learner
    staffs = get(author, "progress:learner", learner.pk).text
    assert "from 3 questions" in staffs and "Do not show this page" in staffs
    assert "Nothing to show yet" in get(learner, "progress:mine").text
    close(test)
    assert "from 3 questions" in get(learner, "progress:mine").text


def test_each_report_is_for_its_own_role_and_course(author, course):
    members = {role: make_member(course, role) for role in ("learner", "coach", "researcher", "expert")}
    pages = {"mine": "learner", "coached": "coach", "concepts": "author", "learners": "author", "coaches": "author"}
    for page, reader in pages.items():
        for role, member in (members | {"author": author}).items():
            assert get(member, f"progress:{page}").status_code == (200 if role == reader else 403)
    stranger = make_member(make_author("Other").course)
    assert {get(author, f"progress:{page}", stranger.pk).status_code for page in ("learner", "coach")} == {404}


def test_query_counts_do_not_grow_with_the_class(db):
    def counts(size):
        author = make_author()
        coach, *_ = coached_class(author, [0] * size, size, answers=8 * size)
        learner = make_member(author.course)
        practise(learner, [True] * size)
        for member in class_of(author.course):
            take(make_test(author.course, 1, results="at_once", asks_closing_questions=False), [1], member)
        pages = {
            author: [
                "progress:concepts",
                "progress:learners",
                "progress:coaches",
                "practice:opened",
                "accounts:coaching",
            ],
            coach: ["progress:coached"],
            learner: ["progress:mine", "practice:home"],
        }
        for member, page in [(reader, name) for reader in pages for name in pages[reader]]:
            with CaptureQueriesContext(connection) as queries:
                assert get(member, page).status_code == 200
            yield page, len(queries)

    assert dict(counts(2)) == dict(counts(4))
