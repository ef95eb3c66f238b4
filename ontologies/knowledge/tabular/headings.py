"""Names for classes, from the English of a heading. Other languages pass through unchanged."""

import re

PHRASE = re.compile(r"^is | (by|in|of|to|on|at|for|from|with|into|through|as|after)$")
# Nouns too, but at the head of a column they are nearly always verbs.
VERBS = {"borders", "causes", "covers", "needs", "orbits", "plays", "supports", "targets", "treats", "uses"}


def kind_of_thing(heading: str) -> str:
    """What a column's values are: "Continent" says, but "Directed by" and "Eats" do not, and give ""."""
    words = re.sub(r"^has |\(.*\)", "", heading.replace("_", " "), flags=re.IGNORECASE).strip()
    meanings = _lemmas(words)
    is_verb = words.lower() in VERBS or ("VERB" in meanings and "NOUN" not in meanings)
    return "" if is_verb or PHRASE.search(words.lower()) else singular(words)


def singular(heading: str) -> str:
    """A heading such as "official_languages" as a class's name: "Official language"."""
    start, space, last = " ".join(heading.replace("_", " ").split()).rpartition(" ")
    if last.lower().endswith("s"):
        # The dictionary lists many plurals as words in their own right; "species" and "physics" really are.
        lemmas = _lemmas(last).get("NOUN", (last,))
        if last not in lemmas or not last.lower().endswith(("ss", "us", "is", "ics", "species")):
            last = min(lemmas, key=len)
    elif last.lower() == "people":
        last = "person"
    name = start + space + last
    return name[:1].upper() + name[1:]


def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas  # slow to import, and the web server needs none of it

    return getAllLemmas(word) if word else {}
