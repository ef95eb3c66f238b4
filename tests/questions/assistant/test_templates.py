"""From a request for templates to questions, by paste and through the connected model."""

import pytest

from questions.authoring.generating import start_generating
from questions.generated import generator_of
from questions.generation import Request
from tests.factories import client_of, run_jobs
from tests.ontologies.helpers import upload
from tests.questions.assistant.helpers import (
    ANTIDOTE,
    CAUSE,
    DRUGS,
    MENDED,
    MISSPELT,
    ask_the_model,
    begin,
    paste,
    reply,
    submit,
)


@pytest.fixture
def ontology(author):
    upload(author, DRUGS, "drugs.csv", previews=False)
    return author.course.ontologies.get()


def proposed(page):
    return [row["template"].stem for row in page.context["rows"]]


def ticked(ontology):
    ontology.refresh_from_db()
    return [one.template.stem for one in generator_of(ontology.latest_version()).templates if one.template.is_on]


def test_a_pasted_reply_is_mended_chosen_from_and_generated_with(author, ontology, model):
    before, page = ticked(ontology), begin(author, "begin_templates", ontology.pk)
    assert "Flumazenil" in page.text and "127.0.0.1" in page.text and "secret-key" not in page.text
    page = paste(author, page, "I am sorry, I cannot help with that.")
    assert not page.context["part"].is_answered
    marked_up = CAUSE | {"stem": "<b>Which</b> causes {adverse_effect}?"}
    names = [{"old": "Naloxone", "new": "naloxone hydrochloride"}, {"old": "Protamine", "new": "water"}]
    notes = {"names": names, "partial": ["adverse_effect"], "overlaps": [["Opioid", "analgesic"]]}
    stale = paste(author, page, reply(templates=[ANTIDOTE, marked_up, MISSPELT], **notes))
    stale = paste(author, stale, "Pardon?")
    assert "klass" in stale.context["repair"] and "<b>" not in stale.text
    assert begin(author, "begin_templates", ontology.pk).context["part"] == stale.context["part"]
    page = paste(author, stale, reply(templates=[MENDED]))
    submit(author, stale, "chosen")
    assert ticked(ontology) == before and not model.received

    found = page.context["proposal"].found
    unwanted = [f"templates:{found['templates'][1]['key']}", f"names:{found['names'][1]['key']}"]
    submit(author, page, "chosen", without=unwanted)
    submit(author, page, "chosen")
    assert ticked(ontology) == [ANTIDOTE["stem"], MENDED["stem"]]
    assert ontology.selection["partial"] == ["adverse_effect"]
    job = start_generating(author, ontology, Request(count=40, seed=1))
    run_jobs()
    options = [{text.lower() for text in question.version.texts} for question in job.questions.all()]
    keys = {question.version.texts[question.version.answer].lower() for question in job.questions.all()}
    assert {"naloxone hydrochloride", "protamine"} <= keys
    assert not any({"opioid", "analgesic"} <= texts for texts in options)
    assert "An assistant proposed" in client_of(author).get(job.questions.first().get_absolute_url()).text


def test_one_button_asks_has_faults_mended_once_and_makes_a_second_pass(author, ontology, model):
    first = reply(templates=[ANTIDOTE, MISSPELT], partial=["adverse_effect"])
    model.script = [(429, {}, ""), first, reply(templates=[MENDED, MISSPELT]), reply(templates=[MENDED, CAUSE])]
    job, page = ask_the_model(author, begin(author, "begin_templates", ontology.pk))
    assert job.status == "done" and proposed(page) == [MENDED["stem"], CAUSE["stem"]]
    assert page.context["proposal"].found["partial"]
    _, _, repair, second = (sent["messages"] for sent in model.received)
    assert repair[1]["content"] == first and "klass" in repair[2]["content"]
    assert "A patient has had too much aspirin" in second[0]["content"]


def test_nonsense_fails_the_job_and_a_later_failure_keeps_what_had_come(author, ontology, model):
    model.script = ["Lorem ipsum \0", ""]
    job, page = ask_the_model(author, begin(author, "begin_templates", ontology.pk))
    assert job.status == "failed" and not page.context["part"].is_answered
    model.script = [reply(templates=[ANTIDOTE]), (500, {}, "")]
    job, page = ask_the_model(author, page)
    assert proposed(page) == [ANTIDOTE["stem"]] and "500" in page.context["consultation"].problem
