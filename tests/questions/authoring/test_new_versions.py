"""What becomes of generated questions when their source is corrected."""

from dataclasses import replace

import pytest

from questions.authoring.checking import clear_flag
from questions.bank import api as bank
from questions.bank import editing
from questions.bank.content import Content
from questions.bank.swapping import suggestions, swap
from tests.factories import make_test, take
from tests.questions.authoring.countries import TABLE

ROWS = {row.split(",")[0]: row for row in TABLE.splitlines()}


def with_cell(table, country, column, value):
    cells = ROWS[country].split(",")
    cells[ROWS["Country"].split(",").index(column)] = value
    return table.replace(ROWS[country], ",".join(cells))


def cell(country, column):
    return dict(zip(ROWS["Country"].split(","), ROWS[country].split(","), strict=True))[column]


def distractors(question):
    return [text for place, text in enumerate(question.version.texts) if place != question.version.answer]


@pytest.fixture
def edit(author, django_capture_on_commit_callbacks):
    def change(question, *, cosmetic=False, renamed=(), **fields):
        question.refresh_from_db()
        options = [dict(renamed).get(text, text) for text in question.version.texts]
        content = replace(Content.of(question.version), options=options, **fields)
        with django_capture_on_commit_callbacks(execute=True):
            editing.edit(author, question, content, based_on=question.version.number, cosmetic=cosmetic)
        question.refresh_from_db()

    return change


def refreshed(*questions):
    for question in questions:
        question.refresh_from_db()


def test_explanations_follow_a_corrected_fact_but_not_in_a_running_test_nor_over_an_authors_words(
    course, countries, edit
):
    questions = countries.generate(countries.template("", "capital"), 29)
    country = next(name for name in ROWS if sum(name in distractors(question) for question in questions) >= 3)
    draft, approved, own = [question for question in questions if country in distractors(question)][:3]
    edit(own, explanation=f"Mind that {cell(country, 'Capital')} is in {country}.", cosmetic=True)
    bank.set_status(course.questions.filter(pk=approved.pk), "approved")
    running, planned, served = make_test(course, [approved]), make_test(course, [approved]), approved.version
    take(running, [1])
    corrected = with_cell(TABLE, country, "Capital", "Newtown")

    countries.upload(corrected)

    refreshed(draft, approved, own)
    for question, number in ((draft, 1), (approved, 2)):
        assert (
            "Newtown" in question.version.explanation and cell(country, "Capital") not in question.version.explanation
        )
        assert (question.version.number, question.objections) == (number, "")
    assert (approved.status, approved.version.item) == ("approved", served.item)
    assert (running.slots.get().version, planned.slots.get().version) == (served, approved.version)
    assert own.version.explanation.startswith("Mind") and "Newtown" in own.objections

    edit(own, explanation="Mind Newtown.", cosmetic=True)
    assert not own.objections
    countries.upload(corrected + "Mali,Republic,Africa,Bamako,CFA franc,Bambara,Niger,yes,1960\n")
    refreshed(approved, own)
    assert (approved.version.number, own.objections) == (2, "")


def test_the_options_are_judged_as_edited(author, countries, edit):
    typed, repaired, cleared, respelt = countries.generate(countries.template("", "continent"), 4)
    continent = {
        one: cell(one.version.texts[one.version.answer], "Continent") for one in (typed, repaired, cleared, respelt)
    }
    second = next(
        name for name in ROWS if cell(name, "Continent") == continent[typed] and name not in typed.version.texts
    )
    edit(typed, renamed={distractors(typed)[0]: second})
    assert second in typed.objections

    moved, table = {}, TABLE
    for question in (repaired, cleared, respelt):
        moved[question] = next(name for name in distractors(question) if name not in moved.values())
        table = with_cell(table, moved[question], "Continent", continent[question])
    edit(respelt, renamed={moved[respelt]: f"{moved[respelt]} (the state)"}, cosmetic=True)
    countries.upload(table)
    refreshed(repaired, cleared, respelt)
    assert all(name in question.objections for question, name in moved.items())
    assert "(the state)" in respelt.objections

    edit(repaired, renamed={moved[repaired]: "Atlantis"})
    clear_flag(author, cleared)
    countries.upload(table + "Mali,Republic,Africa,Bamako,CFA franc,Bambara,Niger,yes,1960\n")
    refreshed(repaired, cleared, respelt)
    assert (repaired.objections, cleared.objections, bool(respelt.objections)) == ("", "", True)
    assert moved[repaired] not in repaired.version.explanation


def test_swap_replaces_every_distractor_whose_row_is_gone(author, countries, edit, django_capture_on_commit_callbacks):
    [question] = countries.generate(countries.template("", "capital"), 1)
    gone = distractors(question)
    capitals = countries.generate(countries.template("capital", ""), 29)
    respelt = next(name for name in ("Vietnam", "Sweden", "Hungary", "Kenya") if name not in question.version.texts)
    about_one = next(one for one in capitals if respelt in one.version.stem)
    edit(question, fixed=[True] * 3, cosmetic=True)
    countries.upload("".join(f"{row}\n" for name, row in ROWS.items() if name not in gone).replace(respelt, "Elbonia"))
    refreshed(question, about_one)
    assert all(name in question.objections for name in gone) and respelt in about_one.objections

    offer = suggestions(question.version)[0]
    with django_capture_on_commit_callbacks(execute=True):
        swap(author, question, offer.position, offer.text, based_on=question.version.number)

    refreshed(question)
    assert not any(name in f"{question.version.texts} {question.version.explanation}" for name in gone)
    assert (question.objections, question.version.fixed, len(set(question.version.option_ids))) == ("", [True] * 3, 3)
