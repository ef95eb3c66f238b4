"""Keeping generated questions true to the newest version of their source: each is corrected, or else flagged."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import Membership
from jobs import api as jobs
from jobs.batching import batches, taking_turns
from jobs.models import Queue
from jobs.running import Run
from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.authoring.following import Judge, Verdict
from questions.authoring.rewording import Rewording, save_reworded
from questions.bank import api as bank
from questions.bank import changes, editing
from questions.bank.proofreading import index_text
from questions.generated import in_batches, made_from
from questions.models import Change, Question, Version
from questions.signals import question_edited

# A new version of a question takes several statements, and a transaction must stay short.
CORRECTED_AT_A_TIME = 10


def start_checking(version: OntologyVersion, **_: Any) -> None:
    """It cannot be cancelled, since that would leave wrong questions unflagged."""
    ontology = version.ontology
    if made_from(ontology).exists():
        title = f"Checking the questions against {version}"
        jobs.start(check, ontology.course, title, queue=Queue.HEAVY, is_cancellable=False, ontology_id=ontology.pk)


def check(run: Run, ontology_id: int) -> None:
    ontology = Ontology.objects.filter(pk=ontology_id).first()
    if not ontology:
        return
    judge = Judge(ontology)
    outdated = made_from(ontology).filter(ontology_version__number__lt=judge.newest.number)
    for batch in in_batches(run, outdated, "Checking"):
        verdicts = {history[-1]: judge.verdict(history[-1], history) for history in _histories(batch)}
        for some in batches(batch, CORRECTED_AT_A_TIME):
            with taking_turns(), run.owning():
                changes.lock(ontology.course_id)
                _carry_out({version: verdicts[version] for version in some}, judge.newest)
    if ontology.selection.get("topic"):
        Rewording(run, ontology, None).carry_out()


@receiver(question_edited)
def check_edit(version: Version, **_: Any) -> None:
    """An edit may repair a flagged question, or type in a second right answer."""
    if not (version.editor_id and version.ontology_version_id):
        return
    version = Version.objects.select_related("question", "ontology_version__ontology").get(pk=version.pk)
    question, origin = version.question, version.ontology_version
    if not origin or not (
        question.objections or version.scores_are_stale or origin != origin.ontology.latest_version()
    ):
        return
    verdict = Judge(origin.ontology).verdict(version)
    if question.objections or not verdict.is_rewritten:
        # Words are never corrected under the hands of someone who is editing them.
        doubts = verdict.doubts + [correction.doubt for correction in verdict.corrections]
        with transaction.atomic():
            changes.lock(origin.ontology.course_id)
            if Question.objects.filter(current=version).exists():
                _flag({question.pk: doubts})


def clear_flag(author: Membership, question: Question) -> None:
    """The author has checked it, so no later version raises these doubts again."""
    before = {question.pk: {"cleared": question.objections.splitlines()}}
    changes.note([question.pk], changes.Part.DOUBTS, "cleared the flag of {}", author, before)
    bank.set_objections({question.pk: ""})


def _histories(versions: Sequence[Version]) -> list[list[Version]]:
    """Each version, after the earlier ones of its question."""
    numbers, found = {version.question_id: version.number for version in versions}, defaultdict(list)
    for version in Version.objects.filter(question__in=numbers).select_related("question").order_by("number"):
        if version.number <= numbers[version.question_id]:
            found[version.question_id].append(version)
    return list(found.values())


def _carry_out(verdicts: Mapping[Version, Verdict], newest: OntologyVersion) -> None:
    """A question that was edited meanwhile has been checked by that edit."""
    current = Version.objects.filter(current_of__current__in=list(verdicts)).select_related("item", "question")
    doubts, untouched, reworded = {}, [], []
    for version in current:
        verdict = verdicts[version]
        doubts[version.question_id] = verdict.doubts
        new = verdict.applied_to(version)
        if not (version.is_frozen or verdict.doubts):
            untouched.append(version.pk)
            if verdict.corrections:
                index_text(new)
                reworded.append(new)
        elif verdict.corrections and version.is_frozen:
            new.ontology_version_id = version.ontology_version_id if verdict.doubts else newest.pk
            editing.supersede(None, version, new, version.item)
    save_reworded(reworded, "corrected {}, after a new version of its source")
    Version.objects.filter(pk__in=untouched).update(ontology_version=newest)
    _flag(doubts)


def _flag(doubts: Mapping[int, Sequence[str]]) -> None:
    cleared = defaultdict(set)
    for pk, before in Change.objects.filter(question__in=doubts, part=Change.Part.DOUBTS).values_list(
        "question", "before"
    ):
        cleared[pk].update(before.get("cleared", ()))
    bank.set_objections({pk: "\n".join(one for one in doubts[pk] if one not in cleared[pk]) for pk in doubts})
