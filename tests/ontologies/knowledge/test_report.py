import pytest

from ontologies.knowledge.changes import compare
from ontologies.knowledge.report import describe
from tests.ontologies.knowledge.helpers import PREFIXES, index_of, load_files

TIDY = """
    :Dog a owl:Class; rdfs:label "dog" . :likes a owl:ObjectProperty; rdfs:label "likes" .
    :Rex a :Dog; rdfs:label "Rex"; :likes :Fido . :Fido a :Dog; rdfs:label "Fido"; :likes :Lady .
    :Lady a :Dog; rdfs:label "Lady"; :likes :Rex ."""


def findings(index):
    return {
        found["code"]: [example["name"] for example in found["examples"]] for found in describe(index, "en")["findings"]
    }


def test_a_tidy_ontology_has_nothing_to_report():
    report = describe(index_of(TIDY), "en")
    assert (report["classes"], report["properties"], report["individuals"], report["findings"]) == (1, 1, 3, [])


@pytest.mark.parametrize(
    ("addition", "code", "examples"),
    [
        (":Q12345 a :Dog .", "nameless", ["Q12345"]),
        (":OldYeller a :Dog .", "unlabelled", ["Old Yeller"]),
        (':Rex2 a :Dog; rdfs:label "rex" .', "shared_names", ["Rex"]),
        (":Rex a :Pug .", "small_classes", ["Pug"]),
        (":o owl:imports <http://example.org/breeds>, owl: .", "missing_imports", ["http://example.org/breeds"]),
        ("".join(f":Dog{name} a :Dog ." for name in "ABCDEFGHIJKLMNOP"), "few_links", []),
        (":Rex :likes <http://example.org/a b> .", "invalid_iris", ["http://example.org/a b"]),
        (":Rex :likes <#Spot> .", "relative_iris", ["https://ontoquiz.invalid/file#Spot"]),
        (':Rex :age "old"^^xsd:integer, "7"^^xsd:integer .', "ill_typed", ["“old” as integer"]),
        (":Rex :lkies :Lady .", "undeclared_properties", ["lkies"]),
        (':Rex :likes "bones" .', "mixed_properties", ["likes"]),
        (":Rex :likes :Bone .", "untyped", ["Bone"]),
        (":Dog a :Species .", "punning", ["dog"]),
        (":Dog rdfs:subClassOf :Hound . :Hound rdfs:subClassOf :Dog .", "cycle", ["Hound", "dog"]),
        (":likes a owl:FunctionalProperty . :Rex :likes :Spot .", "merged", ["Spot = Fido"]),
    ],
)
def test_each_finding_names_its_cases(addition, code, examples):
    assert sorted(findings(index_of(TIDY + addition))[code]) == examples


def test_too_little_to_ask():
    assert "nothing_to_ask" in findings(index_of(":a a :Dog . :b a :Dog . :c a :Dog ."))
    assert "nothing_to_ask" not in findings(index_of(":A rdfs:subClassOf :B . :C rdfs:subClassOf :D ."))


def test_an_import_is_met_by_an_uploaded_file():
    main = PREFIXES + TIDY + ":o owl:imports <http://example.org/breeds#>, <http://example.org/toys.owl>, :absent ."
    others = {
        "b.ttl": PREFIXES + "<http://example.org/breeds> a owl:Ontology .",
        "toys.ttl": PREFIXES + ":Ball a :Toy .",
    }
    assert findings(load_files({"main.ttl": main, **others}))["missing_imports"] == ["http://example.org/t#absent"]


def test_changes_see_through_blank_nodes_and_order():
    restriction = ":Dog rdfs:subClassOf [owl:onProperty :likes; owl:someValuesFrom [owl:unionOf (:Dog :{})]] .".format
    old = index_of(TIDY + restriction("Cat"))
    assert not any(
        side["count"]
        for change in compare(old, index_of(restriction("Cat") + TIDY), "en").values()
        for side in change.values()
    )

    changes = compare(old, index_of(TIDY + restriction("Cow") + ":Spot a :Dog ."), "en")
    spelt = {
        side: [" ".join(term["name"] for term in fact) for fact in part["first"]]
        for side, part in changes["facts"].items()
    }
    assert spelt == {
        "added": ["dog is a kind of likes some (dog or Cow)", "Spot is a dog"],
        "removed": ["dog is a kind of likes some (dog or Cat)"],
    }
    assert [term["name"] for term in changes["individuals"]["added"]["first"]] == ["Spot"]
