"""How a property reads, for the page where an author rephrases it."""

from contextlib import suppress
from random import Random

from config.errors import InputError

from ..filling.draft import Draft
from ..filling.sampling import Sampler
from ..filling.slots import UnwordableError
from ..phrasing.phrases import Setting
from ..proposals.links import Link
from ..proposals.rules import ITSELF, slot
from ..source.literals import Sort
from ..template import Plan
from ..template_list import TemplateList

KEYS_TRIED = 20


def phrasing(templates: TemplateList, predicate: int | None) -> dict[str, dict[str, str]]:
    """For each direction: the phrase, the one that the rules would give, and a stem that has it."""
    link = next((link for link in templates.proposer.links.every if link.facet.predicate == predicate), None)
    if not link or link.sort in (Sort.NOTE, Sort.PROSE):
        return {}
    if link.sort is Sort.BOOLEAN:
        return {"out": _direction(templates, link, Plan(link.about, ITSELF, tells=((slot(link).path, ("true",)),)))}
    forwards, backwards = Plan(link.about, ITSELF, (slot(link),)), Plan(link.about, slot(link), (ITSELF,))
    return {"out": _direction(templates, link, forwards), "in": _direction(templates, link, backwards)}


def _direction(templates: TemplateList, link: Link, plan: Plan) -> dict[str, str]:
    phrasebook, found = templates.proposer.phrasebook, dict.fromkeys(("phrase", "default", "example"), "")
    with suppress(InputError, UnwordableError):
        query = templates.proposer.query(plan)
        facet = query.key.asked[0][0]
        own, other = (link.values, link.owners) if plan.answer.path else (link.owners, link.values)
        phrase = phrasebook.default(facet, own, other, Setting(False, facet.has_one_target, facet.has_one_holder))
        default = (phrase.fronted or phrase.predicate) if phrase else ""
        found |= {"phrase": phrasebook.authored(facet) or default, "default": default}
        writer = templates.writer(templates.proposer.worded(plan).template)
        sampler = Sampler(writer.query, Random(0), False, {})
        for key in sampler.keys[:KEYS_TRIED]:
            if (asked := sampler.conditions(key)) and (not found["example"] or not sampler.fault(asked, key)):
                found["example"] = writer.stem(writer.bind(Draft(sampler.facts, None, asked, (key,), 0)))
                if not sampler.fault(asked, key):
                    break
    return found
