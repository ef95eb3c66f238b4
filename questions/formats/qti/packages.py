"""The zip packages that QTI travels in. Nothing in one is ever unpacked on to the disk."""

import hashlib
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import unquote

from config.errors import InputError
from questions.formats import xml
from questions.formats.quiz import Files
from questions.formats.record import Record

MOST_UNPACKED_MEGABYTES = 300
MOST_FILES = 60_000
MANIFEST = "imsmanifest.xml"
OWN_IDENTIFIER = "ontoquiz-"


class Package:
    def __init__(self, file: str, data: bytes) -> None:
        self.file = file
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{file}: the zip file is damaged or cut short.") from error
        parts = self._archive.infolist()
        allowed = min(MOST_UNPACKED_MEGABYTES * 1_000_000, 20_000_000 + 200 * len(data))
        if len(parts) > MOST_FILES or sum(part.file_size for part in parts) > allowed:
            raise InputError(
                f"{file}: it unpacks to more than {MOST_UNPACKED_MEGABYTES} MB, {MOST_FILES:,} files "
                "or 200 times its own size, which are the limits."
            )
        self._parts = {part.filename.replace("\\", "/"): part for part in parts if "__MACOSX" not in part.filename}
        self._by_file_name: dict[str, list[str]] = {}
        for name in self._parts:
            self._by_file_name.setdefault(posixpath.basename(name), []).append(name)
        # Blackboard names a picture by a number, which stands at the end of its file's name.
        self._by_number = {found[1]: name for name in self._parts if (found := re.search(r"(xid-\d+_\d+)\.\w+$", name))}

    @property
    def documents(self) -> list[str]:
        return [name for name in self._parts if name.lower().endswith((".xml", ".qti", ".dat"))]

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def read(self, name: str) -> bytes:
        part = self._parts[name]
        if part.flag_bits & 1 or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{self.file}: {name} has a password, or is packed in an unusual way. Zip it again.")
        try:
            with self._archive.open(part) as file:
                return file.read(part.file_size)  # Without a size, a part that lies about its own is inflated whole.
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise InputError(f"{self.file}: {name} is damaged.") from error

    def files_near(self, document: str) -> Files:
        """Canvas and others give an address from a base that they do not name, so its ending is enough if unique."""

        def find(address: str) -> bytes | None:
            if number := re.search(r"bbcswebdav/.*(xid-\d+_\d+)", address):
                return self.read(self._by_number[number[1]]) if number[1] in self._by_number else None
            path = re.sub(r"^\$IMS[-_]CC[-_]FILE_?BASE\$/?", "", unquote(address.partition("?")[0]))
            if (name := beside(document, path)) in self._parts:
                return self.read(name)
            ending = "/" + re.sub(r"^(\.*/)+", "", path)
            found = [
                name for name in self._by_file_name.get(posixpath.basename(path), ()) if f"/{name}".endswith(ending)
            ]
            return self.read(found[0]) if len(found) == 1 else None

        return find


def beside(document: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(document), path))


def identifier(*content: object) -> str:
    """Canvas overwrites what it has under the same identifier, so different content must never share one."""
    return OWN_IDENTIFIER + hashlib.sha256(repr(content).encode()).hexdigest()[:20]


def identifiers(records: Sequence[Record]) -> list[str]:
    return [identifier(number, record.texts, record.answer) for number, record in enumerate(records)]


def authors_id(label: str | None, item_identifier: str) -> str:
    return label or ("" if item_identifier.startswith(OWN_IDENTIFIER) else item_identifier)


def resource(name: str, kind: str, paths: Sequence[str], metadata: str = "", needs: Iterable[str] = ()) -> str:
    files = "".join(f'<file href="{path}"/>' for path in paths)
    dependencies = "".join(f'<dependency identifierref="{other}"/>' for other in needs)
    return f'<resource identifier="{name}" type="{kind}" href="{paths[0]}">{metadata}{files}{dependencies}</resource>\n'


def write(resources: Sequence[str], files: Mapping[str, bytes]) -> bytes:
    """With no date in it, so that the same questions give the same bytes."""
    manifest = (
        f'{xml.DECLARATION}<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" '
        f'identifier="{identifier(resources)}">\n<organizations/>\n'
        f"<resources>\n{''.join(resources)}</resources>\n</manifest>\n"
    )
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, data in {MANIFEST: manifest.encode(), **files}.items():
            part = zipfile.ZipInfo(name)
            part.create_system, part.external_attr = 3, 0o644 << 16
            archive.writestr(part, data, zipfile.ZIP_DEFLATED)
    return package.getvalue()
