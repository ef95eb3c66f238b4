"""Values that no teacher would ask or offer: vague ones, and slips among a few common categories."""

from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import Facet

from ..distractors.candidates import Candidates
from ..source.literals import Sort
from ..source.views import Links
from ..words.lists import word_list

# A property sorts things into categories if its values have this many users on average.
CATEGORY_SIZE = 8
# A category is a stray if it has one user, or a few that make up under this share of the average.
STRAY, MOST_IN_A_STRAY = 0.05, 5


class Strays:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self._strays = cache(self._find_strays)

    def is_poor(self, facet: Facet, end: int) -> bool:
        return end in self._strays(facet) or self.candidates.text(end).lower() in word_list("vague-values")

    def _find_strays(self, facet: Facet) -> BitMap:
        """The rare categories are mostly slips, unless a class vouches for them."""
        if not are_categories(facet, self.candidates):
            return NOTHING
        values = values_of(facet)
        most = max(1, min(STRAY * _average_use(values), MOST_IN_A_STRAY))
        rare = BitMap([value for value, users in values.items() if len(users) <= most])
        return rare - self.candidates.owners.facts.typing.users


def are_categories(facet: Facet, candidates: Candidates) -> bool:
    """Whether a property sorts many things under a few names."""
    if candidates.facts.about == "classes" or candidates.properties.sort(facet.predicate) not in (None, Sort.TEXT):
        return False
    return _average_use(values_of(facet)) >= CATEGORY_SIZE


def _average_use(values: Links) -> float:
    return sum(map(len, values.values())) / len(values)


def values_of(facet: Facet) -> Links:
    """The property's values, each with its users."""
    return facet.targets if facet.kind == "in" else facet.holders
