from concurrent.futures import ThreadPoolExecutor

import lemminflect
import pytest

from questions.generation.words import compiling, lexicon


@pytest.mark.parametrize("word", ["flows", "written", "children", "species", "carried", "colours", "aluminium", "qwzx"])
def test_the_table_says_what_lemminflect_does(word):
    lemmas = {part: tuple(forms) for part, forms in lexicon.entry(word).lemmas.items()}
    assert lemmas == lemminflect.getAllLemmas(word)
    for lemma in lemmas.get("VERB", ()) + lemmas.get("NOUN", ()):
        ours, theirs = lexicon.entry(lemma).inflections, lemminflect.getAllInflections(lemma)
        assert ours
        assert all(tuple(forms) == theirs[tag] for tag, forms in ours.items())


@pytest.mark.parametrize("text", ["", "\t", "ruby\t", "\U0010ffff", "\ud800"])
def test_any_text_can_be_looked_up(text):
    assert lexicon.entry(text) == lexicon.Entry()


@pytest.fixture
def compilations(monkeypatch):
    """Two words stand in for the libraries, which take seconds to go through."""
    calls = []

    def entries():
        calls.append(1)
        return [("ox", ["ox"], {}, {}), ("ant", ["ant"], {}, {})]

    monkeypatch.setattr(compiling, "entries", entries)
    return calls


def test_it_is_compiled_once_and_again_if_it_was_cut_short(tmp_path, compilations):
    path = tmp_path / "cache" / "words.txt"
    lines = lexicon.load(path)
    assert (lexicon.load(path), len(compilations)) == (lines, 1)
    path.write_bytes(path.read_bytes()[:-5])
    assert (lexicon.load(path), lexicon.load(path), len(compilations)) == (lines, lines, 2)


def test_it_works_where_it_cannot_be_kept(tmp_path, compilations):
    (tmp_path / "home").write_text("not a folder")
    assert lexicon.load(tmp_path / "home" / "words.txt") == lexicon.load(tmp_path / "words.txt")


def test_workers_that_start_together_leave_one_whole_file(tmp_path, compilations):
    with ThreadPoolExecutor(8) as pool:
        tables = list(pool.map(lexicon.load, [tmp_path / "words.txt"] * 32))
    assert {len(table) for table in tables} == {3}
    assert [path.name for path in tmp_path.iterdir()] == ["words.txt"]
