import gzip
import io
import socket
import zipfile

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from config.errors import InputError
from ontologies.knowledge import Literal, limits, load
from ontologies.knowledge.report import describe
from ontologies.knowledge.turtle import as_turtle
from ontologies.knowledge.vocabulary import OBO, OWL, RDF, RDFS, XSD
from tests.ontologies.knowledge.helpers import EX, PREFIXES, index_of, load_files, shared_files, short, stated

RDF_XML = (
    f'<rdf:RDF xmlns:rdf="{RDF.base}" xmlns:rdfs="{RDFS.base}" xmlns:owl="{OWL.base}" xmlns="{EX}">\n{{}}\n</rdf:RDF>'
)
OWL_XML = f'<Ontology xmlns="{OWL.base}" xml:base="{EX[:-1]}" ontologyIRI="{EX[:-1]}">\n{{}}\n</Ontology>'
SAMPLES = {
    "Turtle": f'# A comment\n{PREFIXES}\n:rex a :Dog ;\n rdfs:label "Réx" .',
    "TriG": f'{PREFIXES}\n:pets {{\n:rex a :Dog ; rdfs:label "Réx" }}',
    "N-Triples": f'<{EX}rex> <{RDF.type}> <{EX}Dog> .\n<{EX}rex> <{RDFS.label}> "R\\u00E9x" .',
    "N-Quads": f'<{EX}rex> <{RDF.type}> <{EX}Dog> .\n<{EX}rex> <{RDFS.label}> "Réx" <{EX}pets> .',
    "JSON-LD": f'{{"@context": {{"name": "{RDFS.label}"}},\n"@id": "{EX}rex", "@type": "{EX}Dog", "name": "Réx"}}',
    "RDF/XML": f"<!DOCTYPE rdf:RDF [<!ENTITY ex '{EX}'>]>\n"
    + RDF_XML.format('<Dog rdf:about="&ex;rex"><rdfs:label>Réx</rdfs:label></Dog>'),
    "OWL/XML": OWL_XML.format(
        '<ClassAssertion><Class IRI="#Dog"/><NamedIndividual IRI="#rex"/></ClassAssertion><AnnotationAssertion>'
        '<AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#rex</IRI><Literal>Réx</Literal></AnnotationAssertion>'
    ),
    "OWL functional syntax": f"Prefix(:=<{EX}>)\n"
    'Ontology(ClassAssertion(:Dog :rex)\nAnnotationAssertion(rdfs:label :rex "Réx"))',
    "Manchester syntax": f'Prefix: : <{EX}>\nOntology:\nIndividual: rex\n Types: Dog\n Annotations: rdfs:label "Réx"',
}
REX = {(EX + "rex", RDF.type, EX + "Dog"), (EX + "rex", RDFS.label, Literal("Réx", XSD.string))}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as packing:
        for name, content in files.items():
            packing.writestr(name, content)
    return archive.getvalue()


def refusal(content, name="bad.owl"):
    with pytest.raises(InputError) as error:
        load_files({name: content})
    assert str(error.value).startswith(name)
    return str(error.value)


SAVED = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"a/b.txt": text, "README.md": "Hello", "__MACOSX/._b": "\0"}),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("syntax", SAMPLES)
def test_every_syntax_whatever_its_name_and_packing(syntax, saved):
    index = load_files({"download.dat": SAVED[saved](SAMPLES[syntax])})
    assert stated(index) >= REX
    assert [file.syntax for file in index.stated.files] == [syntax]


def test_obo():
    index = load_files({"x": "[Term]\r\nid: X:1\r\nname: pug\r\nis_a: X:2 ! dog\r\n\r\n[Term]\r\nid: X:2\r\nname: dog"})
    assert {(OBO.X_1, RDFS.subClassOf, OBO.X_2), (OBO.X_2, RDFS.label, Literal("dog", XSD.string))} <= stated(index)


def test_obo_as_it_is_published():
    header = "format-version: 1.2\ntreat-xrefs-as-genus-differentia: A part_of X:9; B part_of X:9\n\n"
    term = (
        '[Term]\nid: X:1\nxref: Chemistry Web Book:74-82 "Registry Number"\nxref: Old\\ Book:7 ! a remark\nis_a: X:2\n'
    )
    triples = stated(load_files({"x": header + term}))
    assert (OBO.X_1, RDFS.subClassOf, OBO.X_2) in triples
    assert any("Chemistry Web Book" in str(value) for _, _, value in triples)


def test_obo_with_braces_and_quotation_marks_in_chemical_names():
    term = '[Term]\nid: X:1\nname: N-{Man}-Asn {source="a"}\nsynonym: "3,3\',3"-triacid" EXACT [] {note="b"}\n'
    texts = {value for _, _, value in stated(load_files({"x": term}))}
    assert {Literal("N-{Man}-Asn", XSD.string), Literal("3,3',3\"-triacid", XSD.string)} <= texts


def test_functional_syntax_with_a_relative_prefix_and_an_intersection_of_one():
    axioms = 'SubClassOf(:A ObjectIntersectionOf(ObjectUnionOf(:B))) AnnotationAssertion(rdfs:label :A "UnionOf(x)"@en)'
    index = load_files({"x": f"Prefix(zoo:=<zoo>) Prefix(:=<{EX}>) Ontology({axioms} Declaration(Class(zoo:Cat)))"})
    assert (EX + "A", RDFS.subClassOf, EX + "B") in stated(index)
    assert any("UnionOf(x)" in str(value) for _, _, value in stated(index))


def test_xml_in_its_declared_encoding():
    assert (
        stated(load_files({"x": f'<?xml version="1.0" encoding="ISO-8859-1"?>{SAMPLES["RDF/XML"]}'.encode("latin-1")}))
        == REX
    )


@pytest.mark.parametrize("syntax", SAMPLES)
def test_a_file_cut_short_gives_the_place_and_the_cause(syntax):
    text = SAMPLES[syntax][:-3]
    message = refusal(text)
    assert f"line {text.count(chr(10)) + 1}" in message
    assert "cut short" in message


@given(st.sampled_from(list(SAMPLES.values())), st.integers(0, 400), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(text, start, length, noise):
    data = text.encode()
    start = len(data) - start % len(data)
    try:
        report = describe(load_files({"x.owl": data[:start] + noise + data[start + length :]}), "en")
    except InputError as error:
        assert str(error).startswith("x.owl")
    else:
        assert report["triples"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n\nDear all,\nhere it is", "line 3"),
        ("<!DOCTYPE html>\n<html lang='en'><body></body></html>", "web page"),
        ('{"name": "plain JSON"}', "no known format"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (PREFIXES, "no statement"),
        (PREFIXES + "\n:a :p foaf:b .\n", "line 2, column 7: The prefix foaf: has not been declared"),
        (RDF_XML.format("<Dog/>\n<Dog>\nloose text</Dog>\n<Dog/>"), "line 3: Unexpected text"),
        (RDF_XML.format("<Dog>\n</Cat>\n"), "line 3: Opening and ending tag mismatch"),
        (f"Prefix(:=<{EX}>)\nOntology(\nSubClassOf(:A no:B)\n)", "line 3: undefined prefix in “no:B”"),
        (f'{PREFIXES}\n:a :p "é" .\n'.encode("latin-1"), "line 2"),
        (gzip.compress(PREFIXES.encode())[:-12], "cut short"),
        (zipped({"a.ttl": PREFIXES})[:-30], "damaged or cut short"),
    ],
)
def test_what_cannot_be_read_says_why(content, message):
    assert message in refusal(content)


LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'<!DOCTYPE r [<!ENTITY a0 "ha">{LAUGHS}]>' + RDF_XML.format('<Dog rdf:about="&a10;"/>'), "entities expand"),
        (f'<!DOCTYPE r [<!ENTITY a0 "ha">{LAUGHS}]>' + OWL_XML.format("<Import>&a10;</Import>"), "entities expand"),
        (RDF_XML.format("<Dog><p>" * 5000 + "</p></Dog>" * 5000), "nested"),
        (PREFIXES + ":a :p " + "[ :p " * 5000 + ":b" + " ]" * 5000 + " .", "nested"),
        (f'{{"@id": "{EX}a", ' + f'"{EX}p": {{' * 5000 + "}" * 5001, "nested"),
        (f"Prefix(:=<{EX}>) Ontology(SubClassOf(:A " + "ObjectComplementOf(" * 5000 + ":B" + ")" * 5002, "nested"),
        (lambda: gzip.compress(b" " * 90_000_000), "hundreds of times"),
        (lambda: zipped({f"{n}.ttl": " " * 30_000_000 for n in range(3)}), "hundreds of times"),
        (zipped({"a.ttl": PREFIXES}, zipfile.ZIP_BZIP2), "unusual way"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"x")))), "nested"),
    ],
    ids=range(10),
)
def test_bombs_are_refused(content, message):
    assert message in refusal(content() if callable(content) else content)


def test_size_limits(monkeypatch):
    monkeypatch.setattr("ontologies.knowledge.builder.MOST_TRIPLES", 1)
    assert "more than 1 facts" in refusal(SAMPLES["Turtle"])
    monkeypatch.setattr(limits, "MOST_BYTES", 1000)
    assert "which is the limit" in refusal(gzip.compress(b" " * 2000))


def test_brackets_in_a_text_are_not_nesting():
    assert index_of(f':a rdfs:comment "{":(" * 500}" .').stated.size == 1


def test_no_reader_opens_a_connection_or_a_local_file(tmp_path):
    """Whatever reached the listener would wait in its queue, and whatever was read from the file would show."""
    secret = tmp_path / "secret.owl"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for address in (f"http://127.0.0.1:{listener.getsockname()[1]}/secret.owl", secret.as_uri(), str(secret)):
            for content, bait in documents_that_point_to(address):
                secret.write_text(bait)
                try:
                    outcome = str(load_files({"x.owl": content}).terms)
                except InputError as error:
                    outcome = str(error)
                assert "LEAKED" not in outcome, content
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def documents_that_point_to(address):
    """Each with what the local file should hold for a leak to show."""
    ontology = RDF_XML.format(f'<owl:Class rdf:about="{EX}LEAKED"/>')
    yield f"{PREFIXES} :o a owl:Ontology ; owl:imports <{address}> .", ontology
    yield RDF_XML.format(f'<owl:Ontology rdf:about=""><owl:imports rdf:resource="{address}"/></owl:Ontology>'), ontology
    yield OWL_XML.format(f"<Import>{address}</Import>"), ontology
    yield f"Ontology(<{EX}> Import(<{address}>))", ontology
    yield f"Ontology: <{EX}>\nImport: <{address}>", ontology
    yield f"format-version: 1.2\nimport: {address}\n\n[Term]\nid: X:1\n", ontology
    context = f'{{"@context": {{"name": "{EX}LEAKED"}}}}'
    yield f'{{"@context": "{address}", "@id": "{EX}a", "name": "x"}}', context
    yield f'{{"@context": {{"@version": 1.1, "@import": "{address}"}}, "@id": "{EX}a", "name": "x"}}', context
    for root in (RDF_XML.format("<Dog><rdfs:label>&e;</rdfs:label></Dog>"), OWL_XML.format("<Import>&e;</Import>")):
        yield f'<!DOCTYPE r [<!ENTITY e SYSTEM "{address}">]>{root}', "LEAKED"
        yield f'<!DOCTYPE r SYSTEM "{address}">{root}', '<!ENTITY e "LEAKED">'
        yield f'<!DOCTYPE r [<!ENTITY % p SYSTEM "{address}"> %p;]>{root}', '<!ENTITY e "LEAKED">'


def test_a_remote_context_is_named_and_schema_orgs_is_known():
    assert "(https://example.invalid/c)" in refusal('{"@context": "https://example.invalid/c", "@id": "a"}')
    index = load_files({"x": f'{{"@context": "https://schema.org", "@id": "{EX}a", "@type": "Book"}}'})
    assert stated(index) == {(EX + "a", RDF.type, "http://schema.org/Book")}


def test_untidy_names_are_read():
    assert len(load_files({"x": RDF_XML.format('<Dog rdf:ID="101"/><Dog rdf:ID="a b"/>')}).individuals) == 2
    index = load_files({"x": f"Prefix(:=<{EX}>) Ontology(ClassAssertion(:Language <{EX}c#>) ClassAssertion(:Dog _:x))"})
    assert short(index, index.individuals) == {"c%23"}


def test_blank_nodes_of_different_files_stay_apart():
    index = load_files({"a": f"_:x <{EX}p> 1 .", "b": f"_:x <{EX}p> 2 ."})
    assert len(index.objects(index.number(EX + "p"))) == 2


def test_turtle_download_is_valid_and_says_the_same():
    index = index_of(r""":a owl:sameAs :b ; :p "two\nlines \"q\"", "x"@en-GB, 1.50, [ :q (1 2) ] . :b :p <#c d> .""")
    text = b"".join(as_turtle(index.stated)).decode()
    assert len(rdflib.Graph().parse(data=text, format="turtle")) == index.stated.size
    assert {value for _, _, value in stated(load_files({"x": text})) ^ stated(index)} == {
        "https://ontoquiz.invalid/file#c d",
        "https://ontoquiz.invalid/file#c%20d",
    }


@pytest.mark.parametrize("names", ["library.ttl library.owx library.ofn", "aikido.nt aikido.jsonld"])
def test_one_ontology_in_several_syntaxes(names):
    first, *others = (load([path]) for path in shared_files(names))
    for other in others:
        assert stated(other) == stated(first)
        assert other.stated.size == first.stated.size
        assert short(other, other.individuals) == short(first, first.individuals)
