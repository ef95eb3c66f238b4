"""What things are called: a label in the chosen language, or else the identifier split into words."""

import re
from collections import Counter
from functools import cache, cached_property

from pyroaring import BitMap

from .index import Index
from .terms import Literal, local_name
from .triples import union
from .vocabulary import DC, DCTERMS, FOAF, RDFS, SCHEMA, SCHEMA_HTTPS, SKOS, TABLE_BASE, WIKIDATA, WIKIDATA_DIRECT

# Best first.
LABEL_PROPERTIES = (SKOS.prefLabel, RDFS.label, SCHEMA.name, SCHEMA_HTTPS.name, FOAF.name, DCTERMS.title, DC.title)
LONGEST_NAME = 120

# A label in another language is used only where the identifier is opaque.
_FOREIGN, _UNTAGGED, _REGIONAL, _EXACT = 1, 2, 3, 4
_NO_LABEL = (0, "")

_NAME_WORD = r"(name|title|label|nombre|nome|nom|naam|t[ií]tulo|titre|titel|bezeichnung)"
_NAME_PROPERTY = re.compile(rf"((has|tiene|a|hat) )?((full|common|display|official|preferred) )?{_NAME_WORD}")
_FIRST_NAME_PROPERTY = re.compile(r"(has )?(first|given|fore) ?name")
_LAST_NAME_PROPERTY = re.compile(r"(has )?(last|family|sur) ?name")
_CLASS_NAME_PROPERTY = re.compile(r"(has )?(?P<noun>\w+) (name|title)")
_OTHER_NAME_PROPERTY = re.compile(r"(name|title|label|synonym)$", re.IGNORECASE)
_WORD_BOUNDARY = re.compile(
    r"(?<=[a-zà-ÿ])(?<!\b[ie])(?=[A-ZÀ-Þ])|(?<=[A-Za-z][a-z]{2})(?=\d)(?!\d[a-z]\b)|(?<=[A-Z0-9])(?=[A-Z][a-z])(?!.v\d)"
)
_SERIAL_NUMBER = re.compile(r"[QP]\d{3,}|[A-Za-z]*[_:-]?\d{5,}|\w*?[0-9a-fA-F]{8}([-_]?[0-9a-fA-F]{4}){3}\w*[-\w]*")
_CAMEL_CASE = re.compile(r"[A-Z]?[a-z]{2,}([A-Z][a-z]*)+")
_SNAKE_CASE = re.compile(r"[^\W_]{2,}(_[^\W_]{2,})+")
_NUMBERED = re.compile(r"[A-Za-z]+[_-]?\d+")
_YEAR = re.compile(r"(?:y|year)?[_-]?([12]\d{3})", re.IGNORECASE)
_CODE = re.compile(r"(?!.*[^\W\d_]{3}).*\d.*|(?=(\D*\d++[A-Za-z]){3})[A-Za-z\d]{12,}")


class Names:
    """The names of an index's terms in one language."""

    def __init__(self, index: Index, language: str = "en") -> None:
        self.index = index
        self.language = language.lower()
        self.properties = name_properties(index)
        self._names: dict[int, str | None] = {}

    def of(self, number: int) -> str | None:
        """A term's name; None for a blank node, and for an opaque identifier with no label."""
        if number not in self._names:
            self._names[number] = self._find(number)
        return self._names[number]

    def is_labelled(self, number: int) -> bool:
        return self._labels.get(number, _NO_LABEL)[0] > _FOREIGN

    @cached_property
    def synonym_properties(self) -> BitMap:
        """Properties that hold names of any sort: also nicknames, family names and alternative labels."""
        candidates = self.index.data_properties | self.index.annotation_properties
        found = [p for p in candidates if _OTHER_NAME_PROPERTY.search(str(self.index.terms[p]))]
        alternative = self.index.number(SKOS.altLabel)
        return BitMap([*self.properties, *found, *([] if alternative is None else [alternative])])

    def _find(self, number: int) -> str | None:
        term = self.index.terms[number]
        if isinstance(term, Literal):
            return term.text
        if term.startswith("_:"):
            return None
        fit, label = self._labels.get(number, _NO_LABEL)
        if fit > _FOREIGN and (" " in label or term.startswith(TABLE_BASE)):
            return label.replace("_", " ") if "_" in label and _SNAKE_CASE.fullmatch(label) else label  # as typed
        if fit > _FOREIGN:
            if "_" in label and number in self.index.classes:
                return " ".join(label.replace("_", " ").split())  # `snoRNA_gene` has its words marked already
            return split_words(label) if self._is_written_as_code(label, number) else label
        if (year := _YEAR.fullmatch(local_name(term))) and self._is_a_year(number):
            return year[1]
        for iri in (term, *self.index.aliases(number)):
            if not is_opaque(iri):
                return split_words(local_name(iri))
        # Wikidata states facts with `wdt:P17`, but labels `wd:P17`.
        twin = self.index.number(term.replace(WIKIDATA_DIRECT.base, WIKIDATA.base))
        return label or (self.of(twin) if twin is not None and twin != number else None)

    def _is_a_year(self, number: int) -> bool:
        return any(_plain(str(self.index.terms[cls])).endswith("year") for cls in self.index.types(number))

    @cached_property
    def _labels(self) -> dict[int, tuple[int, str]]:
        """Each term's best label, and how well its language fits."""
        best: dict[int, tuple[int, str]] = {}
        terms, fit_of = self.index.terms, cache(self._fit)
        typed = terms.starting_with(TABLE_BASE)  # a row's identifier is only a poorer copy of its label
        for predicate in self.properties:
            # "Oil of vitriol" is another name for `SulfuricAcid`, and the only one for `compound7`.
            is_second = "common" in _plain(str(terms[predicate]))
            for number, value in self.index.relation(predicate):
                term = terms[value]
                if is_second and not _says_nothing(str(terms[number])):
                    continue
                if isinstance(term, Literal) and (fit := fit_of(term.language)) > best.get(number, _NO_LABEL)[0]:
                    text = " ".join(term.text.split())
                    if text and (_is_readable(text) or number in typed):
                        best[number] = (fit, text)
        return self._names_by_class() | self._full_names() | best

    def _full_names(self) -> dict[int, tuple[int, str]]:
        first, last = (self._texts(self._called(name)) for name in (_FIRST_NAME_PROPERTY, _LAST_NAME_PROPERTY))
        return {number: (_UNTAGGED, f"{name} {last[number]}") for number, name in first.items() if number in last}

    def _names_by_class(self) -> dict[int, tuple[int, str]]:
        """A `courseTitle` names a course whose identifier is only a code or a number."""
        index, found = self.index, {}
        for predicate in index.data_properties:
            if parts := _CLASS_NAME_PROPERTY.fullmatch(_plain(str(index.terms[predicate]))):
                classes = (cls for cls in index.classes if parts["noun"] in _plain(str(index.terms[cls])).split())
                members = union(map(index.members, classes))
                for number, text in self._texts([predicate]).items():
                    if number in members and _says_nothing(str(index.terms[number])):
                        found[number] = (_UNTAGGED, text)
        return found

    def _called(self, name: re.Pattern[str]) -> list[int]:
        candidates = self.index.data_properties | self.index.annotation_properties
        return [number for number in candidates if name.fullmatch(_plain(str(self.index.terms[number])))]

    def _texts(self, properties: list[int]) -> dict[int, str]:
        terms = self.index.terms
        pairs = (pair for predicate in properties for pair in self.index.relation(predicate))
        texts = ((number, term.text) for number, value in pairs if isinstance(term := terms[value], Literal))
        return {number: " ".join(text.split()) for number, text in texts if text.strip() and _is_readable(text)}

    def _fit(self, language: str) -> int:
        if language.lower() == self.language:
            return _EXACT
        if language.lower().partition("-")[0] == self.language.partition("-")[0]:
            return _REGIONAL
        return _FOREIGN if language else _UNTAGGED

    def _is_written_as_code(self, label: str, number: int) -> bool:
        """Whether a label only repeats an identifier: `part_of`, `hasTopping` or `Course26`, but not `JavaScript`."""
        if number in self.index.properties and _CAMEL_CASE.fullmatch(label):
            return True
        if "_" in label or number not in self.index.individuals:
            return "_" in label or label == local_name(str(self.index.terms[number]))
        return label[-1].isdigit() and re.fullmatch(r"([A-Z][a-z]{2,})+\d+", label) is not None


def name_properties(index: Index) -> list[int]:
    """The properties that give an index's things their names, best first."""
    standard = [number for iri in LABEL_PROPERTIES if (number := index.number(iri)) is not None]
    own = [
        number
        for number in index.data_properties | index.annotation_properties
        if number not in standard and _NAME_PROPERTY.fullmatch(_plain(str(index.terms[number])))
    ]
    # A person's "title" is not their name, so a name comes first where there are both.
    return standard + sorted(own, key=lambda number: "tit" in _plain(str(index.terms[number])))


def languages(index: Index) -> list[str]:
    """The language tags of the labels, commonest first."""
    labels = (index.terms[value] for predicate in name_properties(index) for value in index.relation(predicate).objects)
    counts = Counter(label.language.lower() for label in labels if isinstance(label, Literal) and label.language)
    return sorted(counts, key=lambda language: (-counts[language], language))


def split_words(identifier: str) -> str:
    """`NightFerry` gives "Night Ferry", `runs_on` "runs on", and `XMLParser2` "XML Parser 2"."""
    return " ".join(_WORD_BOUNDARY.sub(" ", identifier.replace("_", " ")).split()).replace("Mc ", "Mc")


def is_opaque(iri: str) -> bool:
    """Whether an identifier says nothing to a reader: `Q42`, `PATO_0000001`, `b110`, a UUID or a bare host."""
    name = local_name(iri)
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME or re.fullmatch(r"\w+://[^/#]*/?#?", iri):
        return True
    return bool(_SERIAL_NUMBER.fullmatch(name) or _CODE.fullmatch(name) or "=" in name or "@" in name)


def _says_nothing(iri: str) -> bool:
    return is_opaque(iri) or bool(_NUMBERED.fullmatch(local_name(iri)))


def _is_readable(label: str) -> bool:
    if len(label) > LONGEST_NAME or "://" in label:
        return False
    return not (label[-1].isdigit() and label[0].isalpha() and _SERIAL_NUMBER.fullmatch(label))


def _plain(iri: str) -> str:
    return split_words(local_name(iri)).lower()
