import json

from django.urls import reverse
from lxml import html

from tests.factories import client_of, run_jobs

DRUGS = b"""Drug,Class,Antidote,Adverse effect
Morphine,Opioid,Naloxone,Constipation
Fentanyl,Opioid,Naloxone,Rigidity
Diazepam,Benzodiazepine,Flumazenil,Sedation
Midazolam,Benzodiazepine,Flumazenil,Amnesia
Warfarin,Anticoagulant,Phytomenadione,Bleeding
Heparin,Anticoagulant,Protamine,Thrombocytopenia
Paracetamol,Analgesic,Acetylcysteine,Hepatotoxicity
Aspirin,Analgesic,Bicarbonate,Tinnitus
"""
ANTIDOTE = {"stem": "A patient has had too much {.}. What do you give?", "answer": "antidote"}
CAUSE = {"stem": "Which drug is likeliest to cause {adverse_effect}?", "answer": "."}
MISSPELT = {"stem": "Which class is {.} in?", "answer": "klass"}
MENDED = MISSPELT | {"answer": "class"}


def reply(**lists):
    return f"Certainly! Here it is {{as asked}}:\n```json\n{json.dumps(lists, indent=1)}\n```\nAnything [else]?"


def begin(author, route, *arguments, query="", **fields):
    """Presses a button that starts a consultation, and returns its page."""
    address = reverse(f"questions:assistant:{route}", args=[author.course_id, *arguments]) + query
    return client_of(author).post(address, fields, follow=True)


def paste(author, page, text):
    part = page.context["part"]
    return client_of(author).post(part.get_absolute_url(), {"part": part.number, "reply": text}, follow=True)


def ask_the_model(author, page):
    """The finished job, and the consultation's page."""
    address = page.context["consultation"].get_absolute_url()
    for _ in range(2):  # a double click
        client_of(author).post(address, {"ask": ""})
    [job] = [job for job in run_jobs() if job.function.endswith(".ask")]
    return job, client_of(author).get(address)


def submit(author, page, field, without=(), **changes):
    """Sends the form that has the field, as a browser would."""
    [form] = html.fromstring(page.text).xpath(f"//form[.//*[@name='{field}']]")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).extend([] if value in without else [value.removeprefix("\n")])
    return client_of(author).post(
        form.get("action") or page.wsgi_request.get_full_path(), fields | changes, follow=True
    )
