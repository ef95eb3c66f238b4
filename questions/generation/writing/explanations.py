"""Why a question's key is right, and what rules out each distractor."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import islice

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import Condition, Facet

from ..draft import Draft
from ..source.literals import Sort
from ..wording import SLOT
from ..words import english, spelling
from . import stems
from .clauses import Clauses
from .membership import IS
from .mentions import UnwordableError
from .phrases import ONE_OF_MANY
from .stems import Clause

MOST_LISTED = 3


class Explainer:
    def __init__(self, clauses: Clauses) -> None:
        self.clauses = clauses
        self.catalogue = catalogue = clauses.catalogue
        self.captions = catalogue.captions
        self.wording = catalogue.captions.wording
        self._owners = self if catalogue.owners is catalogue else Explainer(Clauses(catalogue.owners))
        self._opposite = cache(self._find_opposite)

    def explanation(self, draft: Draft) -> str:
        ruled_out: dict[Condition | None, list[int]] = {}
        for distractor in draft.distractors:
            failed = (c for c in draft.asked if self.catalogue.evidence.ground(c, distractor))
            ruled_out.setdefault(next(failed, None), []).append(distractor)
        turned = {c: told for c in draft.asked if (told := self._turned(c, draft.key, ruled_out.get(c, [])))}
        facts = [*self.statements([c for c in draft.asked if c not in turned], draft.key), *turned.values()]
        for condition, distractors in ruled_out.items():
            facts += [self.refutation(condition, distractor) for distractor in distractors if condition not in turned]
        return " ".join(dict.fromkeys(map(sentence, facts)))

    def statements(self, conditions: Sequence[Condition], entity: int) -> list[str]:
        """That the entity satisfies the conditions."""
        subject, clauses = self.clauses.subject(entity), self.clauses.of(conditions, entity)
        forwards = [clause for clause in clauses if not clause.phrase.relative]
        facts = [self._said_of(entity, stems.predicates(forwards, self.wording))] if forwards else []
        return facts + [f"{c.told(c.phrase.relative)} {subject}" for c in clauses if c.phrase.relative]

    def refutation(self, condition: Condition | None, entity: int) -> str:
        """What is known that shows the entity to fail the condition."""
        with suppress(UnwordableError):
            if condition and (reason := self._reason(condition, entity)):
                return reason
        return self.wording.word("ruled_out").replace(SLOT, self.clauses.subject(entity))

    def _reason(self, condition: Condition, entity: int) -> str:
        facet, is_taken = condition.facet, len(condition.space) == 1 and condition.facet.kind != "type"
        if self.catalogue.phrasebook.sort(facet.predicate) is Sort.BOOLEAN:
            predicate = self.clauses.of([condition], entity)[0].told()
            if "false" in self.wording.words or not (denied := english.denied(predicate)):
                return self.wording.fill("false", fact=self.statements([condition], entity)[0])
            return self._said_of(entity, denied)
        holder = condition.space.min() if condition.space else None
        if holder is not None and (turned := self._turned(condition, holder, [entity])):
            return turned
        if facet.kind == "type":
            rival = self.catalogue.evidence.rivals.rival(condition.target, entity)
            return (
                "" if rival is None or rival in self.catalogue.barred else self._other_class(entity, rival, condition)
            )
        if instead := self._shown(facet, entity):
            return self._contrast(facet, entity, instead, [condition.target])
        if not is_taken or holder is None:
            return ""
        fact = f"{self.clauses.subject(holder)} {self.clauses.of([condition], holder)[0].told()}"
        return self.wording.fill("only", option=self.clauses.subject(entity), fact=fact)

    def _turned(self, condition: Condition, key: int, distractors: Sequence[int]) -> str:
        """The fact told from its other end, where that is plainer: "Rioja is red, not white or pink"."""
        facet, target = condition
        if not distractors or not (opposite := self._opposite(facet)) or key not in opposite.targets.get(target, ()):
            return ""
        lengths = [len(facet.targets.get(distractor, ())) for distractor in distractors]
        is_shorter = min(lengths) == 0 or max(lengths) > MOST_LISTED >= len(condition.space)
        role = self.catalogue.phrasebook.role(facet)
        is_a_value = self._owners is not self or (role and not role.is_owners and self.captions.is_common(key))
        is_a_whole = role and role.is_owners and role.noun in ONE_OF_MANY
        if not (is_shorter or is_a_whole or is_a_value or self.catalogue.reads_backwards(facet)):
            return ""
        others = (other for other in self._owners._shown(opposite, target) if other != key)
        return self._owners._contrast(opposite, target, [key, *others][: MOST_LISTED + 1], distractors)

    def _find_opposite(self, facet: Facet) -> Facet | None:
        """The same property the other way round, if that reads plainly and the author has not phrased this."""
        owners, kinds = self.catalogue.owners, {"in": ("out", "value"), "out": ("in",)}.get(facet.kind, ())
        if not self.captions.is_english or not kinds or self.catalogue.phrasebook.authored(facet):
            return None
        found = filter(None, (owners.facts.facet(kind, facet.predicate) for kind in kinds))
        return next((opposite for opposite in found if not owners.reads_backwards(opposite)), None)

    def _shown(self, facet: Facet, entity: int) -> list[int]:
        """The first few of what the entity has where the facet looks. One more is named rather than counted."""
        own, evidence = facet.targets.get(entity, NOTHING) - self.catalogue.barred, self.catalogue.evidence
        shown = (t for t in own if not evidence.is_missing(t) and (facet.kind == "value" or self.captions.name(t)))
        return list(islice(shown, MOST_LISTED + 1))

    def _contrast(self, facet: Facet, entity: int, instead: list[int], lacked: Sequence[int]) -> str:
        if (more := len(facet.targets[entity]) - MOST_LISTED) > 1:
            instead = instead[:MOST_LISTED]
        phrase = self.clauses.phrase(facet, instead, entity)
        names = self.clauses.named(facet, instead, phrase.predicate)
        if len(instead) == MOST_LISTED and more > 1:
            names.append(self.wording.word("others").replace(SLOT, str(more)))
        listed = self.wording.listed(names)
        fact = self._said_of(entity, Clause(phrase, listed, is_past=self.catalogue.phrasebook.is_past(facet)).told())
        if phrase.predicate == SLOT:  # what it does instead is reason enough
            return fact
        *others, last = self.clauses.named(facet, lacked, f"{listed} {phrase.predicate}")
        asked = f"{', '.join(others)} or {last}" if others else last
        word = "but_not" if len(names) > 1 else "not"
        if phrase.relative:
            contrast = self.wording.fill(word, fact=listed, asked=asked)
            return f"{phrase.relative.replace(SLOT, contrast + ',')} {self.clauses.subject(entity)}"
        return self.wording.fill(word, fact=fact, asked=asked)

    def _other_class(self, entity: int, rival: int, condition: Condition) -> str:
        facet, membership = condition.facet, self.clauses.membership
        predicate = membership.common_predicate((rival, condition.target), entity)
        own, asked = (membership.named(cls, predicate) for cls in (rival, condition.target))
        if self.clauses.is_plural(entity) and predicate == IS:
            asked = english.said_of_several(f"is {asked}").removeprefix("are ")
        word = "but_not" if facet.holders[rival].intersect(condition.space) else "not"
        return self.wording.fill(word, fact=self._said_of(entity, predicate.replace(SLOT, own)), asked=asked)

    def _said_of(self, entity: int, predicate: str) -> str:
        agreeing = english.said_of_several(predicate) if self.clauses.is_plural(entity) else predicate
        return f"{self.clauses.subject(entity)} {agreeing}"


def sentence(fact: str) -> str:
    return spelling.capitalised(fact) + ("" if fact.endswith((".", "?", "!")) else ".")
