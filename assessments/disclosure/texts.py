"""A question's texts, as answers to look for and as statements that may give another's answer."""

from collections.abc import Iterable

from assessments.disclosure.statements import Answers, Words, statements, word_counts, words
from questions.bank.proofreading import plain_text
from questions.formats.option_order import fixed_by_wording
from questions.formats.text import richtext
from questions.models import Question, Version

# Enough of a course's stems to tell which words are common in it.
STEMS_COUNTED = 2000
# All that is read of a version here.
FIELDS = ("question", "stem", "options", "key", "explanation", "is_markdown")


def answers_of(course_id: int, versions: Iterable[Version]) -> Answers:
    """Each is numbered by its question's id."""
    newest = Question.objects.filter(course=course_id).order_by("-pk")[:STEMS_COUNTED]
    versions = list(versions)
    stems = {*newest.values_list("current__stem", flat=True), *(version.stem for version in versions)}
    answers = Answers(word_counts(stems))
    for version in versions:
        stem, options = plain_text(version)
        if version.is_true_false:
            answers.add(version.question_id, stem)
            continue
        # To learn that "all of the above" is right, it is enough to learn about the options above.
        may_sum_up = fixed_by_wording(tuple(options))[version.answer]
        explanation = as_plain(version.explanation, version)
        for key in options if may_sum_up else [options[version.answer]]:
            answers.add(version.question_id, stem, key, [option for option in options if option != key], explanation)
    return answers


def question_statements(version: Version) -> list[Words]:
    """What its stem and options say, once its key is known."""
    stem, options = plain_text(version)
    return [words(f"{stem} {options[version.answer]}"), *map(words, options)]


def explanation_statements(version: Version) -> list[Words]:
    """The first is about the question and its key, whether or not it names them."""
    told = list(map(words, statements(as_plain(version.explanation, version))))
    return [told[0] | question_statements(version)[0], *told[1:]] if told else []


def feedback_statements(version: Version, option: dict) -> list[Words]:
    """Feedback is about its option, whether or not it names it."""
    about = words(as_plain(option["text"], version))
    return [words(statement) | about for statement in statements(as_plain(option.get("feedback", ""), version))]


def all_statements(version: Version) -> list[Words]:
    feedback = (
        told for option in version.options if option.get("feedback") for told in feedback_statements(version, option)
    )
    return [*question_statements(version), *explanation_statements(version), *feedback]


def as_plain(text: str, version: Version) -> str:
    return richtext.to_text(text) if version.is_markdown and text else text
