"""IRIs as plain strings: `RDF.type`, `RDFS.label`. (Importing rdflib's costs more than reading most files.)"""


class Namespace:
    def __init__(self, base: str) -> None:
        self.base = base

    def __getattr__(self, name: str) -> str:
        if name.startswith("__"):
            raise AttributeError(name)
        iri = self.__dict__[name] = self.base + name
        return iri

    def each(self, names: str) -> list[str]:
        return [self.base + name for name in names.split()]


RDF = Namespace("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = Namespace("http://www.w3.org/2000/01/rdf-schema#")
OWL = Namespace("http://www.w3.org/2002/07/owl#")
XSD = Namespace("http://www.w3.org/2001/XMLSchema#")
SKOS = Namespace("http://www.w3.org/2004/02/skos/core#")
DC = Namespace("http://purl.org/dc/elements/1.1/")
DCTERMS = Namespace("http://purl.org/dc/terms/")
FOAF = Namespace("http://xmlns.com/foaf/0.1/")
SCHEMA = Namespace("http://schema.org/")
SCHEMA_HTTPS = Namespace("https://schema.org/")
OBO = Namespace("http://purl.obolibrary.org/obo/")
WIKIDATA = Namespace("http://www.wikidata.org/entity/")
WIKIDATA_DIRECT = Namespace("http://www.wikidata.org/prop/direct/")
SWRL = Namespace("http://www.w3.org/2003/11/swrl#")

STANDARD_PREFIXES = {"rdf": RDF.base, "rdfs": RDFS.base, "owl": OWL.base, "xsd": XSD.base}

# Stored questions hold IRIs made from these two, so they must never change.
FILE_BASE = "https://ontoquiz.invalid/file"  # for relative IRIs in a file with no base, whatever its name
TABLE_BASE = "https://ontoquiz.invalid/table/"
LAYOUT = Namespace(f"{TABLE_BASE}layout/")  # what a table's columns were taken for: see `layout`
LAYOUT_TERMS = LAYOUT.each("heading position holds unit language reason namedBy hasNoun")

# The languages that ontologies are written in, as opposed to what they are about.
BUILT_IN = (
    RDF.base,
    RDFS.base,
    OWL.base,
    XSD.base,
    LAYOUT.base,
    "http://www.w3.org/2003/11/swrl",
    "http://www.w3.org/ns/shacl#",
    "http://swrl.stanford.edu/ontologies/",
)

# Names, notes and links to pages or pictures: never facts to ask about, however they are declared.
ANNOTATIONS = (
    *SKOS.each("prefLabel altLabel hiddenLabel note definition example scopeNote editorialNote changeNote historyNote"),
    *DC.each("title description"),
    *DCTERMS.each("title description abstract"),
    *FOAF.each("name depiction img thumbnail logo homepage page isPrimaryTopicOf"),
    *SCHEMA.each("name alternateName description image logo thumbnailUrl url sameAs"),
    *SCHEMA_HTTPS.each("name alternateName description image logo thumbnailUrl url sameAs"),
)
