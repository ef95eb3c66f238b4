import pytest
from django.urls import reverse
from django.utils import timezone

from config.errors import InputError
from questions.bank import editing, guessing
from questions.models import Item, Version
from questions.ratings import api as ratings
from tests.factories import client_of, make_member


def typed(author, stem="Which is a river?"):
    return editing.write(author, editing.Content(stem, ["Nile", "Alps", "Gobi"], 0))


def item_of(question):
    return Item.objects.get(question=question)


def test_a_question_is_not_known_until_something_tells(author):
    question, client = typed(author), client_of(author)
    pages = [question.get_absolute_url(), reverse("questions:bank", args=[author.course_id])]
    assert all("Not known yet" in client.get(page).text for page in pages)
    assert list(guessing.unrated_by_assistant(author.course)) == [question.version]

    guessing.set_assistant_ratings({question.version.item_id: 5})
    assert (item_of(question).difficulty, item_of(question).is_known) == (2, True)
    assert not any("Not known yet" in client.get(page).text for page in pages)
    assert guessing.GROUNDS["assistant"] in client.get(pages[0]).text
    assert not guessing.unrated_by_assistant(author.course)

    guessing.set_assistant_ratings({question.version.item_id: None})
    assert not item_of(question).is_known


def test_ratings_join_the_clues_until_the_question_is_served(author):
    question = typed(author)
    Version.objects.update(clues={"names": -1.0})
    ratings.rate(make_member(author.course, "expert"), question.version, 5)
    assert item_of(question).difficulty == pytest.approx((16 * 2 - 4) / 20)

    Item.objects.update(first_served_at=timezone.now())
    guessing.set_assistant_ratings({question.version.item_id: 1})
    assert (item_of(question).difficulty, item_of(question).assistant_rating) == (pytest.approx(1.4), None)
    with pytest.raises(InputError):
        guessing.set_assistant_ratings({question.version.item_id: 6})
