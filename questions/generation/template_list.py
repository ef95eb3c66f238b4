"""A source's templates: the proposed ones, with the author's word laid over them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from config.errors import InputError

from .filling.draft import Draft, Source
from .filling.query import Query
from .filling.slots import Mentions
from .filling.writer import Writer
from .material import Material
from .proposals import composing
from .proposals.proposer import Proposer
from .request import Pattern
from .template import Template, slots_in

PROPOSED, EDITED, OWN = "proposed", "edited", "own"


class Listed(NamedTuple):
    template: Template
    origin: str
    doubt: str = ""  # why the rules are not sure of it


class TemplateList:
    def __init__(self, material: Material) -> None:
        self.material = material
        self.proposer = Proposer(material)
        self.composed = cache(self._composed)
        self._mentions = Mentions(material)
        self._writer = cache(self._make_writer)

    @cached_property
    def listed(self) -> list[Listed]:
        selection = self.material.selection
        own = {template.id: template for template in selection.templates}
        found = []
        for template, doubt in [] if selection.replaces else self.proposer.proposals:
            edited = own.pop(template.id, None)
            found.append(Listed(edited, EDITED) if edited else Listed(template, PROPOSED, doubt))
        found = [Listed(template, OWN) for template in own.values()] + found
        ticks = selection.ticks
        return [
            one._replace(template=replace(t, is_on=ticks.get(t.id, t.is_on))) for one in found for t in [one.template]
        ]

    def writer(self, template: Template) -> Writer:
        """An InputError says why a template does not fit this source."""
        return self._writer(replace(template, is_on=True, weight=1))

    def problem(self, template: Template) -> str:
        try:
            self.writer(template)
        except InputError as error:
            return str(error)
        return ""

    def writer_for(self, source: Source, draft: Draft) -> Writer:
        """A stored question's template as it now reads, if that still asks the same; otherwise as it was."""
        if "template" not in source:
            return self.writer(self.proposer.worded(composing.plan_of(self.material, draft)).template)
        stored = Template.from_json(source["template"])
        if (current := self.by_id.get(stored.id)) and current.plan.id == stored.plan.id:
            return self.writer(current)
        if stored.is_strict and not self.material.selection.replaces:  # composed on demand, or no longer listed
            with suppress(InputError):
                return self.writer(self.proposer.worded(stored.plan).template)
        return self.writer(stored)

    @cached_property
    def by_id(self) -> dict[str, Template]:
        return {one.template.id: one.template for one in self.listed}

    def _composed(self, size: int, pattern: Pattern | None, draws: int) -> list[Template]:
        return list(self._worded(size, pattern, draws))

    def _worded(self, size: int, pattern: Pattern | None, draws: int) -> Iterator[Template]:
        for plan in composing.plans_for(self.proposer.links, size, pattern, draws):
            with suppress(InputError):
                template, doubt = self.proposer.worded(plan)
                yield from [] if doubt or self.problem(template) else [self.by_id.get(template.id, template)]

    def _make_writer(self, template: Template) -> Writer:
        shown = [slot.path for slot in slots_in(template.fact) if slot.path != ("answer",)]
        return Writer(template, Query(self.material, template.plan, shown), self._mentions)
