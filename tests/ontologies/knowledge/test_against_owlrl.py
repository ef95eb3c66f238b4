"""The closure against owlrl, an independent implementation of the OWL 2 RL rules."""

import owlrl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from ontologies.knowledge import load
from ontologies.knowledge.turtle import as_turtle
from ontologies.knowledge.vocabulary import RDF, RDFS
from tests.ontologies.knowledge.helpers import index_of, shared_files, triples


def both_closures(index):
    """Ours and owlrl's, as triples of IRIs, each entity under the name that we chose for it."""
    graph = rdflib.Graph("SimpleMemory").parse(data=b"".join(as_turtle(index.stated)).decode(), format="turtle")
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    numbered = (tuple(index.number(str(term)) for term in t) for t in graph if all(type(x) is rdflib.URIRef for x in t))
    theirs = {tuple(index.terms[number] for number in triple) for triple in numbered if None not in triple}
    return triples(index), theirs


def facts(index, closure):
    def is_fact(subject, predicate, value):
        if index.terms[predicate] == RDF.type:
            return subject in index.individuals and value in index.classes
        return predicate in index.object_properties and subject in index.individuals and value in index.individuals

    return {triple for triple in closure if is_fact(*map(index.number, triple))}


def hierarchy(index, closure):
    named = {index.terms[cls] for cls in index.classes}
    return {(s, o) for s, p, o in closure if p == RDFS.subClassOf and s != o and {s, o} <= named}


@pytest.mark.parametrize("names", ["mooney-geography.owl", "library.ttl", "wine.rdf food.rdf"])
def test_real_ontologies(names):
    index = load(shared_files(names))
    ours, theirs = both_closures(index)
    assert facts(index, ours) == facts(index, theirs)
    assert hierarchy(index, ours) >= hierarchy(index, theirs)


classes, properties, individuals = (
    st.sampled_from([f":{name}" for name in names]) for names in ("ABCD", "pqr", "vwxyz")
)
spelt = lambda form, *parts: st.builds(form.format, *parts)  # noqa: E731
values = spelt("[a owl:Restriction; owl:onProperty {}; owl:hasValue {}]", properties, individuals)
some = spelt("[a owl:Restriction; owl:onProperty {}; owl:someValuesFrom {}]", properties, classes)
only = spelt("[a owl:Restriction; owl:onProperty {}; owl:allValuesFrom {}]", properties, classes)
both = spelt("[owl:intersectionOf ({} {})]", classes, classes | values)
sufficient = classes | values | some | both | spelt("[owl:unionOf ({} {})]", classes, classes | some)
axioms = st.one_of(
    spelt("{} rdfs:subClassOf {}", sufficient, classes | only | both),
    spelt("{} owl:equivalentClass {}", classes, classes | values | both),
    spelt("{} rdfs:subPropertyOf {}", properties, properties),
    spelt("{} owl:{} {}", properties, st.sampled_from(["equivalentProperty", "inverseOf"]), properties),
    spelt(
        "{} a owl:{}Property",
        properties,
        st.sampled_from(["Symmetric", "Transitive", "Functional", "InverseFunctional"]),
    ),
    spelt("{} owl:propertyChainAxiom ({} {})", properties, properties, properties),
    spelt("{} rdfs:{} {}", properties, st.sampled_from(["domain", "range"]), classes),
    spelt("{} owl:sameAs {}", individuals, individuals),
)
assertions = spelt("{} {} {}", individuals, properties, individuals) | spelt("{} a {}", individuals, classes)
DECLARED = "".join(f":{name} a owl:Class . " for name in "ABCD") + "".join(
    f":{p} a owl:ObjectProperty . " for p in "pqr"
)


@settings(max_examples=40)
@given(st.lists(axioms, min_size=3, max_size=7), st.lists(assertions, min_size=4, max_size=9))
def test_generated_ontologies(axioms, assertions):
    index = index_of(DECLARED + " .\n".join(axioms + assertions) + " .")
    ours, theirs = both_closures(index)
    assert facts(index, ours) == facts(index, theirs)
