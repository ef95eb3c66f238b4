import pytest

from config.errors import InputError
from ontologies.knowledge import Literal
from ontologies.knowledge.display import Display
from ontologies.knowledge.tabular import mappings_for
from ontologies.knowledge.vocabulary import TABLE_BASE, XSD
from tables import read_sheets
from tests.ontologies.knowledge.helpers import load_files, stated
from tests.tables.test_reading import saved, workbook

CLEAN = """Planet,Type,Star,Neighbours,Mass,Width,First visit,Rings,Description
Venus,Rocky,Sun,Earth,0.815,12104,1962-12-14,no,Hot
Mars,Rocky,Sun,Earth; Jupiter,0.107,6792,1965-07-15,no,Red
Earth,Rocky,Sun,Venus; Mars,1,12756,n/a,no,Home
Jupiter,Gas giant,Sun,Mars,317.8,142984,1973-12-03,yes,Très grand
"""
GERMAN = """Unsere Planeten;;;;;;;;
;;;;;;;;
Planet;Type;Star;Neighbours;Mass;Width;First visit;Rings;Description
Venus;Rocky;Sun;Earth;0,815;12.104;14.12.1962;No;Hot
Mars;Rocky;Sun;"Earth; Jupiter";0,107;6.792;15.07.1965;No;Red
;;;;;;;;
Earth;rocky;Sun;"Venus; mars";1,0;12.756;;No;Home
Jupiter;Gas giant;Sun;Mars;317,8;142.984;03.12.1973;Yes;Très grand
"""


def said_of(index, slug):
    display = Display(index)
    thing = index.number(f"{TABLE_BASE}thing/{slug}")
    ends = {
        display.name(p): index.told.objects(p).get(thing, ()) for p in index.object_properties | index.data_properties
    }
    ends["is a"] = index.types(thing)
    return {name: sorted(map(display.name, values)) for name, values in ends.items() if values}


def guessed(text):
    [mapping] = mappings_for(read_sheets("things.csv", text.encode()), [])
    return [
        (str(column.role), column.separator) if column.separator else column.role for column in mapping.columns.values()
    ]


def test_rows_columns_links_and_repeated_texts():
    index = load_files({"planets.csv": CLEAN})
    assert said_of(index, "mars") == {
        "is a": ["Planet", "Rocky"],
        "Type": ["Rocky"],
        "Description": ["Red"],
        "Star": ["Sun"],
        "Neighbours": ["Earth", "Jupiter"],
        "Mass": ["0.107"],
        "Width": ["6792"],
        "First visit": ["1965-07-15"],
        "Rings": ["false"],
    }
    assert said_of(index, "sun") == {"is a": ["Star"]}
    assert len(index.individuals) == 7
    assert Literal("1965-07-15", XSD.date) in index.terms


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_spreadsheets_way_of_saving_gives_the_same_ontology(encoding):
    index = load_files({"Export 2.csv": GERMAN.replace("\n", "\r\n").encode(encoding)})
    assert stated(index) == stated(load_files({"planets.csv": CLEAN}))
    assert len(index.stated.notes) == (encoding == "cp1252")  # which only a guess can tell


def test_sheets_give_classes_and_link_to_each_other():
    films = [
        ["Title", "Based on", "Director"],
        ["Psycho", "Psycho", "d1"],
        ["Vertigo", "The Living", "d1"],
        ["Jaws", "Jaws Book", "d2"],
    ]
    novels = [["Title", "Year"], ["Psycho", 1959], ["The Living", 1954], ["Jaws Book", 1974]]
    people = [["ID", "Name"], ["d1", "Hitchcock"], ["d2", "Spielberg"]]
    index = load_files({"x": saved(workbook(Films=films, Novels=novels, People=people, Notes=[["Read me"]]))})
    assert said_of(index, "psycho") == {"is a": ["Film"], "Based on": ["Psycho"], "Director": ["Hitchcock"]}
    assert said_of(index, "psycho-2") == {"is a": ["Novel"], "Year": ["1959"]}
    assert (TABLE_BASE + "thing/psycho", TABLE_BASE + "property/based_on", TABLE_BASE + "thing/psycho-2") in stated(
        index
    )


def test_numbered_rows_are_linked_only_if_it_is_clear_which_sheet_is_meant():
    directors = "id,name\n1,Varda\n2,Ray\n"
    index = load_files({"films.csv": "id,title,director_id\n1,Cléo,1\n2,Devi,2\n", "directors.csv": directors})
    assert said_of(index, "devi") == {"is a": ["Film"], "id": ["2"], "director": ["Ray"]}

    columns = {"title": {"role": "name", "separator": ""}, "by": {"role": "link", "separator": ""}}
    with pytest.raises(InputError, match="either “Film” or “Director”"):
        load_files(
            {"films.csv": "id,title,by\n1,Cléo,1\n2,Devi,2\n", "directors.csv": directors},
            mapping=[{"file": "films.csv", "sheet": "", "columns": columns}],
        )


def test_commas_split_a_list_but_not_a_name():
    table = (
        'Name,Colour,Born\nA1,"red, blue","Portland, Maine"\nB1,blue,"Bangor, Maine"\nC1,"green, red","Salem, Oregon"'
    )
    assert guessed(table) == ["name", ("entity", ","), "text"]


def test_an_ambiguous_column_stays_text_and_says_so():
    index = load_files({"x.csv": "Event;On;Guests\nOpening;01/02/2024;1.200\nParty;03/04/2024;2.500\n"})
    assert said_of(index, "party") == {"is a": ["Event"], "On": ["03/04/2024"], "Guests": ["2.500"]}
    assert "“01/02/2024” in row 2" in index.stated.notes[0]
    assert "“1.200” in row 2" in index.stated.notes[1]
    assert guessed("Event,On,Off\nOpening,01/02/2024,01/13/2024")[1:] == ["date-month-first"] * 2


def test_the_authors_choices_overrule_the_guess():
    [sheet] = read_sheets("planets.csv", CLEAN.encode())
    mapping = mappings_for([sheet], [])[0].as_json() | {"class": "World"}
    mapping["columns"] |= {heading: {"role": "skip", "separator": ""} for heading in sheet.header[2:]}
    mapping["columns"]["Type"]["role"] = "text"
    index = load_files({"renamed.csv": CLEAN}, mapping=[mapping])
    assert said_of(index, "mars") == {"is a": ["World"], "Type": ["Rocky"]}


def test_namesakes_stay_apart_and_gaps_are_reported():
    index = load_files(
        {"x.csv": "City,State,Size\nPortland,ME,68\nPortland,OR,652\n,OH,1\nC++,OH,2\nC#,OH,3\nC,OH,big\n"}
    )
    assert len(index.members(index.number(TABLE_BASE + "class/city"))) == 5
    assert "row 4" in index.stated.notes[1]
    assert "“big” in row 7" in index.stated.notes[2]


def test_a_table_with_a_row_for_each_fact():
    index = load_files({"x.csv": "Drug,Treats\nAspirin,Pain\nAspirin,Fever\nCodeine,Pain\nCodeine,Cough\n"})
    assert said_of(index, "aspirin") == {"is a": ["Drug"], "Treats": ["Fever", "Pain"]}


def test_prose_is_no_table():
    with pytest.raises(InputError, match="not a table of facts"):
        load_files({"notes.txt": "Remember the milk\nand the eggs\n"})


def test_symbols_that_differ_in_case_stay_apart():
    index = load_files({"units.csv": "Unit,Symbol\nMilligram,mg\nMegagram,Mg\nMetre,m\n"})
    assert [said_of(index, unit)["Symbol"] for unit in ("milligram", "megagram")] == [["mg"], ["Mg"]]
