"""Read files of any syntax as one set of triples."""

import gzip
import re
from collections.abc import Sequence
from pathlib import Path

import pyoxigraph

from config.errors import InputError

from ..record import SourceFile, Stated
from .builder import Builder


def read(paths: Sequence[Path]) -> Stated:
    builder = Builder()
    for path in paths:
        data = path.read_bytes()
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        syntax = pyoxigraph.RdfFormat.TRIG
        if re.search(rb"<(\w+:)?RDF[\s>]", data[:20000]):
            syntax = pyoxigraph.RdfFormat.RDF_XML
        elif data.lstrip().startswith((b"{", b"[")):
            syntax = pyoxigraph.RdfFormat.JSON_LD
        try:
            builder.add(
                pyoxigraph.parse(
                    data, syntax, base_iri="https://ontoquiz.invalid/", lenient=True, rename_blank_nodes=True
                )
            )
        except SyntaxError as error:
            raise InputError(f"{path.name}: {error.msg}") from error
        builder.files.append(SourceFile(path.name, syntax.name))
    return builder.finish()
