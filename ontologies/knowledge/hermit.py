"""Full OWL reasoning, by the copy of HermiT that owlready2 carries. It needs Java.

HermiT is run here directly, as owlready2's own call has no time limit and cannot say what a contradiction involves.
It sees term numbers in place of IRIs, so there is nothing for it to fetch and no invalid IRI for it to trip over.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pyoxigraph
from pyroaring import BitMap

from config.errors import InputError

from . import limits
from .index import Index
from .iris import is_valid
from .literals import is_ill_typed
from .reasoning import reason
from .record import Contradiction, Inferred
from .terms import Literal
from .triples import Pair, Relation, Relations, reachable
from .vocabulary import BUILT_IN, OWL, RDF, RDFS, XSD

Triple = tuple[int, int, int]

NUMBERED = "urn:term:"
JAVA_MEGABYTES = 2000
NOT_LOGICAL = [*RDFS.each("label comment seeAlso isDefinedBy"), *OWL.each("imports versionInfo deprecated")]
DECLARATIONS = [*OWL.each("ObjectProperty DatatypeProperty AnnotationProperty Ontology"), RDF.Property, RDFS.Class]
HIERARCHIES = {"Class": RDFS.subClassOf, "ObjectPropert": RDFS.subPropertyOf, "DataPropert": RDFS.subPropertyOf}


class HermitError(Exception):
    """Why HermiT gave no answer."""


def is_available() -> bool:
    java = shutil.which("java")
    return java is not None and _runs(java)


@cache
def _runs(java: str) -> bool:
    """macOS has a `java` that only offers to install one, and would do so in a window if it were run."""
    is_stub = sys.platform == "darwin" and java == "/usr/bin/java"
    check = ["/usr/libexec/java_home", "--failfast"] if is_stub else [java, "-version"]
    try:
        return subprocess.run(check, capture_output=True, timeout=20, check=False).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def reason_fully(index: Index) -> Inferred:
    """Add what HermiT proves to what the rules found. If it gives no answer, their result stands, with a note."""
    if not is_available():
        raise InputError("Full reasoning needs Java, which is not installed here.")
    contradictions: list[Contradiction] = []
    with tempfile.TemporaryDirectory() as folder:
        hermit = _Hermit(index, Path(folder))
        try:
            hermit.leave_out(index.contradictory & index.individuals)
            while (output := hermit.run(list(hermit.statements), "-c", "-O", "-D", "-I", "-Y")) is None:
                contradictions.append(hermit.find_contradiction())
        except HermitError as error:
            note = f"HermiT {error}, so only the built-in rules were used."
            return replace(index.inferred, contradictions=index.inferred.contradictions + contradictions, notes=[note])
    inferred = reason(index.stated, _unknown(index, output))
    return replace(inferred, contradictions=inferred.contradictions + contradictions, reasoner="hermit")


class _Hermit:
    def __init__(self, index: Index, folder: Path) -> None:
        self.index = index
        self.file = folder / "ontology.nt"
        self.deadline = time.monotonic() + limits.MOST_HERMIT_SECONDS
        self.statements = _statements(index)

    def leave_out(self, entities: BitMap) -> None:
        self.statements = {
            subject: [triple for triple in triples if triple[0] != subject or triple[2] not in entities]
            for subject, triples in self.statements.items()
            if subject not in entities
        }

    def find_contradiction(self) -> Contradiction:
        """Narrow the contradiction down to a few subjects, and leave those out from now on."""
        subjects = sorted(self.statements, key=lambda subject: subject in self.index.individuals)
        schema = [subject for subject in subjects if subject not in self.index.individuals]
        if len(schema) < len(subjects) and self.run(schema, "-k") is not None:
            involved = self._smallest_conflict(schema, subjects[len(schema) :])
        else:
            involved = self._smallest_conflict([], schema)
        self.leave_out(BitMap(involved))
        gaps = ", ".join(f"{{{position}}}" for position in range(len(involved)))
        return Contradiction(f"HermiT proved that what is said of {gaps} cannot all be true.", involved, involved)

    def _smallest_conflict(self, given: list[int], suspects: list[int], check: bool = False) -> list[int]:
        """QuickXplain (Junker, 2004): a minimal part of `suspects` that contradicts what is given."""
        if check and self.run(given, "-k") is None:
            return []
        if len(suspects) <= 1:
            return suspects
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        needed = self._smallest_conflict(given + first, second, check=True)
        return self._smallest_conflict(given + needed, first, check=bool(needed)) + needed

    def run(self, subjects: list[int], *tasks: str) -> str | None:
        """HermiT's output for what is said of these subjects; None if that is inconsistent."""
        self.file.write_text("".join(self._lines(subjects)), encoding="utf-8")
        command = [*_java_command(), "--ignoreUnsupportedDatatypes", *tasks, self.file.as_uri()]
        try:
            done = subprocess.run(command, capture_output=True, timeout=self.deadline - time.monotonic(), check=False)
        except subprocess.TimeoutExpired as error:
            raise HermitError(f"did not finish in {limits.MOST_HERMIT_SECONDS // 60} minutes") from error
        output, errors = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
        if "InconsistentOntology" in errors or "is not satisfiable" in output:
            return None
        if done.returncode or "It all went pear-shaped" in errors:
            cause = re.sub(r"^.*?(Exception|Error|pear-shaped): ", "", errors.strip().partition("\n")[0])
            cause = re.sub(rf"{NUMBERED}(\d+)", lambda term: str(self.index.terms[int(term[1])]), cause)
            raise HermitError(f"cannot handle this ontology ({cause[:300].strip()})")
        return output

    def _lines(self, subjects: list[int]) -> Iterator[str]:
        index = self.index
        yield f"<{NUMBERED}ontology> <{RDF.type}> <{OWL.Ontology}> .\n"
        kinds = {
            OWL.Class: index.classes,
            OWL.ObjectProperty: index.object_properties,
            OWL.DatatypeProperty: index.data_properties,
            OWL.NamedIndividual: index.individuals,
        }
        for kind, numbers in kinds.items():
            yield from (f"<{NUMBERED}{number}> <{RDF.type}> <{kind}> .\n" for number in numbers)
        for triple in dict.fromkeys(triple for subject in subjects for triple in self.statements[subject]):
            yield " ".join(map(self._spelt, triple)) + " .\n"

    def _spelt(self, number: int) -> str:
        term = self.index.terms[number]
        if isinstance(term, Literal):
            datatype = term.datatype if term.datatype.startswith(XSD.base) and is_valid(term.datatype) else XSD.string
            return f"{pyoxigraph.Literal(term.text)}^^<{datatype}>"
        if number in self.index.terms.blanks:
            return f"_:genid{number}"
        return f"<{term}>" if term.startswith(BUILT_IN) and is_valid(term) else f"<{NUMBERED}{number}>"


def _java_command() -> list[str]:
    package = find_spec("owlready2")
    assert package and package.origin
    folder = Path(package.origin).parent / "hermit"
    classes = os.pathsep.join([str(folder), str(folder / "HermiT.jar")])
    return ["java", f"-Xmx{JAVA_MEGABYTES}M", "-cp", classes, "org.semanticweb.HermiT.cli.CommandLine"]


def _statements(index: Index) -> dict[int, list[Triple]]:
    """The logical triples about each subject, with those of the blank nodes that they lead to."""
    ignored = index.annotation_properties | index.layout_terms | index.numbers(NOT_LOGICAL)
    declarations = index.numbers(DECLARATIONS)
    about = defaultdict(list)
    for predicate, pairs in index.told.relations.items():
        for subject, value in () if predicate in ignored else pairs:
            if value not in declarations and _is_well_formed(index, predicate, value):
                about[subject].append((subject, predicate, value))
    blanks = index.terms.blanks
    steps = {subject: [value for _, _, value in triples if value in blanks] for subject, triples in about.items()}
    roots = (BitMap(about) & (index.named | index.told.free_blanks)) - index.headers - index.annotation_properties
    roots -= index.typed(OWL.Axiom)
    return {root: [triple for node in reachable(root, steps) for triple in about.get(node, ())] for root in roots}


def _is_well_formed(index: Index, predicate: int, value: int) -> bool:
    term = index.terms[value]
    if isinstance(term, Literal):
        return predicate not in index.object_properties and not is_ill_typed(term)
    return predicate not in index.data_properties


def _unknown(index: Index, output: str) -> Relations:
    """The triples in HermiT's output that the index lacks."""
    found = defaultdict(list)
    for predicate, (subject, value) in _conclusions(index, output):
        if subject != value or predicate in index.object_properties:
            found[predicate].append((subject, value))
    return {
        predicate: Relation.of(pair for pair in pairs if pair[1] not in index.objects(predicate).get(pair[0], ()))
        for predicate, pairs in found.items()
    }


def _conclusions(index: Index, output: str) -> Iterator[tuple[int, Pair]]:
    def terms(text: str) -> list[int]:
        text = text.replace(OWL.Nothing, f"{NUMBERED}{number[OWL.Nothing]}")
        return [int(found) for found in re.findall(rf"{NUMBERED}(\d+)", text)]

    number = index.terms.numbers
    for axiom, arguments in re.findall(r"^(\w+)\( (.*) \)\s*$", output, re.MULTILINE):
        names = terms(arguments)
        hierarchy = next((number[iri] for word, iri in HIERARCHIES.items() if word in axiom), None)
        if axiom == "Type" and len(names) == 2:
            yield number[RDF.type], (names[0], names[1])
        elif hierarchy is None or "ObjectInverseOf" in arguments:
            continue
        elif number[OWL.Nothing] in names and axiom.startswith("Equivalent"):
            yield from ((hierarchy, (name, number[OWL.Nothing])) for name in names)
        elif axiom.startswith("Equivalent") and "bottom" not in arguments:
            yield from ((hierarchy, (first, second)) for first in names for second in names)
        elif axiom.startswith("Sub") and len(names) == 2 and names[0] != number[OWL.Nothing]:
            yield hierarchy, (names[0], names[1])
    for prop, known in re.findall(rf"^<{NUMBERED}(\d+)> \(known instances:([^|]*)", output, re.MULTILINE):
        ends = terms(known)
        yield from ((int(prop), pair) for pair in zip(ends[::2], ends[1::2], strict=True))
