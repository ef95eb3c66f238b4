import io
import zipfile

from PIL import Image

from questions.formats import reading
from questions.formats.columns import Layout
from questions.formats.quiz import Quiz
from questions.formats.record import Record
from questions.formats.text import images


def read(data, name="quiz", **layout):
    opened = reading.open_file(name, data.encode() if isinstance(data, str) else data, Layout(**layout))
    quiz = Quiz(name, opened.format)
    opened.read(quiz)
    return quiz


def keys(quiz):
    return [record.options[record.answer] for record in quiz.records]


def picture(colour="teal", size=(40, 30), kind="PNG", **details):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **details)
    return file.getvalue()


def zipped(files):
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return package.getvalue()


TEAL = images.clean(picture())
PICTURES = {TEAL.name: TEAL.data}

# Between them, everything that a question can have.
RICH = [
    Record(
        f"What does **this** *heap* hold, if $x_1 < \\frac{{a}}{{b}}$?\n\n![A heap](image:{TEAL.name})\n\n"
        "```python\nif a < b & c:\n    print({'k': \"]]>\"})\n```\n\n| n | cost |\n| --- | --- |\n| 1 | $n^2$ |",
        ["$\\sqrt{2}$", "`a -> b`", "H<sub>2</sub>O and <u>ice</u>", f"![](image:{TEAL.name})"],
        1,
        "Because:\n\n1. one\n2. two\n\n> quoted\n\n$$\\sum_{i=1}^{n} i$$\n\nSee [the notes](https://example.org/a?b=1&c=2).",
        ["Too small.", "", "Not *water*.", ""],
        id="H-1",
        concept="Trees/Heaps",
        tags=["week 2", "a, b"],
    ),
    Record("A heap is sorted.", ["True", "False"], 1, "", ["Only partly.", "Right."], id="H-2"),
    Record("=1+1 costs \\$\\$5\\$\\$?", ["-5", "%50%", "[html]"], 0, concept="Costs"),
]
