"""What we write, we read back; and so do readers that we did not write."""

import io
import json
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html
from openpyxl import load_workbook

from questions.formats import writing
from questions.formats.record import Record, from_plain
from questions.formats.registry import FORMATS
from questions.formats.text import richtext
from tests.questions.formats.helpers import PICTURES, RICH, read
from tests.shared import shared

GIFT_PEGJS = Path(__file__).resolve().parents[3] / ".cache/node/node_modules/gift-pegjs"

AWKWARD = [*"{}~=#:<>&\\$*_`%[]'\",;|/-+@. \n", "]]>", "->", "::", "//", "####", "\\n", "&amp;", "<b>", "</b>", "$$"]
AWKWARD += ["\\(", "\\)", "[html]", "ANSWER: A", "A) ", "T", "1", "word", "é", "Ж", "漢字", "שלום", "🙂"]


def words(text):
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def awkward(pieces):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=8).map("".join).map(words).filter(bool)


@st.composite
def records(draw, pieces=AWKWARD):
    text, name = awkward(pieces).map(from_plain), awkward(pieces)
    options = draw(st.lists(text, min_size=2, max_size=4, unique=True))
    return Record(
        draw(text),
        options,
        draw(st.integers(0, len(options) - 1)),
        draw(st.just("") | text),
        draw(st.lists(st.just("") | text, max_size=len(options))),
        id=draw(st.just("") | name.filter(lambda name: name[0] != "'")),
        concept=draw(st.just("") | name.filter(lambda name: name[0] != "'")),
        tags=draw(st.lists(name, max_size=2)),
    )


def as_shown(record):
    return record.with_texts(lambda text: richtext.to_text(text, inline=True))


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "aiken"])
@settings(max_examples=40, deadline=None)
@given(st.lists(records(), min_size=1, max_size=3))
def test_awkward_text_comes_back(name, written):
    quiz = read(writing.write(written, name, {}))
    assert (quiz.format, quiz.left_out) == (name, [])
    assert list(map(as_shown, quiz.records)) == list(map(as_shown, written))


# Aiken has no line breaks, and no way to escape a formula's delimiters.
@settings(max_examples=60, deadline=None)
@given(st.lists(records([piece for piece in AWKWARD if not set(piece) & set("\n$\\")]), min_size=1, max_size=3))
def test_awkward_text_comes_back_from_aiken(written):
    quiz = read(writing.write(written, "aiken", {}))
    assert quiz.records == [Record(record.stem, record.options, record.answer) for record in written]


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "qti12", "qti21", "jsonl"])
def test_formatting_formulas_pictures_feedback_and_categories_come_back(name):
    quiz = read(writing.write(RICH, name, PICTURES))
    assert (quiz.records, quiz.images, quiz.changes) == (RICH, PICTURES, [])
    assert not writing.losses(RICH, [name])


@pytest.mark.parametrize("name", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("numbers", [{"rating": 4}, {"difficulty": 2}, {"difficulty": -0.25, "difficulty_sd": 0.5}])
def test_ratings_and_difficulties_come_back(name, numbers):
    written = [replace(RICH[1], **numbers)]
    assert read(writing.write(written, name, {})).records == written


@pytest.mark.parametrize("name", ["moodle-xml", "qti12", "qti21", "csv", "xlsx", "jsonl"])
@pytest.mark.parametrize(
    ("last", "fixed", "kept"),
    [("c", [], "..."), ("c", [True] * 3, "xxx"), ("c", [False, True, False], ".x."), ("All of the above", [], "..x")],
)
def test_options_keep_their_places_on_the_way_out_and_back(name, last, fixed, kept):
    [record] = read(writing.write([Record("Which?", ["a", "b", last], 0, fixed=fixed)], name, {})).records
    is_all_or_none = name == "moodle-xml" and "x" in kept
    assert list(record.kept_in_place) == [is_all_or_none or mark == "x" for mark in kept]


def test_a_table_may_say_not_to_shuffle_and_a_summing_up_key_goes_last():
    rows = "question,correct,wrong 1,wrong 2,shuffle\nOne?,All of the above,a,b,yes\nTwo?,c,a,b,No\n"
    first, second = read(rows).records
    assert (first.answer, list(first.kept_in_place), second.fixed) == (2, [False, False, True], [True] * 3)


@pytest.mark.parametrize("stem", ["E. coli is…", "B) is right?", "ANSWER: A", "X"])
def test_moodle_would_take_no_aiken_stem_for_anything_else(stem):
    """Moodle passes over a line of one byte, and looks at how each other line starts."""
    written = [Record(from_plain(stem), ["a", "b"], 1)] * 2
    data = writing.write(written, "aiken", {})
    stems = [
        line for line in data.splitlines() if len(line.strip()) > 1 and not re.match(rb"\s*([A-Z][).]|ANSWER:)", line)
    ]
    assert len(stems) == 2 and read(data).records == written


def test_what_a_format_cannot_hold_is_listed():
    lost = {part: [record.id for record in holders] for part, holders in writing.losses(RICH, ["aiken"]).items()}
    assert lost["pictures"] == lost["formatting"] == lost["explanations"] == lost["tags"] == ["H-1"]
    assert lost["feedback on options"] == ["H-1", "H-2"]
    assert list(writing.losses(RICH, ["xlsx"])) == ["pictures"]


def test_a_spreadsheet_finds_no_formula():
    sheet = load_workbook(io.BytesIO(writing.write(RICH, "xlsx", {}))).active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row if cell.value} == {"s"}
    assert b",'=1+1 costs $$5$$?,'-5," in writing.write(RICH, "csv", {})


def parse_with_gift_pegjs(data):
    if not (shutil.which("node") and GIFT_PEGJS.exists()):
        pytest.skip("gift-pegjs is not installed: npm install --no-save --prefix .cache/node gift-pegjs")
    script = "console.log(JSON.stringify(require(process.argv[1]).parse(require('fs').readFileSync(0, 'utf8'))))"
    result = subprocess.run(["node", "-e", script, GIFT_PEGJS], input=data, capture_output=True, check=False)
    assert not result.returncode, result.stderr.decode()[-1500:]
    return [entry for entry in json.loads(result.stdout) if entry["type"] != "Category"]


def text_of(part):
    if part is None or part["format"] == "plain":
        return part["text"] if part else ""
    return html.fragment_fromstring(part["text"].replace("<br/>", "\n"), create_parent=True).text_content()


@settings(max_examples=12, deadline=None)
@given(st.lists(records(), min_size=8, max_size=8))
def test_gift_pegjs_reads_the_same_text_and_keys(written):
    parsed = parse_with_gift_pegjs(writing.write(written, "gift", {}))
    for question, record in zip(parsed, map(as_shown, written), strict=True):
        choices = [(text_of(one["text"]), one["isCorrect"], text_of(one["feedback"])) for one in question["choices"]]
        assert (question["type"], text_of(question["stem"]), choices) == ("MC", record.stem, list(record.choices))
        assert (text_of(question["globalFeedback"]), question["title"] or "") == (record.explanation, record.id)


def test_gift_pegjs_reads_rich_and_true_or_false_questions():
    rich, true_or_false, _ = parse_with_gift_pegjs(writing.write(RICH, "gift", PICTURES))
    assert (rich["id"], rich["tags"]) == ("H-1", ["week 2", "a, b"])
    assert "\\(x_1 &lt; \\frac{a}{b}\\)" in rich["stem"]["text"] and "data:image/png;base64," in rich["stem"]["text"]
    assert (true_or_false["type"], true_or_false["isTrue"]) == ("TF", False)


@pytest.fixture(scope="module")
def schema():
    folder = shared("data/quizzes/xsd")
    imports = "".join(
        f'<import namespace="http://www.imsglobal.org/xsd/{name}" schemaLocation="{(folder / path).as_uri()}"/>'
        for name, path in [
            ("imsqti_v2p1", "qtiv2p1/imsqti_v2p1.xsd"),
            ("imscp_v1p1", "imscp_v1p1.xsd"),
            ("imsmd_v1p2", "imsmd_v1p2p4.xsd"),
        ]
    )
    return etree.XMLSchema(etree.fromstring(f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{imports}</schema>'))


def assert_valid(schema, written):
    """There is no schema here for the questions of QTI 1.2, only for its manifest."""
    for name in ("qti21", "qti12"):
        package = zipfile.ZipFile(io.BytesIO(writing.write(written, name, PICTURES)))
        for path in package.namelist():
            if path == "imsmanifest.xml" or (name == "qti21" and path.endswith(".xml")):
                schema.assertValid(etree.fromstring(package.read(path)))
        listed = etree.fromstring(package.read("imsmanifest.xml")).xpath("//*[local-name() = 'file']/@href")
        assert {*listed, "imsmanifest.xml"} == set(package.namelist())


@settings(max_examples=25, deadline=None)
@given(st.lists(records(), min_size=1, max_size=3))
def test_awkward_text_passes_the_schemas(schema, written):
    assert_valid(schema, written)


@pytest.mark.parametrize(
    "markdown",
    [
        r"$-x + \mathrm{kg}\,\vec{v} \cdot \mathbb{R} \to \infty \text{ if } \sin x \ne 1$",
        r"$$f(x) = \begin{cases} 1 & x < 0 \\ 0 & \text{else} \end{cases} \begin{pmatrix} 1 & 2 \end{pmatrix}$$",
        r"$$\int_0^1 \binom{n}{k} \sqrt[3]{x} \, dx \quad \lim_{n \to 0} \overline{a} \bigl( \dfrac12 \bigr) \!$$",
        r"$\color{red} \boxed{x} \cancel{y} \underbrace{a}_{b} \left| z \right| {}^{14}C$ $\nonsense$",
        "# Title\n\n3. a\n4. <del>b</del> <u>**c</u>** <sup>d\n\n| only | head |\n| -: | :-: |",
    ],
)
def test_rich_text_passes_the_schemas(schema, markdown):
    assert_valid(schema, [*RICH, Record(markdown, [markdown, "b"], 0, markdown)])
