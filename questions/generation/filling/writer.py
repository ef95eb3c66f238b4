"""A draft in one template's words: its stem, its options and its explanation."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import AnyCondition, Facet, Via

from ..flaws import is_negative
from ..source.literals import Sort
from ..template import EXCEPT, Slot, Template, as_text
from ..wording import SLOT
from ..words import spelling
from .draft import Draft
from .query import Bound, Node, Query
from .slots import BLANK, LONGEST_OPTION, Mentions, Sentence, UnwordableError, without_its_term

MOST_LISTED = 3

_HAS = re.compile("^[Hh]as ")
_FULL_STOP = re.compile(r"(?<!\b[JS]r)(?<!\.[A-Z])(?<!\bInc|\betc)\.$")
_BETWEEN_SENTENCES = re.compile(r"(?<=[^A-Z][.!?]) (?=[A-Z{¿“])")


class Text(NamedTuple):
    stem: str
    options: list[str]
    explanation: str


class Writer:
    def __init__(self, template: Template, query: Query, mentions: Mentions) -> None:
        self.template = template
        self.query = query
        self.material = material = query.material
        self.wording = material.wording
        self.candidates = material.candidates(query.key.facts)
        self.option = cache(self._option)
        self.stored = template.as_json()
        self.is_negative = template.form == EXCEPT or is_negative(template.stem)
        self._mentions = mentions
        self._stem = Sentence(template.stem, query, mentions)
        self._facts = [Sentence(text, query, mentions) for text in _BETWEEN_SENTENCES.split(template.fact) if text]
        self._plain = cache(self._find_plain)
        self._about = cache(self._find_about)
        self._prose = [node for node in self._stem.nodes if self._is_prose(node) and node.source is query.key]

    def text(self, draft: Draft) -> Text:
        bound = self.bind(draft)
        return Text(self.stem(bound), self.options(draft), self.explanation(draft, bound))

    def bind(self, draft: Draft) -> Bound:
        """What stands at each node, for an option that satisfies the stem."""
        return self._bind(self.query.key, draft.as_scored[0], draft.asked, {})

    def stem(self, bound: Bound) -> str:
        term = self.candidates.text(bound[self.query.key])
        blanked = {node: self._blanked(self._stem.mention(node, bound[node]), term) for node in self._prose}
        return self._stem.filled(bound, blanked)

    def _blanked(self, text: str, term: str) -> str:
        text = f"“{without_its_term(text[1:-1], term)}”" if text[0] == "“" else without_its_term(text, term)
        if text.count(BLANK) > 1:
            raise UnwordableError
        return text

    def options(self, draft: Draft) -> list[str]:
        return list(map(self.option, draft.options))

    def _option(self, option: int) -> str:
        key = self.query.key
        filters = tuple(name for name in self.template.answer.filters if name in ("year", "ordinal", "sentence"))
        text = self._mentions.of(option, key.predicate, ("option", *filters), True)
        if self._is_prose(key):
            for term in key.facts.links[0].targets[option][:MOST_LISTED]:
                text = without_its_term(text, self.candidates.owners.text(term))
            if len(text) > LONGEST_OPTION or BLANK in text:
                raise UnwordableError
        text = _FULL_STOP.sub("", text) if text.count(" ") > 1 else text
        return (
            text
            if self.material.captions.is_symbol(option) or (len(text) == 1 and text != "a")
            else spelling.capitalised(text)
        )

    def explanation(self, draft: Draft, bound: Bound) -> str:
        if draft.by:
            return " ".join(self.statement(None, option) for option in (draft.key, *draft.distractors))
        if draft.form == EXCEPT:
            fitting = [self.statement(None, other, draft.asked) for other in draft.distractors]
            return " ".join([self.refutation(draft, draft.key, bound), *fitting])
        if self._is_a_category(draft) and (said := self._rather_than(draft.distractors, bound)):
            return said
        reasons = (self.refutation(draft, other, bound) for other in draft.distractors)
        return " ".join(dict.fromkeys([self._said(None, bound), *reasons]))

    def _rather_than(self, others: Sequence[int], bound: Bound) -> str:
        """ "Rioja is red, not white or pink."; "" unless the template's fact ends in its key."""
        key = self.query.key
        with suppress(UnwordableError):
            if self._facts and self._facts[-1].last is key:
                *told, last = (sentence.filled(bound) for sentence in self._facts)
                names = self.wording.listed([self._facts[-1].mention(key, other) for other in others], "or")
                return " ".join([*told, self.wording.fill("not", fact=last.removesuffix("."), asked=names) + "."])
        return ""

    def statement(self, branch: Node | None, option: int, conditions: Sequence[AnyCondition] = ()) -> str:
        """What is true of an option along one branch, or along all: that it meets these conditions, if any."""
        return self._said(branch, self._bind(self.query.key, option, conditions, {}))

    def refutation(self, draft: Draft, option: int, asked: Bound, only: AnyCondition | None = None) -> str:
        """What is known of an option that shows it to fail the stem, whose slots hold `asked`."""
        if draft.form != EXCEPT and self._is_a_category(draft) and (said := self._rather_than([option], asked)):
            return said
        failed = only or next((c for c in draft.asked if option not in c.space and self._fails(c, option, draft)), None)
        with suppress(UnwordableError):
            if failed:
                return self._contrast(self.branch(draft, failed), failed, option, asked)
        return self.wording.word("ruled_out").replace(SLOT, self.option(option)) + "."

    def branch(self, draft: Draft, condition: AnyCondition) -> Node:
        return _matched(self.query.key, draft.asked)[draft.asked.index(condition)]

    def _fails(self, condition: AnyCondition, option: int, draft: Draft) -> bool:
        return len(draft.asked) == 1 or bool(self.candidates.ground(condition, option))

    def _contrast(self, branch: Node, failed: AnyCondition, option: int, asked: Bound) -> str:
        key, own = self.query.key, self._shown(failed.facet, branch, option)
        if not own:
            fact = self._said(branch, asked).removesuffix(".")
            return self.wording.fill("only", option=self.option(option), fact=fact) + "."
        if branch.is_told and branch not in self._stem.nodes:  # as for a yes-or-no property
            fact = self._said(branch, asked | {key: option}).removesuffix(".")
            return self.wording.fill("false", fact=fact) + "."
        bound = self._bind(key, option, (), {})
        if failed.facet.kind == "type" and not isinstance(failed, Via):
            own = [rival] if (rival := self.candidates.evidence.rivals.rival(failed.target, option)) else own
            bound[branch] = own[0]
        last = self._about(branch, True)[-1:]
        if not (branch.is_told and last and last[0].last is branch) or self._is_prose(branch):
            return self._said(branch, bound, of_the_key=True)
        names = [last[0].mention(branch, thing) for thing in own]
        if (more := len(failed.facet.targets[option]) - MOST_LISTED) > 1 and len(names) > MOST_LISTED:
            names[MOST_LISTED:] = [self.wording.word("others").replace(SLOT, str(more))]
        fact = last[0].filled(bound, {branch: self.wording.listed(names)}).removesuffix(".")
        word = "but_not" if len(names) > 1 else "not"
        return self.wording.fill(word, fact=fact, asked=last[0].mention(branch, asked[branch])) + "."

    def _said(self, branch: Node | None, bound: Bound, of_the_key: bool = False) -> str:
        with suppress(UnwordableError):
            if sentences := self._about(branch, of_the_key):
                return " ".join([sentence.filled(bound) for sentence in sentences])
        shown = []
        for sentence in self._plain(branch):
            with suppress(UnwordableError):
                shown.append(sentence.filled(bound))
        return " ".join(shown)

    def _find_about(self, branch: Node | None, of_the_key: bool) -> list[Sentence]:
        """The sentences of the template's fact that tell of a branch."""
        nodes = set(branch.below()) if branch else None
        found = [s for s in self._facts if nodes is None or not nodes.isdisjoint(s.nodes)] or self._facts
        return [sentence for sentence in found if not of_the_key or self.query.key in sentence.nodes]

    def _find_plain(self, branch: Node | None) -> list[Sentence]:
        """A fact that suits any language: "Morphine. Antidote: naloxone."."""
        query, texts = self.query, ["{.|bare}."]
        for node in (query.key, *(branch or query.key).below()):
            if node.arrival and (node is query.key or node.is_told or not node.children):
                label = node.path[-1] if node.arrival.kind == "type" else self.material.label(node.arrival.predicate)
                lead = f"{as_text(spelling.capitalised(_HAS.sub('', label)))}: " * (node.arrival.kind != "in")
                texts.append(f"{lead}{{{Slot(node.path)}}}.")
        return [Sentence(text, query, self._mentions) for text in dict.fromkeys(texts)]

    def _bind(self, node: Node, thing: int, conditions: Sequence[AnyCondition], bound: Bound) -> Bound:
        """Where no condition says what stands at a node, it is the first thing that can be shown."""
        bound[node] = thing
        by_node = dict(zip(_matched(node, conditions), conditions, strict=True)) if conditions else {}
        for facet, child in node.children:
            condition = by_node.get(child)
            if isinstance(condition, Via):
                if neighbours := condition.facet.targets.get(thing, NOTHING) & condition.neighbours:
                    self._bind(child, neighbours[0], condition.conditions, bound)
            elif condition:
                self._bind(child, condition.target, (), bound)
            elif own := facet.targets.get(thing):
                self._bind(child, own[0] if len(own) == 1 else (self._shown(facet, child, thing) or own)[0], (), bound)
        return bound

    def _shown(self, facet: Facet, node: Node, thing: int) -> list[int]:
        """The first few of what a thing has at a node. One more is named rather than counted."""
        own: BitMap = facet.targets.get(thing, NOTHING)
        if not node.is_told or facet.by_year:
            return list(own[: MOST_LISTED + 1])
        return list(islice(filter(self.material.candidates(node.facts).has_a_name, own), MOST_LISTED + 1))

    def _is_a_category(self, draft: Draft) -> bool:
        if len(draft.asked) != 1:
            return False
        own = draft.asked[0].facet.targets
        return any(len(own.get(option, ())) != 1 for option in draft.distractors)

    def _is_prose(self, node: Node) -> bool:
        return node.predicate is not None and self.material.properties.sort(node.predicate) is Sort.PROSE


def _matched(node: Node, conditions: Sequence[AnyCondition]) -> list[Node]:
    """The branch of each condition. A stored question's may come in another order."""
    if len(conditions) == len(node.asked) == 1 and conditions[0].facet is node.asked[0][0]:
        return [node.asked[0][1]]
    free, found = list(node.asked), []
    for condition in conditions:
        wanted = (condition.facet.kind, condition.facet.predicate, isinstance(condition, Via))
        fitting = [(f, child) for f, child in free if (f.kind, f.predicate, not child.is_told) == wanted]
        if not fitting:
            raise UnwordableError
        free.remove(fitting[0])
        found.append(fitting[0][1])
    return found
