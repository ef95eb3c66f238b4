"""Open gzip and zip archives, within limits, to get at the files inside."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from config.errors import InputError
from tables import is_workbook

from .. import limits

MOST_LEVELS = 3


class Document(NamedTuple):
    name: str
    data: bytes
    archive: str = ""  # the zip file that it came in

    @property
    def place(self) -> str:
        return f"{self.name} (in {self.archive})" if self.archive else self.name


def documents(paths: Sequence[Path]) -> Iterator[Document]:
    unpacker = _Unpacker()
    for path in paths:
        yield from unpacker.open(path)


class _Unpacker:
    def __init__(self) -> None:
        self.files = 0
        self.room = limits.MOST_BYTES
        self.room_in_archive = 0

    def open(self, path: Path) -> Iterator[Document]:
        try:
            if (size := path.stat().st_size) > self.room:
                raise _too_large(path.name)
            self.room_in_archive = limits.most_unpacked(size)
            yield from self._unpack(Document(path.name, path.read_bytes()), depth=0)
        except EOFError as error:
            raise InputError(f"{path.name}: the archive is cut short. Download or pack it again.") from error
        except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
            raise InputError(f"{path.name}: the archive is damaged or cut short ({error}).") from error
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror}).") from error

    def _unpack(self, document: Document, depth: int) -> Iterator[Document]:
        is_gzip = document.data.startswith(b"\x1f\x8b")
        is_zip = document.data.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not is_workbook(document.data)
        self.files += 1
        if self.files > limits.MOST_FILES:
            raise InputError(f"{document.place}: there are more than {limits.MOST_FILES} files, which is the limit.")
        if not is_gzip and not is_zip:
            self.room -= len(document.data)
            yield document
        elif depth == MOST_LEVELS:
            raise InputError(f"{document.place}: archives are nested more than {MOST_LEVELS} deep, which is the limit.")
        else:
            for inner in self._gunzip(document) if is_gzip else self._unzip(document):
                yield from self._unpack(inner, depth + 1)

    def _gunzip(self, document: Document) -> Iterator[Document]:
        with gzip.open(io.BytesIO(document.data)) as stream:
            yield Document(document.name.removesuffix(".gz"), self._take(stream, document), document.archive)

    def _unzip(self, document: Document) -> Iterator[Document]:
        with zipfile.ZipFile(io.BytesIO(document.data)) as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                path = PurePosixPath(member.filename)
                if member.is_dir() or any(part != ".." and part.startswith((".", "__MACOSX")) for part in path.parts):
                    continue
                # Python unpacks the rarer methods with no bound on memory.
                if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise InputError(
                        f"{document.place}: {path.name} is encrypted, or compressed in an unusual way. "
                        "Unpack the archive and upload what is in it."
                    )
                with archive.open(member) as stream:
                    yield Document(path.name, self._take(stream, document), document.name)

    def _take(self, stream: IO[bytes] | gzip.GzipFile, archive: Document) -> bytes:
        data = stream.read(min(self.room, self.room_in_archive) + 1)
        self.room_in_archive -= len(data)
        if len(data) > self.room:
            raise _too_large(archive.place)
        if self.room_in_archive < 0:
            raise InputError(
                f"{archive.place}: the archive unpacks to hundreds of times its own size, which no real source does."
            )
        return data


def _too_large(place: str) -> InputError:
    megabytes = limits.MOST_BYTES // limits.MEGABYTE
    return InputError(f"{place}: the files come to more than {megabytes:,} MB unpacked, which is the limit.")
