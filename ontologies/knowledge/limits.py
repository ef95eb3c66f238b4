"""How much an ontology may ask of the machine. docs/ontology-reference.md states these to authors."""

MEGABYTE = 1_000_000

MOST_BYTES = 1000 * MEGABYTE  # of all the files together, once unpacked
MOST_FILES = 500
MOST_TRIPLES = 10_000_000
MOST_NESTED = 200
MOST_MERGING_ROUNDS = 50
MOST_KEYS = 1000  # of one individual: every combination of its values for the properties of an owl:hasKey
MOST_SECONDS = 15 * 60
MOST_MEMORY = 6000 * MEGABYTE
MOST_OF_THE_MEMORY = 0.6  # on a small machine
MOST_HERMIT_SECONDS = 5 * 60


def most_inferred(stated: int) -> int:
    """Real ontologies infer a few facts for each stated one; a long transitive chain infers thousands."""
    return 2_000_000 + 10 * stated


def most_unpacked(packed: int) -> int:
    """RDF shrinks by up to about 60 to 1; only a file made to swell does much better."""
    return 50 * MEGABYTE + 200 * packed
