"""Each form of question, from its template to its check against a new version."""

from itertools import combinations
from typing import NamedTuple

import pytest

from ontologies.knowledge.vocabulary import SKOS
from questions.generation import Generator, Request
from tests.ontologies.knowledge.helpers import index_of

from .helpers import all_of, key_of, with_templates

RIVERS = {
    "Nile": ("Egypt", 6650, "Rises near Lake Victoria and ends in a wide delta."),
    "Sobat": ("Egypt", 354, "Carries white silt down from the highlands each autumn."),
    "Loire": ("France", 1006, "Is lined with castles and vineyards for much of its course."),
    "Seine": ("France", 777, "Passes two islands on which a capital city was founded."),
    "Ganges": ("India", 2525, "Is held sacred by the pilgrims who bathe from its steps."),
    "Yamuna": ("India", 1376, "Flows past a marble tomb that an emperor built for his wife."),
    "Tone": ("Japan", 322, "Was turned eastward by a shogun to stop the floods."),
}
MONEY = {"Egypt": "pound", "France": "euro", "India": "rupee", "Japan": "yen"}
WINNERS = {"Nile": (1990, "beauty"), "Loire": (1990, "health"), "Ganges": (1995, "beauty"), "Tone": (1995, "health")}
WORLD = f"@prefix skos: <{SKOS.base}> ." + "\n".join(
    [
        *(f':{r} a :River ; :country :{c} ; :length {n} ; skos:definition "{d}" .' for r, (c, n, d) in RIVERS.items()),
        *(f':{country} a :Country ; :currency "{money}" .' for country, money in MONEY.items()),
        *(f'[] a :Prize ; :winner :{r} ; :year {year} ; :field "{field}" .' for r, (year, field) in WINNERS.items()),
    ]
)


class Case(NamedTuple):
    template: dict
    is_right: object  # given a stem and an option
    spoiling: tuple[str, str]  # a change to the source that makes some of its questions wrong


def named_in(stem):
    return next(river for river in RIVERS if river in stem)


CASES = {
    "definition": Case(
        {"about": "River", "stem": "Which is this? {definition}", "answer": "."},
        lambda stem, option: RIVERS[option][2] in stem,
        ("Rises near", "Starts near"),
    ),
    "two steps": Case(
        {"about": "River", "stem": "What is spent beside {.}?", "answer": "country/currency"},
        lambda stem, option: MONEY[RIVERS[named_in(stem)][0]] == option.lower(),
        (':Egypt a :Country ; :currency "pound"', ':Egypt a :Country ; :currency "euro"'),
    ),
    "a node with no name": Case(
        {"about": "Prize", "stem": "Which won for {field} in {year}?", "answer": "winner"},
        lambda stem, option: all(str(part) in stem for part in WINNERS[option]),
        (":winner :Nile", ":winner :Seine"),
    ),
    "odd one out": Case(
        {"about": "River", "stem": "Which is NOT in {country}?", "answer": ".", "except": True},
        lambda stem, option: RIVERS[option][0] not in stem,
        (":Seine a :River ; :country :France", ":Seine a :River ; :country :India"),
    ),
    "the same as": Case(
        {"about": "River", "stem": "Which is in the same land as {.}?", "answer": "country/^country"},
        lambda stem, option: RIVERS[option][0] == RIVERS[named_in(stem)][0],
        (":Seine a :River ; :country :France", ":Seine a :River ; :country :Japan"),
    ),
    "most": Case({"about": "River", "stem": "Which is longest?", "answer": ".", "most": "length"}, max, ("6650", "66")),
    "least": Case(
        {"about": "River", "stem": "Which is shortest?", "answer": ".", "least": "length"}, min, ("322", "9999")
    ),
}


@pytest.fixture(scope="module", params=CASES)
def made(request):
    case = CASES[request.param]
    engine = with_templates(index_of(WORLD), case.template)
    questions = all_of(engine)
    assert len(questions) >= 3
    return case, engine, questions


def assert_only_the_key_is_right(case, question):
    if case.is_right in (min, max):
        assert key_of(question) == case.is_right(question.options, key=lambda river: RIVERS[river][1])
        key, *others = sorted((RIVERS[river][1] for river in question.options), reverse=case.is_right is max)
        assert abs(key - others[0]) >= max(key, others[0]) / 10
    else:
        assert [option for option in question.options if case.is_right(question.stem, option)] == [key_of(question)]


def test_only_the_key_is_right_and_each_option_is_accounted_for(made):
    case, engine, questions = made
    for question in questions:
        assert_only_the_key_is_right(case, question)
        assert all(option.lower() in question.explanation.lower() for option in question.options)
        account = engine.account(question.source, question.answer)
        assert account["scores"] == question.scores
        assert all(fact["basis"] != "unknown" for option in account["options"] for fact in option["facts"])
        assert bool(account["scored_as"]) == (question.source["form"] != "match")


def test_a_distractor_can_be_swapped_for_another_that_is_wrong(made):
    case, engine, questions = made
    offers = [
        (q, place, new)
        for q in questions
        for place, news in engine.alternatives(q.source, q.answer).items()
        for new in news
    ]
    assert offers or case.template.get("except")  # where only two rivers fit any stem
    for question, place, new in offers:
        assert_only_the_key_is_right(case, new)
        assert [a != b for a, b in zip(question.options, new.options, strict=True)] == [n == place for n in range(3)]


def test_the_bank_is_not_repeated(made):
    _, engine, questions = made
    again = engine.generate(Request(count=100, seed=1), [(q.source, q.answer) for q in questions]).questions
    assert not {(q.stem, key_of(q)) for q in questions} & {(q.stem, key_of(q)) for q in again}


def test_a_new_version_flags_only_what_it_spoils(made):
    case, _, questions = made
    longer, spoilt = (Generator(index_of(text)) for text in (WORLD + ":Po a :River .", WORLD.replace(*case.spoiling)))
    assert not any(longer.objections(question.source, question.answer) for question in questions)
    assert all(longer.reword(q.source, q.answer) == (q.stem, q.options, q.explanation) for q in questions)
    assert any(spoilt.objections(question.source, question.answer) for question in questions)


def test_questions_on_one_fact_clash_whatever_their_forms():
    plain = {"about": "River", "stem": "Where is {.}?", "answer": "country"}
    index = index_of(WORLD)
    engine = Generator(index)

    def footprint(template, river):
        question = next(q for q in all_of(with_templates(index, template)) if river in q.stem)
        return engine.footprint(question.source, question.answer)

    on_the_nile = [footprint(template, "Nile") for template in (plain, CASES["two steps"].template)]
    on_the_nile.append(footprint(CASES["odd one out"].template, "Egypt"))
    assert all(one.repeats(other) for one, other in combinations(on_the_nile, 2))
    assert not on_the_nile[0].repeats(footprint(plain, "Tone"))


def test_the_rules_propose_every_form():
    more = ":Kiso a :River ; :country :Japan . :Marne a :River ; :country :France ."
    plans = [listed.template.plan for listed in Generator(index_of(WORLD + more)).templates]
    paths = {slot.path for plan in plans for slot in (plan.answer, *plan.told)}
    assert {plan.form for plan in plans} == {"match", "except", "most", "least"}
    assert {("definition",), ("country", "currency"), ("country", "^country"), ("winner",)} <= paths


def test_a_definition_never_shows_its_term():
    turtle = WORLD.replace("Rises near", "The Nile (Egyptian: Iteru) is a stream that rises near").replace(
        "its steps", "the Ganges"
    )
    stems = {key_of(q): q.stem for q in all_of(with_templates(index_of(turtle), CASES["definition"].template))}
    assert stems["Nile"].startswith("Which is this? A stream that rises")
    assert stems["Ganges"].endswith("bathe from the _____.")


def test_a_wrong_category_is_refuted_by_the_fact_that_is_asked():
    template = {"about": "River", "stem": "Where is {.}?", "answer": "country", "fact": "{.} is in {answer}."}
    engine = with_templates(index_of(WORLD), template)
    question = next(question for question in all_of(engine) if "Tone" in question.stem)
    wrong = [option for option in engine.account(question.source, question.answer)["options"] if not option["is_key"]]
    assert [option["facts"][-1]["text"] for option in wrong] == [
        f"The Tone is in Japan, not {o['text']}." for o in wrong
    ]
