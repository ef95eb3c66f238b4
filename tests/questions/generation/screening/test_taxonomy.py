from itertools import product

import pytest

from questions.generation import Request

from ..helpers import generator, is_screened_out, key_of

NAMES = ["".join(parts) for parts in product(("Bra", "Clo", "Dri", "Fle", "Gru", "Pla", "Sko", "Tre"), "bdfgkmnptvz")]


def tree(outline, link="rdfs:subClassOf"):
    """From "Animal: Bird Mammal; Bird: Emu Owl". A term is labelled as it is written, with spaces for underscores."""
    triples = []
    for parent, children in (line.split(":") for line in outline.split(";")):
        triples += [f":{child} {link} :{parent.strip()} ." for child in children.split()]
        triples += [f':{name} rdfs:label "{name.replace("_", " ")}" .' for name in (parent.strip(), *children.split())]
    return " ".join(triples) + " "


def offered(turtle, heading):
    """The keys and the distractors that a class is asked with, over a few batches."""
    engine, keys, distractors = generator(turtle), set(), set()
    for seed in range(4):
        for question in engine.generate(Request(count=50, seed=seed, patterns=("type",))).questions:
            if [condition["target"].rpartition("#")[2] for condition in question.source["conditions"]] == [heading]:
                keys.add(key_of(question))
                distractors |= set(question.options) - {key_of(question)}
    return keys, distractors


def some(cls, predicate, *fillers):
    return " ".join(
        f":{cls} rdfs:subClassOf [ owl:onProperty :{predicate} ; owl:someValuesFrom :{f} ] ." for f in fillers
    )


ANIMALS = "animal: bird mammal; mammal: bat; bird: emu owl"


@pytest.mark.parametrize("link", ["rdfs:subClassOf", "skos:broader"])
def test_distractors_stand_at_the_keys_level_under_a_rival(link):
    outline = "animal: bird mammal sponge; mammal: bat; bird: emu finch; finch: linnet"
    assert offered(tree(outline, link), "mammal") == ({"Bat"}, {"Emu", "Finch"})


def test_an_only_child_finds_its_rivals_among_its_cousins():
    outline = "Europe: Iberia Scandinavia; Iberia: Spain; Spain: Madrid; Scandinavia: Norway; Norway: Oslo Bergen"
    assert offered(tree(outline, "skos:broader"), "Spain") == ({"Madrid"}, {"Oslo", "Bergen"})


def test_a_broad_heading_does_not_stand_beside_a_single_thing():
    assert offered(tree(f"{ANIMALS} raptor; raptor: hawk kite eagle falcon"), "mammal")[1] == {"Emu", "Owl"}


def test_a_name_that_is_cut_short_is_not_used():
    turtle = tree("drink: wine beer; wine: white port sherry; white: Chablis; beer: lager stout")
    assert offered(turtle, "beer")[1] == {"Port", "Sherry"}


def test_no_option_names_its_own_heading():
    assert offered(tree(f"{ANIMALS} song_bird; mammal: sea_mammal"), "mammal") == ({"Bat"}, {"Emu", "Owl"})


def test_a_child_that_gives_itself_away_stands_for_its_own_children():
    outline = "animal: bird mammal; mammal: sea_mammal; sea_mammal: seal; bird: land_bird; land_bird: emu owl"
    assert offered(tree(outline), "mammal") == ({"Seal"}, {"Emu", "Owl"})


def test_a_word_that_the_key_shares_with_the_class_is_in_every_option():
    outline = (
        "topping: meat_topping nut_topping; meat_topping: ham_topping; nut_topping: pecan_topping pine_topping cashew"
    )
    assert offered(tree(outline), "meat_topping")[1] == {"Pecan topping", "Pine topping"}


@pytest.mark.parametrize(
    ("note", "is_used"),
    [
        (':kiwi skos:definition "Has fur, like mammals." .', False),
        (':kiwi skos:altLabel "honorary mammal" .', False),
        (':mammal rdfs:comment "Anything furry, from the bat to the kiwi." .', False),
        (":mammal skos:related :kiwi .", False),
        (':kiwi skos:definition "Lays large eggs." .', True),
    ],
)
def test_a_term_that_is_said_to_be_like_the_class_is_no_distractor(note, is_used):
    distractors = offered(tree(f"{ANIMALS} kiwi", "skos:broader") + note, "mammal")[1]
    assert distractors == {"Emu", "Owl", *(["Kiwi"] if is_used else [])}


def test_a_term_named_after_a_member_is_no_distractor():
    assert offered(tree(f"{ANIMALS} bat_hawk"), "mammal")[1] == {"Emu", "Owl"}


def test_a_term_under_a_sibling_that_overlaps_the_class_is_no_distractor():
    outline = "animal: bird mammal pet; mammal: bat cat elk fox; bird: emu owl canary; pet: cat canary"
    outline += "; mammal: ape boar cow deer hare lion lynx mole seal wolf"
    assert offered(tree(outline), "mammal")[1] == {"Emu", "Owl"}


def test_a_variety_is_set_against_other_varieties():
    outline = "animal: farm_animal wild_animal bird; farm_animal: cow; wild_animal: wolf lynx; bird: hen duck"
    assert offered(tree(outline), "farm_animal")[1] == {"Wolf", "Lynx"}


def test_an_adjective_is_set_against_those_of_another_attribute():
    outline = (
        "appearance: texture shape; texture: rough shiny; rough: warty; shiny: glossy lustrous; shape: curly oblique"
    )
    assert offered(tree(outline), "rough") == ({"Warty"}, {"Curly", "Oblique"})


def test_the_best_described_terms_are_preferred():
    notes = " ".join(f':{name} skos:definition "Well known." .' for name in NAMES[:3])
    turtle = tree(f"animal: bird mammal; bird: Emu Owl; mammal: {' '.join(NAMES[:12])}") + notes
    keys = offered(turtle, "mammal")[0]
    assert keys and keys <= set(NAMES[:3])


def test_a_tangled_scheme_is_asked_by_its_divisions_and_not_its_tags_or_products():
    trackers, builders, free = NAMES[:6], NAMES[6:18], [*NAMES[:3], *NAMES[6:9]]
    outline = f"tool: tracker builder free_tool; free_tool: {' '.join(free)}; {builders[-1]}: {' '.join(NAMES[20:25])}"
    turtle = tree(f"{outline}; tracker: {' '.join(trackers)}; builder: {' '.join(builders)}", "skos:broader")
    keys, distractors = offered(turtle, "tracker")
    assert keys and keys <= set(trackers) and distractors <= set(builders)
    assert not offered(turtle, "free_tool")[0]
    assert not offered(turtle, builders[-1])[0]


@pytest.mark.parametrize(("heading", "is_asked"), [("optical_quality", False), ("structure", False), ("sheen", True)])
def test_a_vague_heading_is_not_asked(heading, is_asked):
    turtle = tree(f"surface: {heading} stain; {heading}: lustre; stain: smudge smear")
    assert bool(offered(turtle, heading)[0]) == is_asked


@pytest.mark.parametrize(
    ("schema", "expected"), [(":livesIn a owl:ObjectProperty ; rdfs:range :biome .", True), ("", False)]
)
def test_the_top_classes_of_a_schema_are_not_peers(schema, expected):
    turtle = tree("bird: emu; biome: tundra") + schema
    assert is_screened_out(turtle, "type bird", "emu tundra", "classes") == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("bat sea_eagle sea_duck", True),
        ("bat owl barn_owl", True),
        ("bat duck shelduck", True),
        ("bat owl duck", False),
    ],
)
def test_distractors_that_pair_up_leave_the_key(options, expected):
    turtle = tree(f"{ANIMALS} sea_eagle sea_duck duck shelduck; owl: barn_owl")
    assert is_screened_out(turtle, "type mammal", options, "classes") == expected


MEALS = tree("dish: stew pie salad; food: meat leek bean; meat: ham")
MEALS += some("stew", "needs", "ham", "leek") + some("pie", "needs", "bean", "leek") + some("salad", "needs", "bean")


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [("out needs meat", False), ("out needs meat; out needs leek", True), ("out needs ham; out needs leek", False)],
)
def test_a_general_filler_stands_alone(conditions, expected):
    assert is_screened_out(MEALS, conditions, "stew pie", "classes") == expected


def test_a_general_filler_is_no_distractor_beside_particular_ones():
    questions = generator(MEALS).generate(Request(count=50, options=2, patterns=("in",))).questions
    assert questions and not any("Meat" in question.options for question in questions)


@pytest.mark.parametrize(
    ("predicate", "extra", "expected"),
    [
        ("partOf", "", False),
        ("partOf", some("hand", "partOf", "thumb"), True),  # both ways
        ("partOf", some("thumb", "partOf", "fist") + some("fist", "partOf", "hand"), True),  # by way of another
        ("hasPart", "", True),
    ],
)
def test_a_link_that_is_not_worth_asking(predicate, extra, expected):
    turtle = (
        tree("organ: thumb heel hand foot fist") + some("thumb", predicate, "hand") + some("heel", predicate, "foot")
    )
    assert is_screened_out(turtle + extra, f"out {predicate} hand", "thumb heel", "classes") == expected


@pytest.mark.parametrize(("words", "expected"), [(("air", "heat"), True), (("gas", "warmth"), False)])
def test_a_property_that_takes_names_apart(words, expected):
    turtle = tree(f"sensor: air_sensor heat_sensor vane; word: wind {' '.join(words)}")
    turtle += some("air_sensor", "senses", words[0]) + some("heat_sensor", "senses", words[1])
    turtle += tree("air_sensor: air_vane; heat_sensor: heat_probe") + some("vane", "senses", "wind")
    turtle += tree("air_sensor: air_gauge; heat_sensor: heat_gauge")
    assert is_screened_out(turtle, "out senses wind", "vane heat_probe", "classes") == expected


@pytest.mark.parametrize(
    ("cls", "expected"), [("NonOysterShellfish", True), ("OpticalQuality", True), ("Food", True), ("Fowl", False)]
)
def test_a_vague_negative_or_very_general_class_of_individuals(cls, expected):
    assert is_screened_out(f":Hen a :{cls} . :Duck a :{cls} . :Cod a :Fish .", f"type {cls}", "Hen Cod") == expected


@pytest.mark.parametrize(("axiom", "expected"), [("", True), (":Fowl owl:disjointWith :Fish .", False)])
def test_a_class_of_one_rules_out_only_what_it_is_disjoint_with(axiom, expected):
    assert is_screened_out(f":Hen a :Fowl . :Cod a :Fish . {axiom}", "type Fowl", "Hen Cod") == expected


def test_a_scale_of_adjectives_is_no_class_to_ask():
    assert is_screened_out(":Dry a :Sugar . :Sweet a :Sugar . :Full a :Body .", "type Sugar", "Dry Full")


@pytest.mark.parametrize(
    ("options", "expected"), [("Cod Rice", False), ("Cod CodRisotto", True), ("FishCake Rice", True)]
)
def test_an_individual_named_after_the_class_or_a_member(options, expected):
    turtle = ":Cod a :Fish . :FishCake a :Fish . :Rice a :Grain . :CodRisotto a :Grain ."
    assert is_screened_out(turtle, "type Fish", options) == expected


def test_individuals_of_unrelated_classes_are_no_rivals():
    turtle = """
        :brews rdfs:domain :Brewery . :Paulaner a :Brewery ; :brews :Salvator . :Augustiner a :Brewery .
        :Munich a :Town . :Landau a :Town .
    """
    assert is_screened_out(turtle, "type Town", "Munich Paulaner")
    villages = ":Town rdfs:subClassOf :Settlement . :Village rdfs:subClassOf :Settlement . :Ettal a :Village ."
    assert not is_screened_out(turtle + villages, "type Town", "Munich Ettal")
