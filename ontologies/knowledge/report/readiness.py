"""What will limit an ontology's questions, and what to do about each thing."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pyroaring import BitMap

from config.phrases import counted

from ..display import Display
from ..index import Index
from ..layout import unnamed_rows
from ..names import languages
from ..terms import local_name
from ..triples import union
from ..vocabulary import BUILT_IN, OWL, RDFS
from .findings import Finding, finding, mentions, quotations

OPTIONS = 3
LINKED_SHARE = 0.2  # of the entities; below it, most questions get the same scores


def limits_on_questions(display: Display) -> Iterator[Finding]:
    index = display.index
    has_individuals = len(index.individuals) >= OPTIONS and 5 * len(index.individuals) > len(index.classes)
    entities = (index.individuals if has_individuals else index.classes) - index.deprecated
    yield from _material(index, entities, has_individuals)
    yield from _contradictions(display)
    yield from _missing_imports(index)
    yield from _missing_labels(display)
    yield from _shared_names(display, entities)
    if has_individuals:
        yield from _small_classes(display)
        yield from _few_links(index)
    yield from _reasoning(display)


def _material(index: Index, entities: BitMap, has_individuals: bool) -> Iterator[Finding]:
    facts = [index.relation(prop) for prop in index.object_properties | index.data_properties]
    if has_individuals:
        has_contrast = len({index.members(cls).serialize() for cls in index.classes if index.members(cls)}) > 1
    else:
        has_contrast = bool(index.pairs(RDFS.subClassOf))
    if len(entities) < OPTIONS or not (any(facts) or has_contrast):
        yield finding(
            "nothing_to_ask",
            "blocker",
            "There is too little here to ask about.",
            f"A question needs at least {OPTIONS} things of one kind, and facts that tell them apart. "
            "If the facts are in another file, upload both files together.",
        )
    elif not has_individuals:
        yield finding(
            "classes_only",
            "note",
            "There are few or no individuals, so the questions will be about the classes.",
            "If the individuals are in another file, upload both files together.",
        )


def _contradictions(display: Display) -> Iterator[Finding]:
    if contradictions := display.index.inferred.contradictions:
        involved = counted(len(display.index.contradictory), "thing is", "things are")
        yield finding(
            "contradictions",
            "warning",
            f"The ontology contradicts itself: {involved} involved, and kept out of questions.",
            "Correct the facts, or the disjointness, domain, range or limit that they break, and upload a new version.",
            map(display.contradiction, contradictions),
        )


def missing_imports(index: Index) -> list[str]:
    """An import is met by an uploaded ontology with that IRI or, as when Protégé saves a set of files, that name."""

    def stem(address: str) -> str:
        return re.sub(r"(\.[a-z][a-z0-9]{1,5})+$", "", local_name(address.rstrip("#")).lower())

    imports = index.pairs(OWL.imports)
    described = union(BitMap(pairs.subjects) for pairs in index.told.relations.values()) if imports else BitMap()
    present = (index.headers & described) | BitMap(index.pairs(OWL.versionIRI).objects)
    addresses = {str(index.terms[number]).rstrip("#/") for number in present}
    names = {stem(file.name) for file in index.stated.files} if len(index.stated.files) > 1 else set()
    wanted = dict.fromkeys(term for number in imports.objects if isinstance(term := index.terms[number], str))
    return [
        iri
        for iri in wanted
        if iri.rstrip("#/") not in addresses and stem(iri) not in names and not f"{iri}#".startswith(BUILT_IN)
    ]


def _missing_imports(index: Index) -> Iterator[Finding]:
    if missing := missing_imports(index):
        found = finding(
            "missing_imports",
            "warning",
            f"{counted(len(missing), 'imported ontology was', 'imported ontologies were')} not among the files.",
            "Ontoquiz never fetches an import. If one holds classes, labels or facts that you want in questions, "
            "download it and upload all the files together.",
        )
        found["examples"] = list(quotations(missing))
        yield found


def _missing_labels(display: Display) -> Iterator[Finding]:
    index, names = display.index, display.names
    terms = union([index.individuals, index.classes, index.object_properties, index.data_properties])
    unlabelled = [term for term in terms - index.deprecated - unnamed_rows(index) if not names.is_labelled(term)]
    nameless = [term for term in unlabelled if names.of(term) is None]
    if nameless:
        yield finding(
            "nameless",
            "warning",
            f"{counted(len(nameless), 'thing has', 'things have')} only a code for a name, so cannot be used.",
            "Give each a label (rdfs:label), or a name on the Wording page.",
            mentions(display, nameless),
        )
    if readable := BitMap(unlabelled) - BitMap(nameless):
        others = [tag for tag in languages(index) if tag.partition("-")[0] != names.language.partition("-")[0]]
        yield finding(
            "unlabelled",
            "note",
            f"{counted(len(readable), 'thing has', 'things have')} no label"
            f"{f' in “{names.language}”' if others else ''}, so the identifier, split into words, is used.",
            "Where that reads badly, add a label or set a name on the Wording page."
            + (f" There are also labels in: {', '.join(others[:10])}." if others else ""),
            mentions(display, readable),
        )


def namesakes(display: Display, entities: BitMap) -> list[list[int]]:
    bearers = defaultdict(list)
    for entity in entities:
        if name := display.names.of(entity):
            bearers[name.casefold()].append(entity)
    return sorted((group for group in bearers.values() if len(group) > 1), key=len, reverse=True)


def _shared_names(display: Display, entities: BitMap) -> Iterator[Finding]:
    if shared := namesakes(display, entities):
        yield finding(
            "shared_names",
            "warning",
            f"{sum(map(len, shared)):,} things share a name. Those that cannot be told apart are not used.",
            "Give each a fuller label, such as “Portland, Maine”. If two are the same thing, join them with owl:sameAs "
            "or, in a table, make them one row.",
            mentions(display, (group[0] for group in shared)),
        )


def _small_classes(display: Display) -> Iterator[Finding]:
    index = display.index
    sizes = {cls: len(index.members(cls)) for cls in index.classes - index.deprecated}
    if small := sorted((cls for cls, size in sizes.items() if size < OPTIONS), key=lambda cls: -sizes[cls]):
        yield finding(
            "small_classes",
            "warning" if len(small) == len(sizes) else "note",
            f"{counted(len(small), 'class has', 'classes have')} fewer than {OPTIONS} members, "
            "too few to give a key and its distractors.",
            "Add members, or put such a class under a wider one, from which distractors can then come.",
            mentions(display, small),
        )


def linked_to(index: Index) -> BitMap:
    return union(BitMap(index.relation(prop).objects) for prop in index.object_properties) & index.individuals


def has_few_links(index: Index) -> bool:
    return len(linked_to(index)) < max(LINKED_SHARE * len(index.individuals), OPTIONS)


def _few_links(index: Index) -> Iterator[Finding]:
    if has_few_links(index):
        linked = linked_to(index)
        yield finding(
            "few_links",
            "warning",
            f"Other things link to only {len(linked):,} of the {len(index.individuals):,} individuals. Difficulty is "
            "predicted from such links, so the scores will barely tell questions apart.",
            "State relations as links between things, not as text, and declare their inverses. In a table, "
            "mark such columns as names of other rows or as things that rows share.",
        )


def _reasoning(display: Display) -> Iterator[Finding]:
    index = display.index
    for note in index.inferred.notes:
        yield finding("reasoner", "warning", note, "The questions are still right, but there may be fewer of them.")
    if undecided := index.undecided & index.named:
        yield finding(
            "undecided",
            "note",
            f"{counted(len(undecided), 'class or property depends', 'classes and properties depend')} on a union, "
            "a complement, a count, “only” or a rule. No option is called wrong for lacking one of them.",
            "Full reasoning by HermiT may find more of their members." if index.inferred.reasoner == "rules" else "",
            mentions(display, undecided),
        )
