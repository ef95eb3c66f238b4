"""Asking, by paste or through the connected model. Either way, a reply comes in by `take_reply`."""

from contextlib import nullcontext
from functools import partial

from django.conf import settings
from django.db import transaction

from accounts.courses import audit
from accounts.models import Membership
from config.errors import InputError
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from questions.assistant import parts
from questions.assistant.endpoint import Endpoint
from questions.assistant.kinds import KINDS
from questions.assistant.models import Consultation, Part
from questions.assistant.tasks.replies import LAST_WORDS, repair_request, storable
from questions.bank import changes

IS_ACCEPTED = "This has been accepted already, so it takes no more replies."
KEPT = "The replies that had arrived were kept."


def connected() -> Endpoint | None:
    if not settings.ASSISTANT_URL:
        return None
    return Endpoint(settings.ASSISTANT_URL, settings.ASSISTANT_MODEL, settings.ASSISTANT_KEY)


def take_reply(part: Part, reply: str, model: str = "", run: Run | None = None) -> None:
    """Lays what is sound in it over the part's earlier replies."""
    consultation = part.consultation
    if consultation.is_accepted:
        raise InputError(IS_ACCEPTED)
    kind = KINDS[consultation.kind]
    reading = kind.read(part, reply)
    if part.is_answered and reading.faults and not reading.entries:  # It mended nothing, so the faults still stand.
        reading.faults = list(dict.fromkeys([*part.faults, *reading.faults]))
    with run.owning(message=KEPT) if run else nullcontext(), transaction.atomic():
        changes.lock(consultation.course_id)
        parts.save(part, found=reading.found, faults=reading.faults, model=model[:200])
        Consultation.objects.filter(pk=consultation.pk).update(problem="")
        kind.keep(part)


@transaction.atomic
def start_asking(author: Membership, consultation: Consultation) -> Job:
    """A second click finds the first one's job."""
    if not (endpoint := connected()):
        raise InputError("No assistant is connected. Copy the request instead.")
    consultation = Consultation.objects.select_for_update().get(pk=consultation.pk)
    if consultation.is_accepted:
        raise InputError(IS_ACCEPTED)
    if consultation.job and consultation.is_busy:
        return consultation.job
    consultation.problem = ""
    consultation.job = jobs.start(
        ask,
        author.course,
        str(consultation),
        by=author,
        queue=Queue.HEAVY,
        next_url=consultation.get_absolute_url(),
        consultation_id=consultation.pk,
        host=endpoint.host,
    )
    consultation.save(update_fields=["job", "problem"])
    audit(author, f"Asked {endpoint.model or 'the assistant'} at {endpoint.host}: {consultation}")
    return consultation.job


def ask(run: Run, consultation_id: int, host: str) -> None:
    """Every part that has no reply yet, so a second try takes up where the first stopped."""
    endpoint, consultation = connected(), Consultation.objects.filter(pk=consultation_id).first()
    if not consultation:
        raise InputError("This request has been deleted.")
    if not endpoint or endpoint.host != host:
        raise InputError("The connected assistant has changed since you asked, so nothing was sent. Ask again.")
    kind, has_kept = KINDS[consultation.kind], False
    try:
        while part := parts.unanswered(consultation) or kind.follow_up(consultation):
            conversation = [{"role": "user", "content": part.request}]
            reply = _ask_once(run, endpoint, part, conversation)
            has_kept = has_kept or part.is_answered
            if part.faults:
                conversation.append({"role": "assistant", "content": reply or "(nothing)"})
                conversation.append({"role": "user", "content": repair_request(part.faults)})
                _ask_once(run, endpoint, part, conversation)
            if not part.is_answered:
                raise endpoint.failure(f"twice gave a reply of which nothing could be used. {part.faults[0]}")
            has_kept = True
    except InputError as error:
        if not has_kept:
            raise
        with run.publishing():
            Consultation.objects.filter(pk=consultation_id).update(problem=f"{error} {KEPT}")
    else:
        with run.publishing():
            pass


def _ask_once(run: Run, endpoint: Endpoint, part: Part, conversation: list[dict[str, str]]) -> str:
    total = part.consultation.parts.count()
    step = "Asking for the faults to be mended" if len(conversation) > 1 else "Asking the assistant"
    step += f", request {part.number} of {total}" * (total > 1)
    progress = partial(_report, run, step, (part.number - 1) / total if total > 2 else None)
    reply = storable(endpoint.ask(conversation, KINDS[part.consultation.kind].SCHEMA, progress))
    progress("checking its reply")
    # A small model may say the request over again, which is only a fault here, and no slip of the author's.
    take_reply(part, reply.replace(LAST_WORDS.strip(), ""), endpoint.model or endpoint.host, run)
    return reply


def _report(run: Run, step: str, fraction: float | None, news: str) -> None:
    run.progress(f"{step}: {news}", fraction)
