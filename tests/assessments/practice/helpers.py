from datetime import timedelta

from django.utils import timezone

from assessments.models import Test
from assessments.practice import turns
from questions.bank.api import set_for_practice
from tests.factories import make_question


def open_questions(author, difficulties, concept="Rivers", **fields):
    questions = [make_question(author.course, difficulty=value, concept=concept, **fields) for value in difficulties]
    set_for_practice(author, author.course.questions.filter(pk__in=[question.pk for question in questions]), True)
    return questions


def practise(learner, results, concept=None, level=""):
    """Answer the next questions, each rightly or not. Returns their turns."""
    done = []
    for is_right in results:
        turn = turns.serve(learner, concept, level)
        turns.answer(turn, turn.order.index(1 if is_right else 2))
        turn.refresh_from_db()
        done.append(turn)
    return done


def close(test):
    Test.objects.filter(pk=test.pk).update(closes_at=timezone.now() - timedelta(seconds=1))
    test.refresh_from_db()
