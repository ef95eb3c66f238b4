import lemminflect
import pytest

from questions.generation import english, lexicon
from questions.generation.shapes import Setting, boolean_phrase, date_shape, link_shape


@pytest.mark.parametrize("word", ["flows", "written", "children", "stable", "species", "carried", "qwzx"])
def test_the_tables_are_read_as_lemminflect_reads_them(word):
    lemmas = {part: tuple(forms) for part, forms in lexicon.lemmas(word).items()}
    assert lemmas == lemminflect.getAllLemmas(word)
    for lemma in lemmas.get("VERB", ()) + lemmas.get("NOUN", ()):
        theirs = lemminflect.getAllInflections(lemma)
        assert lexicon.inflections(lemma)
        assert all(tuple(forms) == theirs[tag] for tag, forms in lexicon.inflections(lemma).items())


@pytest.mark.parametrize(
    "phrase", ["an hour", "a university", "an AVL tree", "a FIFO queue", "an LSD sort", "a euro", "an urn"]
)
def test_articles(phrase):
    assert english.with_article(phrase.split(" ", 1)[1]) == phrase


@pytest.mark.parametrize(
    ("one", "many"),
    [("city", "cities"), ("child", "children"), ("point of view", "points of view"), ("starship", "starships")],
)
def test_number(one, many):
    assert (english.plural(one), english.singular(many), english.singular(one)) == (many, one, one)


@pytest.mark.parametrize(
    ("name", "forwards", "backwards"),
    [
        ("has capital", "has {} as its capital", "is the capital of {}"),
        ("is capital of", "is the capital of {}", "has {} as its capital"),
        ("member of", "is a member of {}", "has {} among its members"),
        ("part of", "is part of {}", "has {} among its parts"),
        ("homeworld", "has {} as its homeworld", "is the homeworld of {}"),
        ("director", "was directed by {}", "directed {}"),
        ("borders", "borders {}", "does {} border"),
        ("produced", "produced {}", "did {} produce"),
        ("flows through", "flows through {}", "does {} flow through"),
        ("typically relies on", "typically relies on {}", "does {} typically rely on"),
        ("acted in", "acted in {}", "did {} act in"),
        ("located in", "is located in {}", "is {} located in"),
        ("written by", "was written by {}", "wrote {}"),
        ("is used by", "is used by {}", "uses {}"),
        ("is student at", "is a student at {}", "is {} a student at"),
        ("responsible for", "is responsible for {}", "is {} responsible for"),
        ("north of", "is north of {}", "is {} north of"),
        ("has a running time of", "has a running time of {}", "is the running time of {}"),
        (
            "undergraduate degree from",
            "has an undergraduate degree from {}",
            "does {} have an undergraduate degree from",
        ),
        ("speaks language", "speaks the language {}", "does {} speak"),
        ("native to country", "is native to {}", "is {} native to"),
        ("city is in country", "is in {}", "is {} in"),
        ("place of birth", "was born in {}", "was {} born in"),
        ("can eat", "can eat {}", "can {} eat"),
    ],
)
def test_property_names_read_both_ways(name, forwards, backwards):
    shape = link_shape(name, frozenset(["city"]), frozenset(["country"]))
    reverse = shape.phrase(False, Setting())
    assert (shape.phrase(True, Setting()).predicate, reverse.fronted or reverse.predicate) == (forwards, backwards)


@pytest.mark.parametrize(
    ("name", "phrase"),
    [("release year", "was released in {}"), ("date of death", "died in {}"), ("year", "dates from {}")],
)
def test_dates_tell_of_events(name, phrase):
    assert date_shape(name, "in").phrase(True, Setting()).predicate == phrase


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("stable", "is stable"),
        ("is mammal", "is a mammal"),
        ("has tail", "has a tail"),
        ("can fly", "can fly"),
        ("lays eggs", "lays eggs"),
    ],
)
def test_booleans(name, phrase):
    assert boolean_phrase(name).predicate == phrase
