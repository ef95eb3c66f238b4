"""From notes to a source whose questions show their quotations, and correcting a table in the same grid."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from config.errors import InputError
from questions.assistant.notes import documents, quotations
from questions.assistant.tasks import facts
from questions.authoring.generating import start_generating
from questions.generation import Request
from tables import read_sheets
from tests.factories import client_of, run_jobs
from tests.ontologies.helpers import upload
from tests.questions.assistant.helpers import begin, paste, reply, submit

ANTIDOTES = {"Morphine": "naloxone", "Diazepam": "flumazenil", "Heparin": "protamine", "Iron": "deferoxamine"}
SENTENCES = {drug: f"{drug} is reversed with {antidote}." for drug, antidote in ANTIDOTES.items()}
EFFECTS = "Morphine causes nausea and itching."


def fact(thing, value, quote, property="Antidote"):
    return {"kind": "Drug", "thing": thing, "property": property, "value": value, "quote": quote}


@pytest.mark.parametrize(
    ("notes", "words", "is_there"),
    [
        ("It is **reversed** by\n[naloxone](http://a.test).", "it is reversed by naloxone", True),
        ("The ﬁrst anti-\ndote isn’t long-\nacting", "The first antidote isn't long-acting.", True),
        ("水の沸点は100度です", "沸点は100度", True),
        ("It is not reversed by naloxone", "It is reversed by naloxone", False),
        ("Give 2.5 mg", "5 mg", False),
        ("It boils at −5 °C", "boils at 5 °C", False),
        ("A pH < 7 is acid", "pH > 7 is acid", False),
        ("An unstable drug", "stable", False),
        ("Anything at all", "…", False),
    ],
)
def test_a_quotation_may_differ_in_form_but_not_in_sense(notes, words, is_there):
    assert facts.Passage(notes).has(words) == is_there


@pytest.mark.parametrize("notes", ["A sentence of some length. " * 2000, "x" * 30_000, "Line\r\n\r\n\r\n" * 5000])
def test_long_notes_go_whole_in_parts_that_fit(notes):
    parts = facts.parts_of(notes)
    earlier = [facts.Fact(f"Kind {n}", "", f"Property {n}", "", "") for n in range(900)]
    assert "".join("".join(parts).split()) == "".join(notes.split())
    assert len(parts) > 1 and max(len(facts.request(part, earlier)) for part in parts) <= 20_000


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def word_file():
    from docx import Document
    from docx.oxml import OxmlElement

    document = Document()
    paragraph = document.add_paragraph("Iron is ")
    for change, text in (("w:del", "always "), ("w:ins", "not ")):
        paragraph._p.append(tracked := OxmlElement(change))
        tracked.append(paragraph.add_run(text)._r)
    paragraph.add_run("safe.")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Heparin", "protamine"), strict=True):
        cell.text = text
    return saved(document)


def slides():
    from pptx import Presentation

    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[6])
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text_frame.text = "Iron is not safe."
    table = slide.shapes.add_table(1, 2, 0, 0, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Heparin", "protamine"
    return saved(presentation)


def pdf():
    from pypdf import PdfWriter
    from pypdf.generic import ContentStream, DictionaryObject, NameObject

    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})

    page, content = (writer := PdfWriter()).add_blank_page(200, 200), ContentStream(None, None)
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = dictionary(Font=dictionary(F=font))
    content.set_data(b"BT /F 9 Tf 9 99 Td (Iron is not safe.) Tj 0 -20 Td (Heparin | protamine) Tj ET")
    page.replace_contents(content)
    writer.write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(("extension", "make"), [(".docx", word_file), (".pptx", slides), (".pdf", pdf)])
def test_each_kind_of_document_gives_its_text(extension, make):
    assert documents._read(extension, make())["text"].split("\n")[:2] == ["Iron is not safe.", "Heparin | protamine"]
    assert "text" not in documents._read(extension, make()[:200])


def test_a_reader_that_needs_too_much_is_stopped(monkeypatch):
    monkeypatch.setattr(documents, "MOST_MEMORY", 1)
    with pytest.raises(InputError, match=r"notes\.pdf.*memory"):
        documents.text_of("notes.pdf", pdf())


def test_notes_that_cannot_be_read_leave_nothing_behind(author, course):
    begin(author, "begin_notes", file=SimpleUploadedFile("week1.docx", b"Not Word"))
    [job] = run_jobs()
    assert job.status == "failed" and "week1.docx" in job.message and not course.consultations.exists()


def test_confirmed_facts_become_a_source_whose_questions_quote_them(
    author, course, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(facts, "LONGEST_PART", 150)
    begin(author, "begin_notes", text=f"{' '.join(SENTENCES.values())}\n\n{EFFECTS}", name="Week 1")
    page = client_of(author).get(run_jobs()[0].next_url)
    given = [fact(drug, ANTIDOTES[drug], quote) for drug, quote in SENTENCES.items()]
    given[3]["value"] = "water"
    page = paste(author, page, reply(facts=[*given, fact("Warfarin", "vitamin K", "Warfarin needs vitamin K.")]))
    assert [line.is_kept for line in page.context["lines"]] == [True, True, True, False] and page.context["repair"]
    refused = submit(author, page, "grid", grid="save", **{"cell-1-3": "", "cell-2-3": "typed"})
    assert refused.context["lines"][1].cells[3] == "typed" and refused.context["part"].revision == 1
    second = submit(author, page, "grid", grid="save", **{"keep-4": "on", "cell-4-3": "deferoxamine"})
    assert '"Antidote"]' in second.context["part"].request
    assert submit(author, page, "grid", grid="save").context["part"].found["facts"][3]["value"] == "deferoxamine"

    page = paste(
        author, second, reply(facts=[fact("morphine", one, EFFECTS, "Effect") for one in ("nausea", "itching")])
    )
    for _ in range(2):  # a double click
        submit(author, page, "grid", grid="finish")
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()
    ontology = course.ontologies.get()
    assert ontology.selection["partial"] == ["effect"] and course.consultations.get().ontology == ontology
    job = start_generating(author, ontology, Request(count=8, seed=1))
    run_jobs()
    asked = [one for one in job.questions.all() if "antidote" in one.version.stem]
    for question in asked:
        text = f"{question.version.stem} {question.version.texts[question.version.answer]}".lower()
        assert quotations.behind(question.version) == [SENTENCES[d] for d in SENTENCES if d.lower() in text]
    assert "is reversed with" in client_of(author).get(asked[0].get_absolute_url()).text


def test_a_cell_is_corrected_as_a_new_version_and_the_rest_stay(author, course):
    table = 'Gas;Boils at;Remark\nNéon;-246;"one\ntwo"\nArgon;-168;=sum\nXenon;-108;\nHelium;-269;light\n'
    upload(author, table.encode("cp1252"), "gases.csv", previews=False, choices=[{"encoding": "cp1252"}])
    ontology = course.ontologies.get()
    address = reverse("questions:assistant:correct", args=[course.pk, ontology.pk])
    page = client_of(author).get(address + "?q=ON")
    assert [line.cells[0] for line in page.context["lines"]] == ["Néon", "Argon", "Xenon"]
    submit(author, page, "version")
    assert not run_jobs()
    submit(author, page, "version", **{"cell-3-1": "-186", "cell-2-2": "one\r\ntwo", "cell-4-0": "", "cell-4-1": ""})
    for _ in ("while it is being read", "afterwards"):
        submit(author, page, "version", **{"cell-2-1": "0"})
        run_jobs()
    version = ontology.latest_version()
    [sheet] = read_sheets("gases.csv", version.upload.sources.get().file.read())
    assert version.number == 2
    assert [row.cells for row in sheet.rows] == [
        ["Néon", "-246", "one\ntwo"],
        ["Argon", "-186", "=sum"],
        ["Helium", "-269", "light"],
    ]
