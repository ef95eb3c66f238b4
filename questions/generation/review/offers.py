"""What an author is shown on “What to ask”: each template's yield, what is left out and why, and what can be picked."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from config.errors import InputError

from ..batches.batch import Batcher, Question
from ..batches.reference import Ranked
from ..batches.shortfall import reasons
from ..batches.strands import Strand
from ..batches.topics import Topics
from ..filling.sampling import Sampler
from ..phrasing.ends import Form
from ..proposals.links import Link
from ..request import Request
from ..source import literals
from ..template import Slot, Template
from ..template_list import Listed, TemplateList
from ..words.spelling import capitalised

MOST_COUNTED = 50
EXAMPLES = 2
UNRANKED = Ranked({}, 0.5, "medium", False, {})


class Yield(NamedTuple):
    count: int  # type: ignore[assignment]  # up to MOST_COUNTED
    examples: list[Question]  # with no scores
    problem: str = ""  # why it gives none

    @property
    def has_more(self) -> bool:
        return self.count >= MOST_COUNTED


class Fact(NamedTuple):
    """A column or a property."""

    name: str  # its short name
    label: str
    reason: str  # why it is not asked; "" if it is
    is_a_list: bool = False  # whether it matters if it is complete
    is_partial: bool = False


class Choice(NamedTuple):
    """Something that a template about some members can tell, ask for or compare by."""

    path: str
    label: str
    example: str
    is_ordered: bool = False
    is_a_category: bool = False


def yield_of(templates: TemplateList, topics: Topics, template: Template, options: int = Request.options) -> Yield:
    try:
        writer = templates.writer(template)
    except InputError as error:
        return Yield(0, [], str(error))
    batcher = Batcher(Request(options=options), (), lambda *_: UNRANKED, topics)
    strand = Strand(writer, Sampler(writer.query, Random(0), template.is_strict, {}), 1)
    found = list(islice(batcher.questions([strand]), MOST_COUNTED))
    why = f"Its stems {reasons(batcher.setbacks)}." if batcher.setbacks else "Nothing has all that it asks for."
    return Yield(len(found), found[:EXAMPLES], "" if found else why)


def facts(templates: TemplateList, yield_of: Callable[[Template], Yield]) -> Iterator[Fact]:
    """Every column or property."""
    material, links = templates.material, templates.proposer.links
    reasons: dict[int, str] = dict(links.passed_over)
    ticked_last = sorted(templates.listed, key=lambda one: (one.template.is_on, yield_of(one.template).count))
    for template, _, doubt in [*(Listed(barren, "") for barren in templates.proposer.barren), *ticked_last]:
        reason = yield_of(template).problem if template.is_on else f"No template for it is ticked. {doubt}".strip()
        for node in () if templates.problem(template) else templates.writer(template).query.key.below():
            reported = node.limit & material.index.properties if node.limit else ()
            reasons |= dict.fromkeys([*reported, *([node.arrival.predicate] if node.arrival else [])], reason)
    by_property = {link.facet.predicate: link for link in links.all}
    for predicate in links.properties_in_order:
        link = by_property.get(predicate)
        reason = reasons.get(predicate, "No template was proposed for it, as others are more central. You can add one.")
        is_a_list = material.properties.sort(predicate) in (None, literals.Sort.TEXT)
        is_partial = not link.is_whole if link else predicate in links.anecdotal
        label = capitalised(material.label(predicate))
        yield Fact(
            material.properties.short_name(predicate), label, reason, is_a_list and bool(link or is_partial), is_partial
        )


def choices(templates: TemplateList) -> dict[tuple[str, str], list[Choice]]:
    """For each class, as its short name and its label: the member itself, its facts, and their facts."""
    links = templates.proposer.links.every
    found: dict[tuple[str, str], list[Choice]] = {}
    for link in links:
        label = capitalised(link.owners.noun or templates.material.captions.given(link.owners.cls or 0) or "thing")
        itself = (
            [Choice(".", f"{label} (its name)", link.owners.names[0])] if link.owners.form is not Form.NAMELESS else []
        )
        listed = found.setdefault(next((key for key in found if key[0] == link.about), (link.about, label)), itself)
        if link.values.form is not Form.NAMELESS:
            listed.append(_choice(templates, link))
        reached = link.facet.targets_of(link.members)
        further = (other for other in links if 2 * reached.intersection_cardinality(other.members) > len(reached))
        listed += [_choice(templates, link, other) for other in further if other.values.form is not Form.NAMELESS]
    return found


def _choice(templates: TemplateList, *links: Link) -> Choice:
    last, label = links[-1], " › ".join(capitalised(templates.material.label(link.facet.predicate)) for link in links)
    path = str(Slot(tuple(link.step for link in links)))
    return Choice(path, label, last.values.names[0][:80], last.sort in literals.ORDERED, last.is_a_category)
