"""Tables of every shape give the facts that their owners meant."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.errors import InputError
from ontologies.knowledge import Literal, layout
from ontologies.knowledge.browsing import Browser
from ontologies.knowledge.changes import compare
from ontologies.knowledge.display import Display
from ontologies.knowledge.report import describe
from ontologies.knowledge.vocabulary import TABLE_BASE, XSD
from tables.writing import write_table
from tests.ontologies.helpers import AWKWARD
from tests.ontologies.knowledge.helpers import load_files, stated
from tests.ontologies.knowledge.test_tabular import said_of
from tests.tables.test_reading import saved, workbook


def awkward(name, **choices):
    return load_files({name: (AWKWARD / name).read_bytes()}, mapping=[choices])


def table(text, file="Book1.csv", **choices):
    """A bar ends each row."""
    return load_files({file: text.replace("|", "\n") + "\n"}, mapping=[choices])


def rows_of(index):
    """What a row is, if that is known, and the headings that name it."""
    [(cls, rows)] = layout.rows(index).items()
    return Display(index).name(cls) if rows.has_noun else None, rows.headings


def columns_of(index):
    return {Display(index).name(prop): column for prop, column in layout.columns(index).items()}


def holds(index):
    return {label: column.holds for label, column in columns_of(index).items()}


def values(index, heading):
    [prop] = [prop for prop, column in layout.columns(index).items() if column.heading == heading]
    return [index.terms[value] for value in index.relation(prop).objects]


@pytest.mark.parametrize(
    ("name", "noun", "naming", "expected"),
    [
        ("glossary.csv", None, ["Term"], {"Definition": "definitions"}),
        ("measurements.csv", "Planet", ["Planet"], {"Diameter": "numbers", "Distance from sun": "numbers"}),
        ("class-and-category.csv", "Drug", ["Drug"], {"Class": "classes", "Category": "classes"}),
        ("first-column-repeats.csv", "Muscle", ["english_muscle_name", "muscle_part"], {"region": "things"}),
        ("capital-first.csv", "Country", ["Country"], {"Capital": "text", "UN entry year": "dates"}),
        ("transposed.csv", None, ["Column 1"], {"Diameter": "numbers", "Year": "numbers", "Rings": "booleans"}),
        ("origin-and-region.csv", "Muscle", ["Muscle"], {"Origin": "things", "Region": "things"}),
        ("case-matters.csv", "Person", ["Person"], {"Genotype": "symbols"}),
    ],
)
def test_awkward_tables(name, noun, naming, expected):
    index = awkward(name)
    assert rows_of(index) == (noun, naming)
    assert holds(index).items() >= expected.items()


def test_other_columns_show_which_one_names_the_rows():
    index = table("Seat,Land,Next to|Wien,Austria,Italy|Roma,Italy,France|Paris,France,Spain|Madrid,Spain,France")
    assert rows_of(index) == ("Land", ["Land"])


def test_two_columns_make_one_name():
    index = table("surname,first name,dob|BACH,Johann,21 March 1685|BACH,Carl,8 March 1714|BYRD,William,1540")
    assert said_of(index, "carl_bach") == {"is a": ["Person"], "date of birth": ["1714-03-08"]}
    assert said_of(awkward("first-column-repeats.csv"), "biceps_long_head")["region"] == ["Arm"]


@pytest.mark.parametrize(
    ("file", "heading", "noun"),
    [
        ("emperors.csv", "name", "Emperor"),
        ("x.csv", "Star Name", "Star"),
        ("bright_stars_v2 data.csv", "Name.common", None),
        ("timeline.csv", "Title", None),
        ("methods.csv", "Term", None),
    ],
)
def test_only_a_plain_noun_says_what_a_row_is(file, heading, noun):
    text = f"{heading},Size|Alpha,1|Beta,5|Gamma,9"
    assert rows_of(table(text, file))[0] == noun
    assert rows_of(table(text, file, **{"class": "letter"}))[0] == "letter"


@pytest.mark.parametrize(
    "text",
    [
        "1066,Battle of Hastings|1215,Magna Carta|1348,Black Death",
        "Osmosis,Water moving through a membrane|Gene,A unit of heredity in a cell|Ion,An atom with a charge",
        "Oak,Tree|Ash,Tree|Rose,Shrub",
    ],
)
def test_a_first_row_like_the_others_is_no_heading(text):
    index = table(text)
    assert describe(index, "en")["rows"][0]["size"] == 3
    assert "headings" in index.stated.notes[0]
    assert describe(table(text, headings=True), "en")["rows"][0]["size"] == 2


def test_years_as_headings_neither_turn_the_table_nor_become_a_row():
    index = table("Country,1990,2000,2010|France,58,60.9,65|Spain,38.9,40.6,46.6|Malta,0.35,0.39,0.41")
    assert said_of(index, "malta")["2000"] == ["0.39"]


def test_a_table_on_its_side():
    index = awkward("transposed.csv")
    assert said_of(index, "moon")["Distance"] == ["0.384"]
    assert columns_of(index)["Gravity"].unit == "m/s2"
    assert rows_of(awkward("transposed.csv", transposed=False)) == (None, ["Column 1"])
    assert "Venus" in said_of(awkward("transposed.csv", transposed=False), "moons")


def test_a_group_that_is_named_once_holds_for_the_rows_below():
    text = "Region,Muscle|Arm,Biceps|,Triceps|Leg,Soleus|,Tibialis|,Plantaris"
    assert said_of(table(text), "plantaris")["Region"] == ["Leg"]
    assert "Region" not in said_of(table(text, fill=False), "plantaris")


def test_rows_that_are_facts_keep_their_cells_together():
    index = table("winner,year,field|Curie,1903,Physics|Curie,1911,Chemistry|Bohr,1922,Physics|Born,1954,Physics")
    names = sorted(map(Display(index).name, layout.unnamed_rows(index)))
    assert names[2:] == ["Curie · 1903 · Physics", "Curie · 1911 · Chemistry"]
    assert len(set(values(index, "winner"))) == 3


def test_the_rows_of_a_timeline_are_events():
    index = table(
        "Date,Event,Mission|1610,The moons of Jupiter are seen through a telescope.,Galileo"
        '|"October 4, 1957",The first satellite goes into orbit.,Sputnik|15 March 44 BC,A comet is yet to come.,Caesar'
    )
    assert rows_of(index) == ("Event", [])
    assert holds(index) == {"Date": "dates", "Event": "definitions", "Mission": "things"}
    assert values(index, "Date") == [
        Literal("1610", XSD.gYear),
        Literal("1957-10-04", XSD.date),
        Literal("-0044-03-15", XSD.date),
    ]


def test_measurements_have_one_unit():
    index = table(
        "Animal,Mass,Size,Water,Radius (km),Radius (mi)|Cat,4 kg,1 m,45%,17.5±0.1,11|Dog,30 kg,80 cm,50%,20,12"
        "|Cow,700 kg,2 m,55%,30,19|Pig,90 kg,90 cm,60%,40,25|Rat,300 g,20 cm,65%,50,31"
    )
    columns = {column.heading: (column.holds, column.unit) for column in layout.columns(index).values()}
    assert columns == {
        "Mass": ("numbers", "kg"),
        "Size": ("text", ""),
        "Water": ("numbers", "%"),
        "Radius (km)": ("numbers", "km"),
        "Radius (mi)": ("notes", ""),
    }
    assert values(index, "Mass")[-2:] == [Literal("90", XSD.integer), Literal("300 g", XSD.string)]
    assert values(index, "Radius (km)")[0] == Literal("17.5", XSD.decimal)


def test_noise_keeps_its_facts_and_has_a_reason():
    rows = [f"{n},Town{c},Ville{c},West,Ouest,http://t/{c},#AA00{n}0,TW{n}0{n},NA" for n, c in enumerate("abcde", 1)]
    index = table("|".join(["id,name_en,name_fr,region_en,region_fr,Page,Colour,Ref,Mayor", *rows]))
    columns = columns_of(index)
    assert (columns["name fr"].holds, columns["name fr"].language) == ("translations", "French")
    assert (columns["region"].holds, columns["Mayor"].holds) == ("things", "nothing")
    for label in ("id", "region fr", "Page", "Colour", "Ref"):
        assert columns[label].holds == "notes" and columns[label].reason
        assert len(values(index, columns[label].heading)) == 5


def test_a_fraction_is_no_list():
    assert len(values(table("Name,Share|Al,1/2|Bo,1/4|Cy,1/1|Di,1/2"), "Share")) == 4


def test_a_class_column_is_a_property_too():
    said = said_of(awkward("class-and-category.csv"), "amoxicillin")
    assert said == {"is a": ["Access", "Drug", "Penicillins"], "Class": ["Penicillins"], "Category": ["Access"]}


@pytest.mark.parametrize("choices", [{}, {"columns": {"Genotype": {"role": "entity"}}}])
def test_values_that_differ_only_in_case_stay_apart(choices):
    index = awkward("case-matters.csv", **choices)
    assert [said_of(index, name)["Genotype"] for name in ("alice", "ben", "clara")] == [["Tt"], ["TT"], ["tt"]]


def test_one_word_is_two_things_only_in_unrelated_columns():
    index = awkward("one-word-two-columns.xlsx")
    assert not set(values(index, "House")) & set(values(index, "Birthplace"))
    assert TABLE_BASE + "thing/windsor" in values(index, "House")
    index = table("Name,Birth place,Burial place|Al,York,Bath|Bo,York,Bath|Cy,Hull,York|Di,Ely,Rye")
    assert set(values(index, "Birth place")) & set(values(index, "Burial place"))
    index = table("Drug,Treats,Causes|A1,Nausea,Dry mouth|B1,Nausea,Dry mouth|C1,Mild pain,Nausea|D1,Gout,Rash")
    assert set(values(index, "Treats")) & set(values(index, "Causes"))


@pytest.mark.parametrize("name", ["namesakes.csv", "case-matters.csv", "capital-first.csv", "first-column-repeats.csv"])
def test_the_order_of_rows_changes_nothing(name):
    header, *rows = (AWKWARD / name).read_text(encoding="utf-8").splitlines()
    random.Random(1).shuffle(rows)
    assert stated(load_files({name: "\n".join([header, *rows])})) == stated(awkward(name))


def test_accented_words_are_shown_until_the_encoding_is_chosen():
    assert "Jöns" in awkward("windows-1252.csv").stated.notes[0]
    index = awkward("windows-1252.csv", encoding="windows-1252")
    assert Literal("Hans Ørsted", XSD.string) in index.terms
    assert not any("Jöns" in note for note in index.stated.notes)
    assert Literal("Ørsted", XSD.string) in table("Name,Year|Ørsted,1825|Río,1801", encoding="cp1252").terms


def test_a_last_row_that_is_cut_short_is_refused():
    with pytest.raises(InputError, match=r"row 14.*cut short"):
        awkward("cut-short.csv")


@pytest.mark.parametrize(
    "choices",
    [{"names": ["Plant"]}, {"columns": {"Planet": {"role": "x"}}}, {"sheet": "Other"}, {"encoding": "rot13"}],
)
def test_a_choice_that_does_not_fit_is_refused(choices):
    with pytest.raises(InputError, match=r"Plant|“x”|Other|rot13"):
        awkward("measurements.csv", **choices)


def test_a_mapping_of_the_first_release_keeps_its_meaning_when_the_tab_is_renamed():
    rows = [["Capital", "Country", "Definition"], ["Paris", "France", "A large one"], ["Rome", "Italy", "A long one"]]
    roles = {"Capital": "name", "Country": "entity", "Definition": "note"}
    columns = {heading: {"role": role, "separator": ""} for heading, role in roles.items()}
    stored = {"file": "a.xlsx", "sheet": "Sheet1", "class": "City", "skip": False, "columns": columns}
    index = load_files({"b.xlsx": saved(workbook(Europe=rows))}, mapping=[stored])
    assert rows_of(index) == ("City", ["Capital"])
    assert holds(index) == {"Country": "things", "Definition": "notes"}


def test_the_layout_is_no_part_of_what_a_table_says():
    before, after = table("Name,Size,Age|Al,1,7|Bo,5,3|Cy,9,4"), table("Name,Age,Size|Al,7,1|Bo,3,5|Cy,4,9")
    assert not any(part["count"] for change in compare(before, after, "en").values() for part in change.values())
    browser = Browser(after)
    facts = browser.facts(after.number(TABLE_BASE + "property/size"))
    assert sorted(browser.name(found.predicate) for found in facts) == ["is a", "label"]
    assert len(after.properties) == 2


CELLS = [
    "",
    "a",
    "A",
    "NA",
    "1",
    "0",
    "1,5",
    "2 kg",
    "1e99",
    "44 BC",
    "1/2/2020",
    "yes",
    "a; b",
    "Name",
    "id",
    "Type",
    "(",
    "é",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.integers(2, 4).flatmap(lambda n: st.lists(st.lists(st.sampled_from(CELLS), min_size=n, max_size=n), min_size=2)),
    st.sampled_from([{}, {"transposed": True}, {"headings": False}, {"names": []}, {"fill": True}]),
)
def test_any_grid_gives_described_columns_or_a_message(grid, choices):
    try:
        index = load_files({"x.csv": write_table(grid[0], grid[1:], "csv")}, mapping=[choices])
    except InputError as error:
        assert "x.csv" in str(error)
    else:
        assert set(layout.columns(index)) == set(index.object_properties | index.data_properties)
        assert describe(index, "en")["rows"]


@pytest.mark.parametrize(
    "text",
    [
        "Property,Meaning,Example,Unit|Ductile,Can be drawn,Copper,-|Brittle,Snaps,Glass,-|Hard,Resists,Diamond,HV",
        "Gas,Boils at,Melts at,Z|Hydrogen (H),20.3,14.0,1|Neon (Ne),27.1,24.6,10|Argon (Ar),87.3,83.8,18",
    ],
)
def test_a_table_that_only_looks_turned_is_left_as_it_is(text):
    assert rows_of(table(text))[1] == [text.partition(",")[0]]


def test_and_separates_people_but_not_the_halves_of_a_name():
    assert said_of(awkward("windows-1252.csv"), "helium")["Discovered by"] == ["Norman Lockyer", "Pierre Janssen"]
    index = table("City,Country|Sarajevo,Bosnia and Herzegovina|Arima,Trinidad and Tobago|Lima,Peru")
    assert said_of(index, "arima")["Country"] == ["Trinidad and Tobago"]
