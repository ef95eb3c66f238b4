"""No text that a learner is shown states an answer in a test that is still to be released."""

import json

import pytest
from django.urls import reverse

from assessments.disclosure.statements import Answers, statements, word_counts, words
from assessments.marking.review import review
from assessments.practice import turns
from config.errors import InputError
from questions.models import Version
from tests.assessments.practice.helpers import close, open_questions
from tests.factories import api_of, client_of, make_member, make_question, make_test, take

OHIO = ("What is the capital of Ohio?", ("Columbus", "Dayton", "Akron"))
TEXAS = {"stem": "What is the capital of Texas?", "options": ("Austin", "Columbus", "Albany")}
EXPLANATION = "The capital of Texas is Austin. Columbus is the capital of Ohio. Albany is the capital of New York."
OTHER_STEMS = [
    f"{asking} {thing}?"
    for asking in ("Which drug is reversed by", "What is the class of", "What is the capital of")
    for thing in ("one", "two", "three", "four")
]


def stating(text, stem, *options):
    answers = Answers(word_counts([stem, *OTHER_STEMS]))
    answers.add(1, stem, *options[:1], distractors=options[1:])
    pieces = statements(text)
    assert "".join(pieces) == text
    return [pieces[place].strip() for place in sorted(answers.stated_in(list(map(words, pieces))).get(1, ()))]


@pytest.mark.parametrize(
    ("harmless", "telling", "question"),
    [
        ("The capital of Texas is Austin.", "Columbus is the capital of Ohio.", (OHIO[0], "Columbus")),
        (
            "Columbus sailed in 1492.",
            "Ohio’s capital is COLUMBUS.",
            ("Which state has Columbus as its capital?", "Ohio"),
        ),
        (
            "Heparin. Antidote: protamine.",
            "Morphine. Class: opioid. Antidote: naloxone.",
            ("Which drug is reversed by naloxone?", "Morphine"),
        ),
        (
            "The class of morphine is opioid.",
            "Codeine is among the opioids.",
            ("What is the class of codeine?", "opioid"),
        ),
        (
            "John McCarthy won the Turing Award in 1971.",
            "Hopcroft studied automata. He was given the Turing Award in 1986.",
            ("Which computer scientist won the Turing Award in 1986?", "John Hopcroft"),
        ),
        ("Minnesota has many lakes.", "St. Paul governs Minnesota.", ("What is the capital of Minnesota?", "St. Paul")),
        ("Tort: “a civil wrong”.", "Lien: “a claim on goods”.", ("What is a lien?", "A claim on goods")),
        ("Fuji is in Japan.", "Everest rises 8849 m.", ("How high is Everest?", "8,849 m")),
        ("Australia is large.", "Canberra is the capital of Australia.", ("Sydney is the capital of Australia.",)),
        ("Lyon liegt an der Rhône.", "Zurich liegt an der Limmat.", ("Welche Stadt liegt an der Limmat?", "Zürich")),
        ("上海很大。", "北京是中国的首都。", ("中国的首都是哪里？", "北京")),
        ("Python has lists.", "In Python, % gives the remainder.", ("What gives a remainder in Python?", "%")),
    ],
)
def test_only_the_statement_that_gives_an_answer_is_found(harmless, telling, question):
    assert stating(f"{harmless} {telling}", *question) == [telling]


def test_an_answer_spread_over_two_statements_is_found():
    text = "Ada wrote Notes. Bo wrote Poems. Ada lived in London."
    stem = "Who wrote Notes, lived in London, liked Horses and knew Babbage?"
    assert stating(text, stem, "Ada", "Bo") == ["Ada wrote Notes.", "Ada lived in London."]


def test_the_fact_behind_a_comparison_is_held_back_too(author, course):
    largest = "Botswana. Area: 582,000. Cuba. Area: 109,884."
    make_test(course, [make_question(course, "Which is the largest?", ("Botswana", "Cuba"), explanation=largest)])
    open_questions(author, [0], explanation="Botswana is in Africa. Botswana has an area of 582,000. Peru is dry.")
    assert "Botswana is in Africa. Peru is dry." in answered_page(make_member(course))


def answered_page(learner, option=1):
    turn = turns.serve(learner)
    url = reverse("practice:turn", args=[learner.course_id, turn.pk])
    return client_of(learner).post(url, {"position": turn.order.index(option)}, follow=True).text


@pytest.mark.parametrize("is_markdown", [False, True])
def test_practice_holds_back_just_that_sentence_until_the_test_is_over(author, course, is_markdown):
    test = make_test(course, [make_question(course, *OHIO)])
    open_questions(author, [0], **TEXAS, explanation=EXPLANATION, is_markdown=is_markdown)

    page = answered_page(make_member(course))
    assert "Ohio" not in page and "The capital of Texas is Austin. Albany is the capital of New York." in page
    close(test)
    assert EXPLANATION in answered_page(make_member(course))


def test_formatted_text_and_feedback_on_an_option_are_held_back_too(author, course):
    make_test(course, [make_question(course, *OHIO)])
    (question,) = open_questions(author, [0], **TEXAS, explanation="- **Columbus**\n- in *Ohio*", is_markdown=True)
    options = question.version.options
    options[1]["feedback"], options[2]["feedback"] = "That is in Ohio.", "That is in New York."
    Version.objects.filter(pk=question.current_id).update(options=options)

    assert "Ohio" not in answered_page(make_member(course), 2)
    assert "That is in New York." in answered_page(make_member(course), 3)


@pytest.mark.parametrize(
    ("stem", "options"),
    [
        ("Which is true?", ("Columbus governs Ohio", "Waco governs Texas")),
        ("Which river flows through Columbus, the seat of Ohio?", ("Scioto", "Hudson")),
        ("Columbus is the seat of which state?", ("Ohio", "Iowa")),
    ],
)
def test_a_question_whose_stem_or_options_state_an_answer_is_not_served(author, course, stem, options):
    make_test(course, [make_question(course, *OHIO)])
    open_questions(author, [0], stem=stem, options=options)
    with pytest.raises(InputError):
        turns.serve(make_member(course))


def test_a_review_keeps_the_marks_but_gives_away_nothing_of_the_next_test(author, course):
    shared = make_question(course, "Which river is the longest?", ("Nile", "Rhine"))
    quiz = make_test(course, [make_question(course, **TEXAS, explanation=EXPLANATION), shared])
    course.tests.update(asks_closing_questions=False)
    attempt = take(quiz, [1, 1])
    close(quiz)
    exam = make_test(course, [make_question(course, *OHIO), shared])

    def seen():
        client, where = client_of(attempt.learner), [course.pk, attempt.pk]
        return [
            client.get(reverse("assessments:finished", args=where)).text,
            api_of(attempt.learner).get("/api/courses/{}/attempts/{}/result/".format(*where)).text,
            client.get(reverse("workspace:own_data", args=[course.pk])).getvalue().decode(),
        ]

    page, _, data = during = seen()
    assert all("Texas" in text and "Ohio" not in text and "Nile" not in text for text in during)
    assert "2 out of 2" in page and json.loads(data)["attempts"][0]["marks"] == 2
    script = client_of(author).get(reverse("assessments:script", args=[course.pk, quiz.pk, attempt.pk])).text
    assert "Ohio" in script and "Nile" in script
    close(exam)
    assert all("Nile" in text for text in seen())


def test_two_open_quizzes_do_not_hide_each_other_from_someone_who_took_both(course):
    questions, learner = [make_question(course, *OHIO)], make_member(course)
    first, second = (make_test(course, questions, results="at_once") for _ in range(2))
    attempt = take(first, [1], learner)
    assert not review(attempt)[0].options
    take(second, [1], learner)
    assert review(attempt)[0].options
