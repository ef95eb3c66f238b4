import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from questions.bank import changes, labelling
from questions.bank.history import history
from questions.formats.text import richtext
from questions.formats.text.placing import place_picture
from questions.models import Item, Version
from questions.ratings import api as ratings
from tests.factories import api_of, client_of, make_member, make_question, make_test
from tests.questions.pages import Tab


def write(author, **fields):
    typed = {"kind": "choice", "stem": "Stem?", "option_0": "A", "option_1": "B", "answer": 0, "based_on": 1}
    return client_of(author).post(reverse("questions:write", args=[author.course_id]), typed | fields)


class Editor(Tab):
    def __init__(self, author, question):
        super().__init__(author, "edit", question.pk, field="stem")

    def save(self, **changes):
        return self.send(**changes).page


def with_feedback(course, options=("One", "Two", "Three")):
    question = make_question(course, options=options)
    replies = [option | {"feedback": option["text"].lower()} for option in question.version.options]
    Version.objects.filter(question=question).update(options=replies)
    return question


def current(question):
    return Version.objects.get(current_of=question)


def test_a_typed_question_keeps_all_that_was_typed(author, course):
    write(author, stem="What is $x^2$?", option_1="", option_4="`four`", answer=4, explanation="Because.", rating=5)
    write(author, kind="true_false", truth="false", concept="Logic", tags="a, b", draft="")

    choice, statement = course.questions.order_by("pk")
    assert (choice.version.texts, choice.version.answer, choice.status) == (["A", "`four`"], 1, "approved")
    assert (choice.version.item.difficulty, choice.version.item.ratings.get().kind) == (2, "author")
    assert "<math" in client_of(author).get(choice.get_absolute_url()).text
    assert (statement.version.texts, statement.version.answer, statement.status) == (["True", "False"], 1, "draft")
    assert (statement.concept.name, statement.tags.count(), statement.creator) == ("Logic", 2, author)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"option_1": " "}, "at least two options"),
        ({"answer": 3}, "Mark one of the options"),
        ({"option_1": "A"}, "Two options are the same"),
        ({"kind": "true_false"}, "true or false"),
        ({"stem": "a\0b"}, "Null characters"),
        ({"tags": "x" * 101}, "at most 100 characters"),
    ],
)
def test_an_unfinished_question_is_refused_with_its_text_kept(author, course, fields, message):
    page = write(author, explanation="Keep me", **fields)
    assert message in page.text and "Keep me" in page.text
    assert not course.questions.exists()


def test_the_preview_draws_markup_names_flaws_and_runs_no_script(author, course):
    typed = {"stem": r"Which is **not** $\frac{1}{$ <script>x</script>?", "option_0": "All of the above"}
    page = client_of(author).post(reverse("questions:preview", args=[course.pk]), typed).text
    assert "<strong>not</strong>" in page and "<script>" not in page
    assert "The stem is negative" in page and "rewards partial knowledge" in page


def test_a_picture_is_uploaded_or_refused_with_a_reason(author, course):
    picture, url = io.BytesIO(), reverse("questions:upload_picture", args=[course.pk])
    Image.new("RGB", (4, 4)).save(picture, "PNG")

    good = client_of(author).post(url, {"picture": SimpleUploadedFile("a.png", picture.getvalue())})
    bad = client_of(author).post(url, {"picture": SimpleUploadedFile("a.png", b"words")})

    assert good.json()["markdown"] == course.images.get().markdown
    assert bad.status_code == 400 and "picture" in bad.json()["error"]


def test_the_author_must_say_whether_an_edit_keeps_the_statistics(author, course):
    question = make_question(course, "Wich river?")
    item = question.version.item
    Item.objects.update(answers=40)

    assert "Say whether they still apply" in Editor(author, question).save(stem="Which river?").text
    assert "more than a cosmetic edit" in Editor(author, question).save(answer=1, cosmetic="yes").text
    Editor(author, question).save(stem="Which river?", cosmetic="yes")
    Editor(author, question).save(stem="Which lake is not salty?", cosmetic="no")

    afresh, cosmetic, first = history(question)
    assert (first.version.stem, cosmetic.version.item, afresh.version.item.answers) == ("Wich river?", item, 0)
    assert cosmetic.changes[0].runs == [("removed", "Wich "), ("added", "Which "), ("same", "river?")]
    assert "negative_stem" in afresh.version.flaws and "negative_stem" not in cosmetic.version.flaws


def test_restoring_a_version_brings_back_its_ratings_and_reaches_a_draft_test(
    author, course, django_capture_on_commit_callbacks
):
    question = make_question(course, "Old?")
    test = make_test(course, [question], opens_at=None)
    ratings.rate(make_member(course, "expert"), question.version, 4)
    with django_capture_on_commit_callbacks(execute=True):
        Editor(author, question).save(stem="New?", cosmetic="no")
        client_of(author).post(
            question.get_absolute_url(), {"restore": 1, "based_on": 2, "as_of": changes.latest(course.pk)}
        )

    version = test.slots.get().version
    assert (version.number, version.stem, version.item.ratings.count()) == (3, "Old?", 1)


def test_the_second_of_two_editors_sees_the_firsts_change_before_replacing_it(author, course):
    question = make_question(course, "Original?")
    first, second = Editor(make_member(course, "author", "Early bird"), question), Editor(author, question)
    first.save(stem="Theirs?")

    page = second.save(stem="Mine?", concept="Half saved")

    assert "Early bird" in second.errors and "<ins>Theirs</ins>" in page.text
    assert (course.questions.get().version.stem, course.concepts.count()) == ("Theirs?", 0)
    second.save()
    assert course.questions.get().version.stem == "Mine?"


def test_an_edit_leaves_alone_the_concept_and_tags_that_another_has_changed(author, course):
    question = make_question(course, concept="Old")
    labelling.add_tags(course, course.questions.all(), ["kept", "dropped"])
    editor = Editor(author, question)
    labelling.set_concept(course, course.questions.all(), "Theirs")
    labelling.add_tags(course, course.questions.all(), ["theirs"])

    editor.save(stem="Edited?", tags="kept, mine")

    question.refresh_from_db()
    assert (question.concept.name, set(map(str, question.tags.all()))) == ("Theirs", {"kept", "mine", "theirs"})


def test_changing_only_the_tags_is_no_conflict_and_undoes_no_edit(author, course):
    question = make_question(course, "Original?")
    late = Editor(author, question)
    Editor(make_member(course, "author"), question).save(stem="Theirs?")

    assert not late.send(tags="mine").errors
    question.refresh_from_db()
    assert (question.version.stem, question.tags.get().name) == ("Theirs?", "mine")


def test_saving_an_untouched_question_makes_no_version(author, course):
    question = make_question(course, "Two\nlines ", ["false", "TRUE"])
    assert not Editor(author, question).send().errors
    assert Version.objects.count() == 1


def test_an_options_id_and_feedback_follow_it(author, course):
    question = with_feedback(course)

    Editor(author, question).save(option_0="Three", option_1="One", option_2="Too", answer=1, cosmetic="yes")

    assert (current(question).option_ids, current(question).feedback) == ([3, 1, 2], ["three", "one", "two"])


def test_feedback_is_shown_and_edited_without_costing_the_statistics(author, course):
    question, statement = with_feedback(course), with_feedback(course, ["True", "False"])
    Item.objects.update(answers=40)
    assert "three" in client_of(author).get(question.get_absolute_url()).text

    Editor(author, question).save(feedback_1="Not quite.", feedback_2="")
    Editor(author, statement).save(feedback_false="Think again.")

    assert (current(question).feedback, current(question).item.answers) == (["one", "Not quite.", ""], 40)
    assert current(statement).feedback == ["true", "Think again."]


@pytest.mark.parametrize(
    ("edit", "feedback"),
    [
        ({"answer": 1}, ["", "", ""]),
        ({"answer": 1, "feedback_1": "Right."}, ["", "Right.", ""]),
        ({"option_0": "Another key", "cosmetic": "no"}, ["", "", ""]),
        ({"option_2": "Another distractor", "cosmetic": "no"}, ["one", "two", ""]),
        ({"option_0": "one", "cosmetic": "yes"}, ["one", "two", "three"]),
        ({"stem": "Another stem?"}, ["one", "two", "three"]),
    ],
)
def test_feedback_outlives_neither_its_key_nor_its_option(author, course, edit, feedback):
    question = with_feedback(course)
    assert not Editor(author, question).send(**edit).errors
    assert current(question).feedback == feedback


@pytest.mark.parametrize("sends_feedback", [True, False])
def test_a_key_changed_through_the_api_takes_the_feedback_with_it(author, course, sends_feedback):
    api, url = api_of(author), f"/api/courses/{course.pk}/questions/{with_feedback(course).pk}/"
    read = {name: value for name, value in api.get(url).json().items() if name != "feedback" or sends_feedback}

    kept = api.put(url, read | {"stem": "New?", "based_on": 1, "cosmetic": False}).json()
    dropped = api.put(url, read | {"answer": 2, "based_on": 2, "as_of": kept["as_of"], "cosmetic": False}).json()

    assert (kept["feedback"], dropped["feedback"]) == (["one", "two", "three"], ["", "", ""])


def test_the_author_says_which_options_keep_their_places(author, course):
    question = make_question(course, options=["One", "Two", "None of these"])
    for edit, fixed in [
        ({"stem": "Another stem?"}, [False, False, True]),
        ({"order": "never", "option_3": "Four"}, [True, True, True, True]),
        ({"order": "ticked", "fixed_0": None, "fixed_2": None, "fixed_3": None}, [False, True, False, False]),
        ({"order": "", "option_3": ""}, [False, False, True]),
    ]:
        Editor(author, question).save(**edit)
        assert current(question).fixed == fixed


def test_a_concept_that_another_has_changed_is_replaced_only_knowingly(author, course):
    question = make_question(course, concept="Old")
    late = Editor(author, question)
    Editor(make_member(course, "author", "Early bird"), question).save(concept="Theirs")

    late.save(concept="Mine", stem="Mine?")
    assert "Early bird" in late.errors and "Theirs" in late.errors
    assert (course.questions.get().concept.name, current(question).number) == ("Theirs", 1)
    late.save()
    assert (course.questions.get().concept.name, current(question).stem) == ("Mine", "Mine?")


def test_text_typed_for_a_question_since_deleted_can_be_saved_as_a_new_one(author, course):
    editor = Editor(author, make_question(course))
    course.questions.all().delete()
    assert "deleted" in editor.send(stem="Mine?").errors
    editor.send()
    assert course.questions.get().version.stem == "Mine?"


def test_going_back_and_saving_again_makes_no_twin(author, course):
    tab = Tab(author, "write", field="stem")
    address, typed = tab.action, tab.fields | {"stem": "Frist?", "option_0": "A", "option_1": "B", "answer": 0}
    tab.send(**typed)
    write(author, stem="Frist?")
    assert tab.client.get(address).url == reverse("questions:edit", args=[course.pk, course.questions.get().pk])

    tab.action = address
    tab.send(**typed | {"stem": "First?"})
    assert course.questions.get().version.stem == "Frist?"
    tab.send()
    assert course.questions.get().version.stem == "First?"


@pytest.mark.parametrize(
    ("length", "tags", "concept", "is_taken"),
    [(30_000, 50, 200, True), (30_001, 1, 1, False), (1, 51, 1, False), (1, 1, 201, False)],
)
def test_the_page_and_the_api_have_the_same_limits(author, course, length, tags, concept, is_taken):
    given, names = {"stem": "x" * length, "concept": "c" * concept}, list(map(str, range(tags)))
    write(author, **given, tags=",".join(names))
    body = given | {"options": ["C", "D"], "answer": 0, "tags": names}
    assert api_of(author).post(f"/api/courses/{course.pk}/questions/", body).status_code == (201 if is_taken else 400)
    assert [question.tags.count() for question in course.questions.all()] == [tags] * 2 * is_taken


@pytest.mark.parametrize(
    "text",
    [
        "Look:\n```py\nx = 1\n```|",
        "|```\nx = 1\n```\nWhy?",
        "```\nx = |1\n\ny = 2\n```\nWhy?",
        "~~~~\nx = 1|",
        "So\n\n    x = 1|",
        "So\n\n    x = 1\n\n    |",
        "- a\n  ```\n  x|\n  ```\n- b",
        "Is `x|y` or $z$ odd?",
        "Is $x|y$ odd?",
    ],
)
def test_a_picture_neither_becomes_code_nor_spoils_it(text):
    picture, (before, after) = f"![](image:{'a' * 32}.png)", text.split("|")
    placed, plain = (
        richtext.render(picture.join(place_picture(before, picture, after))),
        richtext.render(before + after),
    )
    assert "<img" in placed and "`" not in placed
    assert [placed.count(tag) for tag in ("<code", "<math")] == [plain.count(tag) for tag in ("<code", "<math")]
    assert place_picture("See ", picture, " here") == ("See ", " here")
