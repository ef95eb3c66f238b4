"""The sentences of a template, proposed from what it asks. They are written once, with slots where names will go."""

import re
from collections.abc import Sequence
from itertools import groupby

from questions.difficulty.facts import NO_PROPERTY, Facet

from ..filling.query import Node, Query
from ..filling.slots import LONGEST_OPTION, LONGEST_PROSE
from ..phrasing import languages
from ..phrasing.ends import End, Form
from ..phrasing.phrasebook import Phrasebook
from ..phrasing.phrases import Phrase, Role, Setting
from ..source.literals import DATED, Sort
from ..template import EXCEPT, Slot, as_text
from ..wording import SLOT
from ..words import english, spelling
from ..words.patterns import any_of, word_table
from . import stems
from .stems import Clause

MANY = 4

_BEFORE_A_NOUN = re.compile(r"\b(an?|the|has) \{\} (?!(as|in|of|for|on|at|to|with) )\w")


class CannotSayError(Exception):
    """The rules have no words for what a plan asks."""


class Sentences:
    def __init__(self, query: Query, phrasebook: Phrasebook) -> None:
        self.query = query
        self.phrasebook = phrasebook
        self.material = query.material
        self.captions = query.material.captions
        self.wording = query.material.wording
        self.doubts: list[str] = []
        self.has_own_frame = bool({"which", "which_of_these"} & self.wording.words.keys())

    def end(self, node: Node) -> End:
        return self.phrasebook.end(node.facts, node.extent, node.arrival)

    def sort(self, node: Node) -> Sort | None:
        return None if node.predicate is None else self.material.properties.sort(node.predicate)

    def stem(self) -> str:
        key, answers = self.query.key, self.end(self.query.key)
        clauses = self.clauses(key)
        if self.query.plan.form == EXCEPT:
            if len(clauses) > 1 or not self.captions.is_english or not (denial := stems.denied(clauses[0])):
                raise CannotSayError
            is_a_class = clauses[0].phrase.predicate == f"is {SLOT}" and clauses[0].names.endswith("|a}")
            is_a_class = is_a_class or key.asked[0][0].kind == "type"
            return f"{'Which of these' if is_a_class else stems.among(answers)} {denial}?"
        facet, child = key.asked[0]
        has_one_answer = facet.has_one_holder or (facet.predicate == NO_PROPERTY and facet.kind == "in")
        is_one_told = child.is_told or all(f.has_one_holder for f, _ in child.asked) or not self._is_named(child)
        return self.question(clauses, len(key.asked) == 1 and has_one_answer and is_one_told)

    def question(self, clauses: Sequence[Clause], is_single: bool) -> str:
        key, answers = self.query.key, self.end(self.query.key)
        if any(facet.kind == "type" for facet, _ in key.asked):
            answers = answers._replace(noun="", sort="")
        noun = answers.noun
        if self.captions.is_english and not self.has_own_frame:
            is_dated = self.sort(key) in DATED
            return stems.in_english(clauses, answers, is_single, is_dated, self.wording)
        if is_single and clauses[0].phrase.question and not self.captions.is_english:
            return clauses[0].told(clauses[0].phrase.question)
        return stems.framed(clauses, languages.naming_noun(noun, clauses[0].told(), self.wording), self.wording)

    def fact(self) -> str:
        """A sentence for each link on the way to the key, the key's own last."""
        told = [
            self.statement(node, facet, child)
            for node in reversed(list(self.query.key.below()))
            for facet, child in node.asked
            if self._is_named(node)
        ]
        return " ".join(dict.fromkeys(told))

    def clauses(self, node: Node) -> list[Clause]:
        """One for each property, with any class first, and any that reads backwards last."""
        clauses = []
        for facet, branches in groupby(node.asked, key=lambda branch: branch[0]):
            children = [child for _, child in branches]
            for group in [children] if facet.kind != "type" else [[child] for child in children]:
                clauses.append(self.clause(node, facet, group))
        return sorted(clauses, key=lambda c: (bool(c.phrase.relative), c.phrase.predicate != f"is {SLOT}"))

    def clause(self, node: Node, facet: Facet, children: Sequence[Node], by_name: bool = False) -> Clause:
        child, own, other = children[0], self.end(node), self.end(children[0])
        if facet.predicate == NO_PROPERTY:
            return self._of_class(node, child) if facet.kind == "type" else self._which_class(node, child)
        several = len(children) > 1
        setting = Setting(several, facet.has_one_target and not several, facet.has_one_holder, own.sort == "person")
        if not (phrase := self.phrasebook.phrase(facet, own, other, setting)):
            raise CannotSayError
        self.doubts += filter(None, [self.phrasebook.doubt(facet, own, other)])
        most = MANY if self.material.properties.sheets else 1
        is_shared = len(facet.targets) > most * len(facet.holders) or self.query.plan.form == EXCEPT
        is_shared = is_shared and (other.form is not Form.NAME or not (other.sort or _are_names(other)))
        if phrase.predicate.startswith(f"has {SLOT} as ") and is_shared and not by_name and node is self.query.key:
            self.doubts.append(f"“{phrase.predicate.replace(SLOT, other.names[0].lower())}” may be stilted.")
        names = [
            (self.slot if by_name else self.mention)(child, f"{own.noun} {phrase.predicate}") for child in children
        ]
        joined = self.wording.listed if _BEFORE_A_NOUN.search(phrase.predicate) else self.wording.both
        is_past = not self.phrasebook.authored(facet) and any(
            self.phrasebook.is_past(at.extent, self.end(at), self.end(to)) for at, to in ((node, child), (child, node))
        )
        is_dated = Form.NAMELESS in (own.form, other.form) and any(map(self._is_a_date, self.query.key.below()))
        return Clause(phrase, joined(names), is_past or (is_dated and self.captions.is_english))

    def mention(self, node: Node, context: str = "") -> str:
        """How a sentence speaks of what stands at a node: by a slot if the stem tells it, or else by describing it."""
        return self.slot(node, context) if node.is_told else self._description(node)

    def slot(self, node: Node, context: str = "", *filters: str) -> str:
        """A node's slot, with any noun that its names need: "the film “Cold Harbour”", "the Red River"."""
        end = self.end(node)
        slot = Slot(node.path, tuple(dict.fromkeys([*self._filters(node, end, context), *filters])))
        head, frame = english.head_of(end.noun), SLOT
        is_said = head in context.split()[1:] or _BEFORE_A_NOUN.search(context) or filters
        if head and self.captions.is_english and not is_said and not self.material.properties.sheets:
            _, usual = word_table("appositions").get(head, [["", SLOT]])[0]
            are_bare = not any(head[:5] in name.lower() for name in end.names)
            if end.sort == "work":
                frame = f"the {as_text(head)} {SLOT}"
            elif (
                node.facts.about == "classes"
                and end.form is Form.NAME
                and head == end.noun
                and not end.mostly_ends_in(head)
            ):
                frame = f"the {SLOT} {as_text(head)}"
            elif usual != SLOT and are_bare:
                frame, slot = usual.replace("{noun}", head), Slot(node.path, ("bare",) * (usual[:6] != "the {}"))
        return frame.replace(SLOT, f"{{{slot}}}")

    def _filters(self, node: Node, end: End, context: str) -> list[str]:
        if self.sort(node) is Sort.DATE:
            return ["year"]
        if self.sort(node) is Sort.PROSE:
            longest = LONGEST_OPTION if node is self.query.key else LONGEST_PROSE
            are_long = 4 * sum(len(name) > longest for name in end.names) > len(end.names)
            return ["sentence", "quoted"] if are_long else ["quoted"]
        if context.endswith(("category", "group")) and end.form is not Form.NAME and self.sort(node) is not Sort.COUNT:
            return ["quoted"]  # Such labels are often no nouns.
        is_foreign = not self.captions.is_english and 2 * sum(name[0].islower() for name in end.names) > len(end.names)
        is_a_word = node.predicate in self.material.properties.translations
        is_a_title = end.sort == "work" and self.sort(node) in (None, Sort.TEXT)
        if end.form is Form.TEXT or is_a_title or is_foreign or is_a_word:
            return ["quoted"]
        if end.form is Form.ACTION:
            return ["bare" if context.endswith(f" {SLOT}") and context.count(" ") == 1 else "quoted"]
        if end.form is Form.NOUN and context.endswith(f" is {SLOT}"):
            return ["a"]
        if end.form is Form.NOUN and any_of("verbs-of-many").search(context) and "by" not in context.split()[-3:-2]:
            return ["plural"]
        is_stuff = end.form is Form.NOUN and any_of("verbs-of-stuff").search(context) and node is not self.query.member
        if end.form is Form.ADJECTIVE or is_stuff or (f"has {SLOT} " in context and _BEFORE_A_NOUN.search(context)):
            return ["bare"]
        is_one = end.form is Form.NOUN and node.facts.about == "classes" and context.endswith(f" has {SLOT}")
        return ["a"] if is_one else []

    def statement(self, node: Node, facet: Facet, child: Node) -> str:
        """A link as it is best said: forwards, or as "The capital of Texas is Austin"."""
        back = node.arrival if node.source is child else self.query.way_back(child)
        if facet.kind == "in" and back and self._is_named(child):
            node, facet, child = child, back, node
        clause = self.clause(node, facet, [child], by_name=self._is_named(child))
        phrase, subject = clause.phrase, self.slot(node)
        if self.sort(child) is Sort.PROSE:
            return f"{self.slot(node, '', 'bare') if self.end(node).form is Form.NOUN else subject}: {clause.names}."
        if phrase.predicate.startswith(f"has {SLOT} as ") and facet.has_one_target and self.captions.is_english:
            role = as_text(Role(phrase.noun, is_subject=True).phrase(True, Setting()).predicate[3:].removesuffix(SLOT))
            return f"{role[0].upper()}{role[1:]}{subject} {clause.told(f'is {SLOT}')}."
        said = f"{clause.told(phrase.relative)} {subject}" if phrase.relative else f"{subject} {clause.told()}"
        return f"{said[0].upper()}{said[1:]}."

    def _description(self, node: Node) -> str:
        """ "the capital of {state}", "the 1971 chemistry prize" or "the state that borders {.}"."""
        if not self.captions.is_english:
            raise CannotSayError
        end, told = self.end(node), [child for _, child in node.asked if child.is_told]
        if not self._is_named(node) and len(told) == len(node.asked):
            prose = [self.slot(child) for child in told if self.end(child).form is Form.TEXT]
            told.sort(key=lambda child: self.sort(child) not in DATED)
            if prose or not end.noun:
                raise CannotSayError
            return english.joined("the", *(self.slot(child, "", "bare") for child in told), as_text(end.noun))
        clauses = self.clauses(node)
        first, noun = clauses[0], as_text(stems.plain_noun(end)) or ("person" if end.sort == "person" else "one")
        if len(clauses) == 1 and first.phrase.noun and first.phrase.predicate.startswith("is "):
            return first.told().partition(" ")[2]
        self.doubts.append("It may be a roundabout way to ask.")
        article = "the" if all(facet.has_one_holder for facet, _ in node.asked) else english.article(noun)
        said = stems.predicates(clauses, self.wording).partition(" one that ")
        link = "who" if end.sort == "person" and not said[1] else "that"
        return f"{article} {noun if end.noun else as_text(first.phrase.kind) or noun} {link} {said[2] or said[0]}"

    def _of_class(self, node: Node, cls: Node) -> Clause:
        """ "is a comedy", "is a kind of pasta", "falls under “Mammal”"."""
        views, glosses = self.material.views, self.material.candidates(node.facts).headings.glosses
        is_concept, is_term = cls.extent.intersect(views.concepts), node.facts.about == "classes"
        word = "falls_under" if is_concept else "kind_of" if is_term else "is_a"
        said, filters = self.wording.word(word), ["quoted"] if is_concept else []
        if word not in self.wording.words and not self.captions.is_english:
            said, filters = self.wording.word("falls_under"), ["quoted"]
        elif word in self.wording.words:
            filters = ["quoted"] * (said == self.wording.word("falls_under"))
        elif is_term and glosses.is_of_qualities:
            said, filters = f"is a more specific term for {SLOT}", ["quoted"]
        elif not is_term or (self.end(node).form is Form.NAME and glosses.has_instances):
            said, filters = f"is {SLOT}", ["a"]
        return Clause(Phrase(said), "{" + str(Slot(cls.path, tuple(filters))) + "}")

    def _which_class(self, cls: Node, member: Node) -> Clause:
        if not self.captions.is_english:
            raise CannotSayError
        is_a_concept = member.extent.intersect(self.material.views.concepts)
        asked = "Which of these does {} fall under?" if is_a_concept else "What kind of thing is {}?"
        is_a_term = member.facts.about == "classes" and self.end(member).form is not Form.NAME
        if is_a_term and not is_a_concept:
            asked = "Which of these is a broader term for {}?"
        name = self.slot(member, "", *["bare", "quoted"] * is_a_term)
        return Clause(Phrase(f"includes {SLOT}", question=asked), name)

    def _is_a_date(self, node: Node) -> bool:
        return self.sort(node) in DATED

    def _is_named(self, node: Node) -> bool:
        return self.end(node).form is not Form.NAMELESS


def _are_names(end: End) -> bool:
    """Terms that no dictionary has look like names too: "Conchoidal"."""
    return 2 * sum(any(map(spelling.is_proper, name.split())) for name in end.names) > len(end.names)
