import tempfile
from pathlib import Path

from ontologies.knowledge import Options, load
from ontologies.knowledge.vocabulary import STANDARD_PREFIXES
from tests.shared import shared

EX = "http://example.org/t#"
PREFIXES = "".join(f"@prefix {name}: <{iri}> . " for name, iri in (STANDARD_PREFIXES | {"": EX}).items())


def load_files(files, **options):
    """`files` maps each name to its text or bytes."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load([Path(folder, name) for name in files], Options(**options))


def index_of(turtle, **options):
    return load_files({"test.ttl": PREFIXES + turtle}, **options)


def shared_files(names):
    return [shared(f"data/ontologies/{name}") for name in names.split()]


def short(index, numbers):
    return {str(index.terms[number]).removeprefix(EX) for number in numbers}


def triples(index, relations=None):
    """Those with no blank node: the stated and the inferred, unless other relations are given."""
    terms, blanks = index.terms, index.terms.blanks
    return {
        (terms[subject], terms[predicate], terms[value])
        for predicate, pairs in (index.relations if relations is None else relations).items()
        for subject, value in pairs
        if subject not in blanks and value not in blanks
    }


def stated(index):
    return triples(index, index.stated.relations)
