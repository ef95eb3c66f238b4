"""Keeping untouched drafts in step with their source's wording and templates.

What becomes of a draft follows from the settings as they now are, whatever led to them. So undoing a change brings
its drafts back, and one job serves several changes.
"""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from accounts.models import Membership
from jobs import api as jobs
from jobs.batching import taking_turns
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.models import Ontology
from questions.authoring import topics
from questions.bank import api as bank
from questions.bank import changes
from questions.bank.proofreading import index_text
from questions.generated import generator_of, in_batches, made_from, template_behind
from questions.generation import Generator, Request, Text
from questions.generation.source.handles import handles_in
from questions.generation.template import EXCEPT
from questions.generation.template_list import PROPOSED, Listed
from questions.models import Question, Version
from questions.signals import announce, items_changed

OUTCOMES = {
    "reworded": "Drafts reworded",
    "set aside": "Drafts set aside",
    "replaced": "New drafts in their place",
    "restored": "Drafts brought back",
    "refiled": "Drafts moved to another topic",
    "unworded": "Drafts left as they were, since some part of them now has no name",
}
SET_ASIDE = Question.Reason.BY_WORDING


def start_rewording(author: Membership, ontology: Ontology, next_url: str = "", former_topic: str | None = None) -> Job:
    """Call this in the transaction that saves the change. It cannot be cancelled, since the change stands anyway."""
    arguments: dict[str, Any] = {"ontology_id": ontology.pk, "former_topic": former_topic}
    next_url = next_url or reverse("questions:wording", args=[author.course_id, ontology.pk])
    waiting = author.course.jobs.select_for_update().filter(status=Job.Status.WAITING, requested_by=author)
    if job := waiting.filter(next_url=next_url, function=f"{__name__}.reword", arguments=arguments).first():
        return job
    title = f"Updating the drafts from {ontology}"
    # On the queue that generates, so that it also reaches a batch that is being written now.
    return jobs.start(
        reword, author.course, title, by=author, queue=Queue.HEAVY, next_url=next_url, is_cancellable=False, **arguments
    )


def reword(run: Run, ontology_id: int, former_topic: str | None = None) -> None:
    if ontology := Ontology.objects.filter(pk=ontology_id).first():
        Rewording(run, ontology, former_topic).carry_out()


def reword_in_place(version: Version, text: Text) -> bool:
    """Not saved. Returns whether anything changed."""
    if (text.stem, list(text.options), text.explanation) == (version.stem, version.texts, version.explanation):
        return False
    version.stem, version.explanation = text.stem, text.explanation
    version.options = [option | {"text": new} for option, new in zip(version.options, text.options, strict=True)]
    index_text(version)
    return True


def save_reworded(versions: Sequence[Version], what: str) -> None:
    """The note keeps anyone from approving words that they have not seen."""
    if versions:
        changes.note([version.question_id for version in versions], changes.Part.TEXT, what)
        Version.objects.bulk_update(versions, ["stem", "options", "explanation", "flaws", "search_text", "source"])
        announce(items_changed, item_ids=[version.item_id for version in versions])


class Rewording:
    def __init__(self, run: Run, ontology: Ontology, former_topic: str | None) -> None:
        self.run, self.ontology, self.course = run, ontology, run.job.course
        self.newest = ontology.latest_version()
        self.generator = generator_of(self.newest)
        self.selection = self.generator.material.selection
        self.former_topic = former_topic  # None unless the topic has just changed
        self.refiles = former_topic is not None or bool(self.selection.topic)
        self.drafts = made_from(ontology).filter(is_frozen=False)
        self.done: Counter[str] = Counter()
        # By the id of a template that now tells other things: the drafts that it has lost, and how many came back.
        self.outdated: defaultdict[str, list[Version]] = defaultdict(list)
        self.returned: Counter[str] = Counter()

    @cached_property
    def listed(self) -> dict[str, Listed]:
        return {one.template.id: one for one in self.generator.templates}

    def carry_out(self) -> None:
        former = set(self.drafts.exclude(current_of__concept=None).values_list("current_of__concept__name", flat=True))
        for origin in self.ontology.versions.defer("report", "changes"):
            for batch in in_batches(self.run, self.drafts.filter(ontology_version=origin), "Updating the drafts"):
                self._update(batch, generator_of(origin))
        if self.refiles:
            current, former = topics.concepts_of(self.generator), former | self._former_topics()
            with self.run.owning():
                topics.renew_concepts(self.course, current, former)
        replacements = list(self._replacements())
        self.done["replaced"] = len(replacements)
        counts = [f"{told}: {self.done[name]:,}." for name, told in OUTCOMES.items() if self.done[name]]
        message = " ".join(["Saved.", *(counts or ["No draft had to change."])])
        if replacements:
            bank.publish(self.run, replacements, message, "")
        else:
            with self.run.publishing(message):
                pass

    def _former_topics(self) -> set[str]:
        if not self.former_topic:
            return set()
        material = self.generator.material
        before = Generator(material.index, material.wording, replace(self.selection, topic=self.former_topic))
        return topics.concepts_of(before)

    def _update(self, batch: list[Version], generator: Generator) -> None:
        texts = {version: generator.reword(version.source, version.source_answer) for version in batch}
        ruled_out = self._ruled_out(batch, generator)
        concepts = {v: self.generator.concept(v.source, v.source_answer) for v in batch} if self.refiles else {}
        reworded = [version for version, text in texts.items() if text and reword_in_place(version, text)]
        for version in reworded:
            if (listed := self.listed.get(version.source.get("template", {}).get("id"))) and version not in ruled_out:
                version.source |= {"template": listed.template.as_json()}
        with taking_turns(), self.run.owning():
            changes.lock(self.course.pk)
            # One may have been approved since it was read.
            still = set(self.drafts.filter(pk__in=[version.pk for version in batch]).only("pk"))
            save_reworded(reworded := [version for version in reworded if version in still], "reworded {}")
            self._set_aside([version for version in ruled_out if version in still])
            self._bring_back([version for version in batch if version in still and version not in ruled_out])
            self.done["refiled"] += topics.refile(self.course, {v: name for v, name in concepts.items() if v in still})
        self.done["reworded"] += len(reworded)
        self.done["unworded"] += sum(text is None and version not in ruled_out for version, text in texts.items())

    def _ruled_out(self, versions: list[Version], generator: Generator) -> set[Version]:
        off, terms = generator.switched_off(), generator.index.terms
        partial = {terms[predicate] for predicate, is_partial in generator.material.partial.items() if is_partial}
        return {
            version
            for version in versions
            if off.intersection(handles_in(version.source))
            or (version.source.get("form") == EXCEPT and partial.intersection(handles_in(version.source)))
            or self._is_dropped(version)
            or self._asks_anew(version)
            or generator.is_spoilt(version.source, version.source_answer)
        }

    def _is_dropped(self, version: Version) -> bool:
        """Whether an author has unticked its template, or deleted it. What the rules tick is only a proposal."""
        if not (stored := template_behind(version)):
            return False
        if not (listed := self.listed.get(stored.id)):
            return not stored.is_strict or self.selection.ticks.get(stored.id) is False
        return not listed.template.is_on and (listed.origin != PROPOSED or stored.id in self.selection.ticks)

    def _asks_anew(self, version: Version) -> bool:
        """Whether its template now tells other things, so that no rewording will do."""
        stored = template_behind(version)
        return bool(stored and (listed := self.listed.get(stored.id)) and listed.template.plan.id != stored.plan.id)

    def _set_aside(self, versions: list[Version]) -> None:
        waiting = Question.objects.filter(current__in=versions, status=Question.Status.DRAFT)
        leaving = set(waiting.values_list("current", flat=True))
        for version in versions:
            if version.pk in leaving and self._asks_anew(version) and not self._is_dropped(version):
                self.outdated[version.source["template"]["id"]].append(version)
        self.done["set aside"] += bank.set_status(waiting, Question.Status.REJECTED, SET_ASIDE)

    def _bring_back(self, versions: list[Version]) -> None:
        aside = Question.objects.filter(current__in=versions, reject_reason=SET_ASIDE)
        returning = set(aside.values_list("current", flat=True))
        self.returned.update(t.id for v in versions if v.pk in returning and (t := template_behind(v)))
        self.done["restored"] += bank.set_status(aside, Question.Status.DRAFT)

    def _replacements(self) -> Iterator[bank.Draft]:
        """As many as each template lost, with as many options, for the same audience."""
        if not self.outdated:
            return
        kept = made_from(self.ontology).exclude(current_of__reject_reason=SET_ASIDE)
        known: list[tuple[Any, int]] = list(kept.values_list("source", "source_answer"))
        for template_id, lost in self.outdated.items():
            if (count := len(lost) - self.returned[template_id]) > 0:
                like: dict[str, Any] = {"options": len(lost[0].options), "audience": lost[0].audience}
                request = Request(count, secrets.randbits(31), templates=[template_id], **like)
                self.run.progress("Writing new drafts")
                for question in self.generator.generate(request, known).questions:
                    known.append((question.source, question.answer))
                    yield bank.generated_draft(question, self.newest, request.audience)
