"""The text of a Word, PowerPoint, PDF, Markdown or plain file.

The first three are read in a child process, so that no file can crash a worker or use up the machine.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import Any

import psutil

from config.errors import InputError
from ontologies.knowledge.child import end
from tables import decode

MOST_MEGABYTES = 30
LONGEST_NOTES = 200_000
MOST_SECONDS = 120
MOST_MEMORY = 1_000_000_000
POLL_SECONDS = 0.2
PLAIN = (".md", ".markdown", ".txt")
TOO_LONG = f"there are more than {LONGEST_NOTES:,} characters, which is the limit. Take a lecture or two at a time."


def _word(file: io.BytesIO) -> Iterator[str]:
    """As if its tracked changes were accepted. `Paragraph.text` would leave out what they insert."""
    from docx import Document

    def text(block: Any) -> str:
        runs = block.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]")
        return "".join(run.text for run in runs)

    for block in Document(file).element.body.xpath(
        "(.//w:p | .//w:tr)[not(ancestor::w:tc or ancestor::w:txbxContent)]"
    ):
        is_a_row = block.tag.endswith("}tr")
        cells = [cell.xpath(".//w:p") for cell in block.xpath("./w:tc")] if is_a_row else [[block]]
        yield " | ".join(" ".join(map(text, paragraphs)) for paragraphs in cells)


def _powerpoint(file: io.BytesIO) -> Iterator[str]:
    from pptx import Presentation

    def texts(shapes: Any) -> Iterator[str]:
        for shape in shapes:
            yield from texts(getattr(shape, "shapes", ()))
            if shape.has_text_frame:
                yield shape.text_frame.text.replace("\v", "\n")
            if getattr(shape, "has_table", False):
                yield from (" | ".join(cell.text for cell in row.cells) for row in shape.table.rows)

    for slide in Presentation(file).slides:
        yield from texts(slide.shapes)
        if slide.has_notes_slide and (spoken := slide.notes_slide.notes_text_frame):
            yield spoken.text
        yield ""


def _pdf(file: io.BytesIO) -> Iterator[str]:
    from pypdf import PdfReader

    return (page.extract_text() + "\n" for page in PdfReader(file).pages)


READERS = {".docx": _word, ".pptx": _powerpoint, ".pdf": _pdf}
EXTENSIONS = (*READERS, *PLAIN)


def check(name: str, size: int) -> None:
    if PurePath(name).suffix.lower() not in EXTENSIONS:
        raise InputError(f"{name}: notes of this kind cannot be read. Save them as {', '.join(EXTENSIONS)}.")
    if size > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"{name}: the file is larger than {MOST_MEGABYTES} MB, which is the limit for notes.")


def text_of(name: str, data: bytes, progress: Callable[[], None] = lambda: None) -> str:
    """`progress` is called often, and may raise to stop."""
    check(name, len(data))
    extension = PurePath(name).suffix.lower()
    result = {"text": decode(name, data)} if extension in PLAIN else _in_a_child(extension, data, progress)
    if "text" not in result:
        raise InputError(f"{name}: {result['refusal']}")
    if len(result["text"]) > LONGEST_NOTES:
        raise InputError(f"{name}: {TOO_LONG}")
    if not any(map(str.isalpha, result["text"])):
        raise InputError(f"{name}: it has no text. Words in a picture or a scan cannot be read.")
    return result["text"]


def _in_a_child(extension: str, data: bytes, progress: Callable[[], None]) -> dict[str, str]:
    # -P keeps the current folder, which may hold anything, off the child's import path.
    command, deadline = [sys.executable, "-P", "-m", __name__, extension], time.monotonic() + MOST_SECONDS
    with tempfile.TemporaryFile() as given:
        given.write(data)
        given.seek(0)
        with subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            process = psutil.Process(child.pid)
            try:
                while time.monotonic() < deadline and _memory_of(process) < MOST_MEMORY:
                    progress()
                    with suppress(subprocess.TimeoutExpired):
                        output, _ = child.communicate(timeout=POLL_SECONDS)
                        return json.loads(output) if not child.returncode else {"refusal": "its reader crashed."}
            finally:
                if child.poll() is None:
                    end(process)
    return {"refusal": "it took more time or memory to read than is allowed. Copy its text, and paste that."}


def _memory_of(process: psutil.Process) -> int:
    """On Windows, the reader in a virtual environment is a grandchild."""
    with suppress(psutil.Error):
        return sum(one.memory_info().rss for one in (process, *process.children(recursive=True)))
    return 0


def _read(extension: str, data: bytes) -> dict[str, str]:
    text = ""
    try:
        for line in READERS[extension](io.BytesIO(data)):
            if len(text := f"{text}{line}\n") > LONGEST_NOTES:
                break
    except ImportError:
        raise
    except Exception:  # These readers raise errors of every kind at a damaged file.
        return {"refusal": f"it is damaged, locked with a password, or not really a {extension} file."}
    return {"text": text}


if __name__ == "__main__":
    print(json.dumps(_read(sys.argv[1], sys.stdin.buffer.read())))
