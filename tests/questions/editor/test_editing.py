import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from questions.bank import labelling
from questions.bank.history import history
from questions.models import Item, Version
from questions.ratings import api as ratings
from tests.factories import client_of, make_member, make_question, make_test


def write(author, **fields):
    typed = {"kind": "choice", "stem": "Stem?", "option_0": "A", "option_1": "B", "answer": 0, "based_on": 1}
    return client_of(author).post(reverse("questions:write", args=[author.course_id]), typed | fields)


class Editor:
    """A form that someone has opened, and may save much later."""

    def __init__(self, author, question):
        self.client, self.url = client_of(author), reverse("questions:edit", args=[author.course_id, question.pk])
        self.read(self.client.get(self.url))
        self.fields |= {f"initial-{name}": self.fields.get(name, "") for name in ("concept", "tags")}

    def read(self, page):
        shown = {field.name: field.value() for field in page.context["form"] if field.value() is not None}
        self.fields = getattr(self, "fields", {}) | shown

    def save(self, **changes):
        page = self.client.post(self.url, self.fields | changes)
        if page.status_code == 200:
            self.read(page)
        return page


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

    assert good.json() == {"markdown": course.images.get().markdown}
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
        client_of(author).post(question.get_absolute_url(), {"restore": 1, "based_on": 2})

    version = test.slots.get().version
    assert (version.number, version.stem, version.item.ratings.count()) == (3, "Old?", 1)


def test_the_second_of_two_editors_sees_the_firsts_change_before_replacing_it(author, course):
    question = make_question(course, "Original?")
    first, second = Editor(make_member(course, "author", "Early bird"), question), Editor(author, question)
    first.save(stem="Theirs?")

    page = second.save(stem="Mine?", concept="Half saved")

    assert "Early bird changed this question" in page.text and "<ins>Theirs</ins>" in page.text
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

    assert late.save(tags="mine").status_code == 302
    question.refresh_from_db()
    assert (question.version.stem, question.tags.get().name) == ("Theirs?", "mine")


def test_saving_an_untouched_question_makes_no_version(author, course):
    question = make_question(course, "Two\nlines ", ["false", "TRUE"])
    assert Editor(author, question).save().status_code == 302
    assert Version.objects.count() == 1


def test_an_options_id_and_feedback_follow_it(author, course):
    question = make_question(course, options=["One", "Two", "Three"])
    Version.objects.update(
        options=[option | {"feedback": option["text"].lower()} for option in question.version.options]
    )

    Editor(author, question).save(option_0="Three", option_1="One", option_2="Too", answer=1, cosmetic="yes")

    options = course.questions.get().version.options
    assert [(option["id"], option["feedback"]) for option in options] == [(3, "three"), (1, "one"), (2, "two")]
