"""The templates that the built-in rules propose for a source, ranked, and ticked where the rules are sure."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from config.errors import InputError

from ..filling.query import Query
from ..filling.sampling import Sampler
from ..material import Material
from ..phrasing.phrasebook import Phrasebook
from ..request import Request
from ..template import MATCH, Plan, Slot, Template, slots_in
from . import forms, rules
from .links import Links
from .sentences import CannotSayError, Sentences

MOST_PROPOSED = 40
MOST_TICKED = 30
MOST_FOR_A_SHEET, MOST_PLAIN_FOR_A_SHEET = 12, 8
MOST_TRIES = 100
A_FEW = 6
# A template is ticked only if it weighs this share of the weightiest.
LIGHTEST = 0.14
# Where the sure templates have fewer stems than this between them, the next best are ticked too.
ENOUGH_STEMS = 30
FORWARDS = 1.4  # how much a further column counts for, against asking one backwards too
# The share of the weight that templates which join facts should have, and how far each of them allows a lift.
JOINING, LIFT_FOR_EACH = 0.38, 0.6


class Proposal(NamedTuple):
    template: Template
    doubt: str  # why the rules are not sure of it


class Proposer:
    def __init__(self, material: Material) -> None:
        self.material = material
        self.phrasebook = Phrasebook(material)
        self.query = cache(lambda plan: Query(material, plan))
        self.worded = cache(self._worded)
        self.barren: list[Template] = []  # proposed, but with no question to give
        self._stems = cache(self._count_stems)

    @cached_property
    def links(self) -> Links:
        return Links(self.phrasebook)

    @cached_property
    def proposals(self) -> list[Proposal]:
        """Those that give any question: the ticked first, and then by weight."""
        found = list(islice(self._ranked(), MOST_PROPOSED))
        lightest = LIGHTEST * max((template.weight for template, doubt in found if not doubt), default=0)
        ticked = self._best([one for one in found if not one.doubt and one.template.weight >= lightest])
        for proposal in sorted(found, key=lambda one: bool(one.doubt)):
            is_short = sum(self._stems(one.template) for one in ticked) < ENOUGH_STEMS or not ticked
            if proposal not in ticked and (is_short or (all(one.doubt for one in ticked[:1]) and len(ticked) < A_FEW)):
                ticked.append(proposal)
        light = "Others are more central to the source."
        others = (
            Proposal(replace(one.template, is_on=False), one.doubt or light) for one in found if one not in ticked
        )
        return [*self._balanced(ticked), *others]

    def _best(self, sure: list[Proposal]) -> list[Proposal]:
        """A table's first few columns are what it is about, and an author can look over a dozen templates.

        An ontology's facts were seldom chosen to be taught, so forms that rest on every option's facts start unticked.
        """
        if not (sheets := len(self.material.properties.sheets)):
            return [one for one in sure if not _sets_facts_side_by_side(one.template)][:MOST_TICKED]
        plain = [one for one in sure if not self.query(one.template.plan).joins_facts]
        plain.sort(key=lambda one: -one.template.weight * (FORWARDS if one.template.answer.path else 1))
        left_out = plain[sheets * MOST_PLAIN_FOR_A_SHEET :]
        return [one for one in sure if one not in left_out][: min(sheets * MOST_FOR_A_SHEET, MOST_TICKED)]

    def _balanced(self, ticked: list[Proposal]) -> list[Proposal]:
        """A test should ask for more than recall, so a table's templates that join facts are made to weigh enough."""
        if not self.material.properties.sheets:
            return ticked
        joining = [one for one in ticked if self.query(one.template.plan).joins_facts]
        theirs, total = (sum(one.template.weight for one in some) for some in (joining, ticked))
        lift = max(min((total - theirs) * JOINING / (1 - JOINING) / (theirs or 1), LIFT_FOR_EACH * len(joining)), 1)
        lifted = {one: replace(one.template, weight=_rounded(one.template.weight * lift)) for one in joining}
        return [one._replace(template=lifted.get(one, one.template)) for one in ticked]

    def _ranked(self) -> Iterator[Proposal]:
        ideas = {idea.plan.id: idea for idea in rules.ideas(self.material, self.links.all)}
        for idea in sorted(ideas.values(), key=lambda idea: -idea.weight)[: 2 * MOST_PROPOSED]:
            with suppress(InputError):
                template, doubt = self.worded(idea.plan)
                if self._stems(template):
                    yield Proposal(replace(template, weight=_rounded(idea.weight)), doubt or idea.doubt)
                else:
                    self.barren.append(template)

    def _worded(self, plan: Plan) -> Proposal:
        """Any plan in the rules' words."""
        query = self.query(plan)
        sentences = Sentences(query, self.phrasebook)
        try:
            stem = forms.stem_of(sentences)
        except CannotSayError as error:
            raise InputError("There is no sentence to suggest for this. Write your own.") from error
        doubt = next(iter(sentences.doubts), "")
        template = Template.of(plan, stem, forms.fact_of(sentences))
        if query.key is query.member:
            return Proposal(template, doubt)
        filters = (name for name in slots_in(sentences.slot(query.key))[0].filters if name in ("year", "sentence"))
        cls = sentences.end(query.key).cls
        among = plan.among if cls is None else self.material.properties.short_name(cls)
        return Proposal(replace(template, answer=Slot(plan.answer.path, tuple(filters)), among=among), doubt)

    def _count_stems(self, template: Template) -> float:
        """Roughly how many questions it has, from a few draws."""
        sampler = Sampler(self.query(template.plan), Random(0), True, {})
        for tries in range(1, min(2 * sampler.breadth, MOST_TRIES) + 1):
            if any(sampler.try_once(Request.options)):
                told = [len(sampler.allowed[node]) for node in sampler.query.key.below() if node.is_told]
                return max(told or [1 if template.form == MATCH else sampler.breadth]) / (1 + tries)
        return 0


def _sets_facts_side_by_side(template: Template) -> bool:
    """A comparison, the odd one out, or "the same … as"."""
    path = template.answer.path
    return template.form != MATCH or (len(path) == 2 and path[1] == f"^{path[0]}")


def _rounded(weight: float) -> float:
    return max(round(weight, 2), 0.01)
