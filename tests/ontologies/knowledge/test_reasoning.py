import pytest

from config.errors import InputError
from ontologies.knowledge import hermit, limits
from ontologies.knowledge.display import Display
from ontologies.knowledge.vocabulary import RDF
from tests.ontologies.knowledge.helpers import EX, index_of, short, triples
from tests.services import program

SOME = "[ owl:onProperty :{} ; owl:someValuesFrom :{} ]".format


def fact(text):
    return tuple(RDF.type if word == "a" else EX + word for word in text.split())


@pytest.mark.parametrize(
    ("ontology", "follows", "does_not"),
    [
        (":A rdfs:subClassOf :B . :B rdfs:subClassOf :C . :x a :A . :y a :C .", "x a C", "y a A"),
        (":A owl:equivalentClass :B . :x a :B . :y a :C .", "x a A", "y a A"),
        (":p rdfs:subPropertyOf :q . :x :p :y . :y :q :z .", "x q y", "y p z"),
        (":p owl:inverseOf :q . :x :q :y .", "y p x", "x p y"),
        (":p a owl:SymmetricProperty . :x :p :y .", "y p x", "x p x"),
        (":p a owl:TransitiveProperty . :y :p :z . :x :p :y . :z :p :w .", "x p w", "w p x"),
        (":r owl:propertyChainAxiom (:p [owl:inverseOf :q]) . :x :p :y . :z :q :y .", "x r z", "z r x"),
        (":p rdfs:domain :A ; rdfs:range :B . :x :p :y .", "y a B", "y a A"),
        (":A rdfs:subClassOf [owl:onProperty :p; owl:hasValue :v] . :x a :A . :y :p :v .", "x p v", "y a A"),
        (":A owl:equivalentClass [owl:onProperty :p; owl:hasValue 3] . :x :p 3 . :y :p 4 .", "x a A", "y a A"),
        (f":A owl:equivalentClass {SOME('p', 'B')} . :x :p :y . :y a :B . :z :p :x .", "x a A", "z a A"),
        (":A owl:intersectionOf (:B :C) . :x a :B, :C . :y a :B .", "x a A", "y a A"),
        (
            f":A rdfs:subClassOf {SOME('p', 'B')} . :p rdfs:domain :D; rdfs:range :R . :x a :A . :y a :B .",
            "x a D",
            "y a R",
        ),
    ],
)
def test_what_follows_and_what_does_not(ontology, follows, does_not):
    index = index_of(ontology)
    assert fact(follows) in triples(index)
    assert fact(does_not) not in triples(index)
    assert not index.is_stated(*map(index.number, fact(follows)))


def test_a_defined_class_gets_its_subclasses():
    index = index_of(f"""
        :Cheesy owl:equivalentClass [owl:intersectionOf (:Pizza {SOME("topping", "Cheese")})] .
        :Brie rdfs:subClassOf :Cheese . :extra rdfs:subPropertyOf :topping .
        :Paris rdfs:subClassOf :Pizza, {SOME("extra", "Brie")} . :Toast rdfs:subClassOf {SOME("extra", "Brie")} .
        :lunch a :Paris .""")
    cheesy = index.number(EX + "Cheesy")
    assert short(index, index.subclasses(cheesy)) == {"Cheesy", "Paris"}
    assert short(index, index.members(cheesy)) == {"lunch"}


def test_the_same_thing_has_one_number_and_all_the_facts():
    index = index_of("""
        :mother a owl:FunctionalProperty . :Twain owl:sameAs :Clemens .
        :Twain :wrote :Huck ; :mother :Jane . :Clemens :mother :MrsClemens . :Jane a :Woman .""")
    twain = index.number(EX + "Clemens")
    assert (index.terms[twain], index.aliases(twain)) == (EX + "Twain", [EX + "Clemens"])
    assert short(index, index.individuals) == {"Twain", "Huck", "Jane"}
    assert short(index, index.types(index.number(EX + "MrsClemens"))) == {"Woman"}


def test_a_property_inherits_its_ends_and_a_class_its_disjointness():
    index = index_of("""
        :parent rdfs:domain :Child ; owl:inverseOf :child ; a owl:FunctionalProperty .
        :mother rdfs:subPropertyOf :parent .
        [] a owl:AllDisjointClasses ; owl:members (:Cat :Dog :Fish) . :Pug rdfs:subClassOf :Dog .
        :Manx rdfs:subClassOf :Cat .""")
    number = index.number
    assert short(index, index.domains(number(EX + "mother"))) == short(index, index.ranges(number(EX + "child")))
    assert short(index, index.domains(number(EX + "mother"))) == {"Child"}
    assert short(index, index.functional) == {"parent", "mother"}
    assert short(index, index.inverse_functional) == {"child"}
    assert short(index, index.disjoint(number(EX + "Manx"))) == {"Dog", "Pug", "Fish"}


@pytest.mark.parametrize(
    ("ontology", "involved", "cause"),
    [
        (":A owl:disjointWith :B . :p rdfs:range :B . :x a :A . :y :p :x .", "x", "in both “A” and “B”"),
        (":A owl:disjointWith :B . :C rdfs:subClassOf :A, :B .", "C", "can have no members"),
        (":p a owl:FunctionalProperty . :x :p 1, 2 . :y :p 1, 1.0 . :z :p 'a'@en, 'b'@fr .", "x", "both “1” and “2”"),
        (":p a owl:FunctionalProperty . :z :p :x, :y . :x owl:differentFrom :y .", "x", "declared different"),
        (":p a owl:AsymmetricProperty . :x :p :y . :y :p :x, :z .", "x y", "both ways"),
        (":p a owl:IrreflexiveProperty . :x :p :x . :y :p :z .", "x", "itself"),
        (":p owl:propertyDisjointWith :q . :x :p :y, :z ; :q :y .", "x y", "which are disjoint"),
        (":x :p :y . [] owl:sourceIndividual :x; owl:assertionProperty :p; owl:targetIndividual :y .", "x y", "not to"),
    ],
)
def test_a_contradiction_names_those_involved_and_no_one_else(ontology, involved, cause):
    index = index_of(ontology)
    assert short(index, index.contradictory) == set(involved.split())
    assert cause in Display(index).contradiction(index.inferred.contradictions[0])["name"]


def test_undecided_spreads_only_to_where_a_missed_member_would_be_missed():
    index = index_of(f"""
        :Vegan owl:equivalentClass [owl:intersectionOf (:Dish [owl:onProperty :has; owl:allValuesFrom :Plant])] ;
            rdfs:subClassOf :Ethical .
        :Ethical rdfs:subClassOf :Food . :Dish rdfs:subClassOf :Food, [owl:onProperty :has; owl:minCardinality 2] .
        :GreenCafe owl:equivalentClass {SOME("serves", "Vegan")} .
        :Cafe owl:equivalentClass {SOME("serves", "Dish")} .
        :Drink owl:equivalentClass [owl:unionOf (:Tea :Coffee)] .""")
    assert short(index, index.undecided) == {"Vegan", "Ethical", "GreenCafe", "Drink"}


@pytest.mark.parametrize("link", [":next", "rdfs:subClassOf", "rdfs:subPropertyOf"])
def test_a_closure_that_explodes_is_refused(monkeypatch, link):
    monkeypatch.setattr("ontologies.knowledge.reasoning.most_inferred", lambda stated: 10 * stated)
    chain = "".join(f":n{n} {link} :n{n + 1} . " for n in range(3000))
    with pytest.raises(InputError, match=r"Reasoning would add more than 30,010 facts"):
        index_of(":next a owl:TransitiveProperty . " + chain)


def test_endless_merging_is_refused():
    chains = "".join(f":a{n} :next :a{n + 1} . :b{n} :next :b{n + 1} . " for n in range(60))
    with pytest.raises(InputError, match="functional by mistake"):
        index_of(":next a owl:FunctionalProperty . :a0 owl:sameAs :b0 . " + chains)


def test_a_key_joins_its_holders_but_not_without_limit():
    keyed = ":Car owl:hasKey (:plate :state) . :a a :Car; :plate 1; :state 2 . :b a :Car; :plate 1; :state 2, 3 ."
    assert len(index_of(keyed + ":c a :Car; :plate 1; :state 4 .").individuals) == 2
    many = ", ".join(map(str, range(40)))
    with pytest.raises(InputError, match="more than 1,000 keys"):
        index_of(keyed + f":c a :Car; :plate {many}; :state {many} .")


@pytest.fixture
def java():
    program("java")


BY_ELIMINATION = """
    :Pet rdfs:subClassOf [a owl:Class; owl:unionOf (:Cat :Dog)] . :Cat owl:disjointWith :Barker, :Fish .
    :Dog owl:disjointWith :Fish . :Dog rdfs:subClassOf [a owl:Restriction; owl:onProperty :eats; owl:hasValue :meat] .
    :rex a :Pet, :Barker . :tom a :Cat ; :eats :meat ."""


def test_hermit_proves_what_rules_cannot(java):
    assert fact("rex a Dog") not in triples(index_of(BY_ELIMINATION))
    index = index_of(BY_ELIMINATION, hermit=True)
    assert {fact("rex a Dog"), fact("rex eats meat")} <= triples(index)
    assert index.inferred.reasoner == "hermit"
    assert all(len(set(pairs)) == len(pairs) for pairs in index.relations.values())


def test_hermit_narrows_a_contradiction_down_and_reasons_on(java):
    index = index_of(BY_ELIMINATION + ":nemo a :Pet, :Fish .", hermit=True)
    assert short(index, index.contradictory) == {"nemo"}
    assert fact("rex a Dog") in triples(index)


def test_past_its_time_limit_hermit_gives_way_to_the_rules(java, monkeypatch):
    monkeypatch.setattr(limits, "MOST_HERMIT_SECONDS", 0.01)
    inferred = index_of(BY_ELIMINATION, hermit=True).inferred
    assert inferred.reasoner == "rules"
    assert "did not finish" in inferred.notes[0]


def test_hermit_without_java_says_so(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert not hermit.is_available()
    with pytest.raises(InputError, match="needs Java"):
        index_of(BY_ELIMINATION, hermit=True)


def test_a_java_that_does_not_run_is_not_java(tmp_path, monkeypatch):
    stub = tmp_path / "java"
    stub.write_text("#!/bin/sh\nexit 1\n")
    stub.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not hermit.is_available()
