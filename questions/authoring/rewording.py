"""Keeping untouched drafts in step with their wording."""

from collections import Counter

from django.urls import reverse

from accounts.models import Membership
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.bank import api as bank
from questions.bank.proofreading import index_text
from questions.generated import generator_of, in_batches, made_from
from questions.generation import Generator, Text
from questions.generation.source.handles import handles_in
from questions.models import Question, Version
from questions.signals import announce, items_changed

OUTCOMES = {
    "reworded": "Drafts reworded",
    "rejected": "Drafts rejected, as they use something switched off or two things that now have one name",
    "restored": "Drafts that the wording had ruled out, and that are back",
    "unworded": "Drafts left as they were, until their properties have a phrase read backwards",
}


def start_rewording(author: Membership, ontology: Ontology, next_url: str = "") -> Job:
    # On the queue that generates, so that it also reaches a batch that is being written now.
    return jobs.start(
        reword,
        author.course,
        f"Rewording the drafts from {ontology}",
        by=author,
        queue=Queue.HEAVY,
        next_url=next_url or reverse("questions:wording", args=[author.course_id, ontology.pk]),
        ontology_id=ontology.pk,
    )


def reword(run: Run, ontology_id: int) -> None:
    """Drafts that no one has edited, approved or rated take on the ontology's current wording."""
    done: Counter[str] = Counter()
    for origin in OntologyVersion.objects.filter(ontology=ontology_id).select_related("ontology"):
        drafts = made_from(origin.ontology).filter(ontology_version=origin, is_frozen=False)
        for batch in in_batches(run, drafts, "Rewording"):
            generator = generator_of(origin)
            texts = {version: generator.reword(version.source, version.source_answer) for version in batch}
            ruled_out = _ruled_out(batch, generator)
            with run.owning():
                # One may have been approved since it was read.
                still_drafts = set(
                    drafts.select_for_update(of=["self"]).filter(pk__in=[version.pk for version in batch])
                )
                done["reworded"] += sum(_reword(version, text) for version in still_drafts if (text := texts[version]))
                done["rejected"] += _reject(still_drafts & ruled_out)
                done["restored"] += _restore(still_drafts - ruled_out)
            done["unworded"] += sum(text is None for text in texts.values())
    counts = [f"{told}: {done[name]:,}." for name, told in OUTCOMES.items() if done[name] or name == "reworded"]
    with run.publishing(" ".join(["The wording is saved.", *counts])):
        pass


def _ruled_out(versions: list[Version], generator: Generator) -> set[Version]:
    off = generator.switched_off()
    return {
        version
        for version in versions
        if off.intersection(handles_in(version.source)) or generator.is_spoilt(version.source, version.source_answer)
    }


def _reject(versions: set[Version]) -> int:
    waiting = Question.objects.filter(current__in=versions, status=Question.Status.DRAFT)
    return bank.set_status(waiting, Question.Status.REJECTED, Question.Reason.BY_WORDING)


def _restore(versions: set[Version]) -> int:
    ruled_out = Question.objects.filter(current__in=versions, reject_reason=Question.Reason.BY_WORDING)
    return bank.set_status(ruled_out, Question.Status.DRAFT)


def _reword(version: Version, text: Text) -> bool:
    if (text.stem, list(text.options), text.explanation) == (version.stem, version.texts, version.explanation):
        return False
    version.stem, version.explanation = text.stem, text.explanation
    version.options = [option | {"text": new} for option, new in zip(version.options, text.options, strict=True)]
    index_text(version)
    version.save(update_fields=["stem", "options", "explanation", "flaws", "search_text"])
    announce(items_changed, item_ids=[version.item_id])
    return True
