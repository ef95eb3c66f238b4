"""Simulated ontologies, larger than any that can be had here."""

import random
from pathlib import Path

from questions.generation.words.lists import word_list


def write_simulated_thesaurus(path: Path, concepts: int = 17_000) -> int:
    """A simulated SKOS tree, five wide, whose labels are English words paired at random."""
    draw = random.Random(0)
    words = sorted(word for name in ("roles", "stuffs", "body-parts", "creatures") for word in word_list(name))
    labels = draw.sample([f"{one} {other}" for one in words for other in words if one != other], 2 * concepts)
    lines = []
    for n in range(concepts):
        facts = ["a skos:Concept", "skos:inScheme :scheme", f'skos:prefLabel "{labels[n]}"@en']
        facts.append(f'skos:altLabel "{labels[-n - 1]}"@en')
        lines += [f":c{n} {fact}" for fact in facts]
        lines += [f":c{n} skos:broader :c{n // 5 - 1}", f":c{n // 5 - 1} skos:narrower :c{n}"] * (n >= 5)
    prefixes = "@prefix : <https://example.org/terms#> .\n@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
    path.write_text(prefixes + " .\n".join([*lines, ""]), encoding="utf-8")
    return len(lines)


def write_simulated_library(path: Path, books: int = 120_000) -> int:
    """Simulated books, authors and publishers with invented names, a few of them far better known than the rest."""
    draw = random.Random(0)
    syllables = [start + end for start in "bdfgklmnprstvz" for end in ("a", "e", "i", "o", "u", "an", "el", "or")]
    sizes = {"Author": books // 6, "Publisher": books // 100, "Subject": 400}

    def name() -> str:
        return " ".join("".join(draw.choices(syllables, k=3)).capitalize() for _ in range(2))

    def some(kind: str) -> str:
        return f":{kind}{int(sizes[kind] * draw.random() ** 2)}"

    lines = [f":{kind} rdfs:subClassOf :Book" for kind in ("Novel", "Textbook", "Biography")]
    for kind, size in sizes.items():
        lines += [line for n in range(size) for line in (f":{kind}{n} a :{kind}", f':{kind}{n} rdfs:label "{name()}"')]
    for number in range(books):
        facts = [
            f"a :{draw.choice(['Novel', 'Textbook', 'Biography'])}",
            f'rdfs:label "{name()}"',
            f":writtenBy {some('Author')}",
            f":illustratedBy {some('Author')}",
            f":publishedBy {some('Publisher')}",
            f":hasSubject {some('Subject')}",
            f":cites :book{draw.randrange(books)}",
            f":publicationYear {draw.randrange(1850, 2025)}",
        ]
        lines += [f":book{number} {fact}" for fact in facts]
    prefixes = "@prefix : <https://example.org/books#> .\n@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    path.write_text(prefixes + " .\n".join([*lines, ""]), encoding="utf-8")
    return len(lines)
