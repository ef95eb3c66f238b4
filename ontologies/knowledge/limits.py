"""How much an ontology may ask of the machine. docs/ontologies.md states these to authors."""

MEGABYTE = 1_000_000

MAX_BYTES = 1000 * MEGABYTE  # of all the files together, once unpacked
MAX_FILES = 500
MAX_TRIPLES = 10_000_000
MAX_NESTING = 200
MAX_MERGING_ROUNDS = 50
MAX_KEYS = 1000  # of one individual: every combination of its values for the properties of an owl:hasKey
MAX_SECONDS = 15 * 60
MAX_MEMORY = 6000 * MEGABYTE
MAX_SHARE_OF_MEMORY = 0.6  # on a small machine
MAX_HERMIT_SECONDS = 5 * 60


def max_inferred(stated: int) -> int:
    """Real ontologies infer a few facts for each stated one; a long transitive chain infers thousands."""
    return 2_000_000 + 10 * stated


def max_unpacked(packed: int) -> int:
    """RDF shrinks by up to about 60 to 1; only a file made to swell does much better."""
    return 50 * MEGABYTE + 200 * packed
