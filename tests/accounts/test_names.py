from importlib import import_module

import pytest
from django.apps import apps

from accounts.class_lists import Listed
from accounts.courses import class_of, named
from accounts.enrolling import enrol
from accounts.models import Course, Membership, User
from accounts.names import plain
from tests.factories import make_author, make_member
from workspace.courses.personal_data import erase


def names_in(course):
    return [str(learner) for learner in class_of(course).by_name()]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Łukasz O’Neill-Åberg", "lukasz oneill aberg"),
        ("Søren Æbelø", "soren aebelo"),
        ("Đặng Thị", "dang thi"),
        ("Þórður Strauß", "thordur strauss"),
        ("İlkay Işık", "ilkay isik"),
        ("Пётр  王芳", "петр 王芳"),
    ],
)
def test_a_plain_name_loses_no_letter(name, expected):
    assert plain(name) == expected


def test_accented_names_sort_are_found_and_make_usernames(author, course):
    made = enrol(author, [Listed(name, "") for name in ("Zoë", "Łukasz Żak", "adam", "Émile", "Maria")]).slips

    assert [slip.user.username for slip in made] == ["zoe", "lukasz.zak", "adam", "emile", "maria"]
    assert names_in(course) == ["adam", "Émile", "Łukasz Żak", "Maria", "Zoë"]
    assert [named(class_of(course), words).get().name for words in ("łuk", "ÉMILE", "zak")] == [
        "Łukasz Żak",
        "Émile",
        "Łukasz Żak",
    ]


def test_namesakes_are_told_apart_however_they_joined(author, course, django_assert_num_queries):
    make_member(make_author("Other").course, name="Ann")
    enrol(author, [Listed("Ann", "ann"), Listed("Bo", "bo1"), Listed("Bo", "bo2"), Listed("Cy", "cy")])
    late = make_member(course, name="cy")

    with django_assert_num_queries(1):
        assert names_in(course) == ["Ann", "Bo (bo1)", "Bo (bo2)", "Cy (cy)", f"cy ({late.user.username})"]
    erase(author, late)
    assert names_in(course)[-1] == "Cy"


def test_courses_stored_earlier_get_their_lists_and_namesakes(author, course):
    unlisted = make_author("Other").course
    enrol(author, [Listed("Łucja", "l1"), Listed("Łucja", "l2"), Listed("Zoë", "z")])
    User.objects.update(plain_name="")
    Membership.objects.update(has_namesake=False)
    Course.objects.update(has_class_list=False)

    import_module("accounts.migrations.0003_fill_class_lists_and_namesakes").fill(apps, None)

    assert names_in(course) == ["Łucja (l1)", "Łucja (l2)", "Zoë"]
    assert list(Course.objects.filter(has_class_list=False)) == [unlisted]
