"""What no teacher would ask or offer: bookkeeping, opinions, stray values, and unrelated facts bolted together."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union
from ontologies.knowledge.vocabulary import FOAF, SKOS
from questions.difficulty.facts import Condition, Facet

from ..catalogue import Catalogue
from ..source.literals import Sort
from ..source.views import Links

# A property sorts things into categories if its values have this many users on average.
CATEGORY_SIZE = 8
# A category is a stray if it has one user, or a few that make up under this share of the average.
STRAY, MOST_IN_A_STRAY = 0.05, 5
# A condition is worth narrowing by another if it has this many answers.
MANY_ANSWERS = 3

# About the record rather than the thing; or, like a gender, plain from a name.
_IDLE = re.compile(
    r"(has |is |was )?((\w+ )?(gender|sex)|(term |record |editorial |curation |review |publication )?status"
    r"|(data |definition )?(source|provenance)|licen[cs]e|rights( holder)?|(term )?editor ?note|curat\w+( \w+)?"
    r"|(last )?(modified|updated|edited|added|entered|imported|retrieved|accessed) (on|at|from)"
    r"|date created|(last )?(modified|updated|added|entered) by|see also|defined by|in scheme|in dataset|conforms to"
    r"|(home|web) ?(page|site)|(primary )?topic of|image|depiction|thumbnail|logo|(sort|display) order|in subset)"
)
_VAGUE = re.compile(
    r"(international|worldwide|global|general|generic|various|varied|varies|variable|mixed|multiple|multi|assorted"
    r"|diverse|eclectic|standard|normal|regular|default|special|any|all|many|several|both|everywhere|others|fiction)"
)
_BY_THE_COMPASS = re.compile(r"((north|south)(east|west)?ern|eastern|western|central|greater|upper|lower) ", re.I)
# These tie a thesaurus's terms to each other and to other sources, under whatever labels.
_CATALOGUING = (SKOS.base, "http://www.w3.org/2008/05/skos-xl#", *FOAF.each("focus primaryTopic isPrimaryTopicOf"))
_RATED = re.compile(r"\b(rat(ing|ed)|review)")
_OPINION = re.compile(
    r"(very )?(good|bad|poor|fair|great|excellent|average|terrible|ok(ay)?|\w+ stars?)", re.IGNORECASE
)


class Trivia:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.is_idle = cache(self._is_idle)
        self._strays = cache(self._find_strays)
        self._is_vague = cache(self._find_vagueness)

    def is_poor(self, facet: Facet, end: int) -> bool:
        """Whether something at either end of a property is a stray value, or too vague to be right or wrong."""
        return end in self._strays(facet) or self._is_vague(end)

    def _is_idle(self, facet: Facet) -> bool:
        name = (self.catalogue.captions.names.of(facet.predicate) or "").lower()
        if self.catalogue.phrasebook.authored(facet):
            return False
        if facet.predicate in self.catalogue.captions.peers.filing.properties:
            return True
        if any(other.targets == facet.targets for other in self._cataloguing):
            return True
        if _RATED.search(name):
            return any(_OPINION.fullmatch(self.catalogue.text(value)) for value in BitMap(values_of(facet))[:5])
        return _IDLE.fullmatch(name) is not None

    @cached_property
    def _cataloguing(self) -> list[Facet]:
        index = self.catalogue.index
        predicates = (p for p in index.properties if str(index.terms[p]).startswith(_CATALOGUING))
        below = union(map(index.subproperties, predicates))
        return [facet for facet in self.catalogue.facts.links if facet.predicate in below]

    def _find_strays(self, facet: Facet) -> BitMap:
        """Among a few common categories, the rare ones are mostly slips, unless a class vouches for them."""
        catalogue, values = self.catalogue, values_of(facet)
        if not are_categories(facet, catalogue):
            return NOTHING
        most = max(1, min(STRAY * _average_use(values), MOST_IN_A_STRAY))
        rare = BitMap([value for value, users in values.items() if len(users) <= most])
        return rare - catalogue.owners.facts.typing.users

    def _find_vagueness(self, entity: int) -> bool:
        text, facts = self.catalogue.text, self.catalogue.owners.facts
        if not _BY_THE_COMPASS.match(text(entity)):
            return _VAGUE.fullmatch(text(entity).lower()) is not None
        # "Northern California" may hold "the Bay Area", while "Northern Europe" is one of a set.
        nouns = {cls: self.catalogue.captions.noun(cls) or "" for cls in facts.types(entity)}
        regions = [facts.members(cls) for cls, noun in nouns.items() if noun.endswith(("region", "area"))]
        return any(3 * sum(bool(_BY_THE_COMPASS.match(text(e))) for e in peers) < len(peers) for peers in regions)


def is_bolted(asked: Sequence[Condition], catalogue: Catalogue) -> bool:
    """A stem is natural if it lists things of one kind, or has one condition to pick among another's many answers."""
    if catalogue.facts.about == "classes" and sum(facet.kind == "in" for facet, _ in asked) > 1:
        return True  # what two recipes happen to share
    facet, *others = {condition.facet for condition in asked}
    if others:
        are_booleans = {
            catalogue.phrasebook.sort(c.facet.predicate) is Sort.BOOLEAN for c in asked if c.facet.kind != "type"
        }
        return len(are_booleans) > 1 or max(len(condition.space) for condition in asked) < MANY_ANSWERS
    # Where a few options hold a great many things each, any two of those meet in one by chance.
    if facet.kind == "value" or len(facet.holders) > CATEGORY_SIZE * len(facet.targets):
        return True
    kinds = [set(catalogue.kinds.nameable(condition.target)) for condition in asked]
    return any(kinds) and not set.intersection(*kinds)


def are_categories(facet: Facet, catalogue: Catalogue) -> bool:
    """Whether a property sorts many things under a few names."""
    if catalogue.facts.about == "classes" or catalogue.phrasebook.sort(facet.predicate) not in (None, Sort.TEXT):
        return False
    return _average_use(values_of(facet)) >= CATEGORY_SIZE


def _average_use(values: Links) -> float:
    return sum(map(len, values.values())) / len(values)


def values_of(facet: Facet) -> Links:
    """The property's values, each with its users."""
    return facet.targets if facet.kind == "in" else facet.holders
