"""Rating rounds: which questions go before which experts, and how far each has got."""

import hashlib
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import resolve

from accounts import invitations
from accounts.courses import audit
from accounts.models import Course, Invitation, Membership, Role
from config.errors import ConflictError, InputError
from questions.bank import changes
from questions.difficulty import level_of_difficulty
from questions.models import Question, Rating, Remark, Round, Version
from questions.ratings import api as ratings

MOST_QUESTIONS = 2000


def start(
    author: Membership,
    title: str,
    question_ids: Sequence[int],
    experts: Iterable[Membership] = (),
    instructions: str = "",
) -> Round:
    """Without `experts`, it is for every expert of the course."""
    if not 0 < len(question_ids) <= MOST_QUESTIONS:
        raise InputError(f"A round holds from 1 to {MOST_QUESTIONS:,} questions, not {len(question_ids):,}.")
    with transaction.atomic():
        new = author.course.rounds.create(title=title, instructions=instructions)
        new.questions.add(*question_ids)
        new.experts.add(*experts)
        audit(author, f"Started the rating round “{title}”")
    return new


class Terms(NamedTuple):
    title: str
    instructions: str
    expert_ids: frozenset[int]


def terms_of(rating_round: Round) -> Terms:
    return Terms(rating_round.title, rating_round.instructions, frozenset(e.pk for e in rating_round.experts.all()))


@transaction.atomic
def amend(rating_round: Round, shown: Terms, wanted: Terms) -> None:
    """Only what the author changed is written, and not over what someone else has changed since it was shown."""
    now = Round.objects.select_for_update().get(pk=rating_round.pk)
    for name in ("title", "instructions"):
        was, current, new = (getattr(terms, name) for terms in (shown, now, wanted))
        if new != was:
            if current not in (was, new):
                raise ConflictError(f"Meanwhile, someone changed the {name} to “{current}”.")
            setattr(now, name, new)
    now.save(update_fields=["title", "instructions"])
    now.experts.remove(*shown.expert_ids - wanted.expert_ids)
    now.experts.add(*wanted.expert_ids - shown.expert_ids)


@transaction.atomic
def invite(author: Membership, rating_round: Round) -> str:
    """The path of a link that makes one person an expert of the course, and lets them into this round."""
    path = invitations.invite(author.course, Role.EXPERT)
    rating_round.invitations.add(*filter(None, [invitations.find(resolve(path).kwargs["token"])]))
    audit(author, f"Made an invitation for the role of {Role.EXPERT}")
    return path


def admit_invited(invitation: Invitation, member: Membership, **_: Any) -> None:
    for rating_round in invitation.rounds.exclude(experts=None):
        rating_round.experts.add(member)


def stratified_sample(questions: QuerySet[Question], size: int, seed: int | None = None) -> list[int]:
    """Each level, and each concept within it, gets its share of the sample to within one question."""
    chance = random.Random(seed)
    rows = list(questions.order_by("pk").values_list("pk", "current__item__difficulty", "concept"))
    if size >= len(rows):
        return [pk for pk, _, _ in rows]
    chance.shuffle(rows)
    rows.sort(key=lambda row: (level_of_difficulty(row[1]), row[2] or 0))
    # Even steps from a random start, through rows that are sorted by stratum.
    offset = chance.randrange(len(rows))
    return [rows[(offset + step * len(rows)) // size][0] for step in range(size)]


def course_experts(course: Course) -> QuerySet[Membership]:
    """Those who can sign in and rate."""
    experts = course.members.filter(role=Role.EXPERT, is_active=True, user__isnull=False)
    return experts.by_name()


def open_to(expert: Membership) -> QuerySet[Round]:
    return expert.course.rounds.filter(Q(experts=None) | Q(experts=expert), is_open=True).order_by("pk")


def to_be_rated(rating_round: Round) -> QuerySet[Question]:
    """A question that is rejected drops out. One that is edited, other than cosmetically, is rated again."""
    return rating_round.questions.exclude(status=Question.Status.REJECTED)


@dataclass(frozen=True)
class Worklist:
    """One expert's way through a round."""

    round: Round
    question_ids: list[int]
    done: set[int]

    @property
    def left(self) -> int:
        return len(self.question_ids) - len(self.done)

    def next_after(self, question_id: int = 0) -> int | None:
        start = self.question_ids.index(question_id) + 1 if question_id in self.question_ids else 0
        ring = self.question_ids[start:] + self.question_ids[:start]
        return next((pk for pk in ring if pk not in self.done), None)


def worklist(rating_round: Round, expert: Membership) -> Worklist:
    """Each expert has an order of their own, so that neither tiredness nor the bank's order biases the mean."""
    items = dict(to_be_rated(rating_round).values_list("pk", "current__item"))
    seen = {item for rater, item in _seen(rating_round, rater=expert)}
    order = sorted(items, key=lambda pk: hashlib.sha256(f"{rating_round.pk} {expert.pk} {pk}".encode()).digest())
    return Worklist(rating_round, order, {pk for pk, item in items.items() if item in seen})


@transaction.atomic
def respond(
    rating_round: Round, expert: Membership, version: Version, value: int | None, comment: str, is_fault: bool
) -> None:
    """Without a value, the expert has reported a fault or could not judge."""
    _check_response(rating_round, expert, version, comment, is_fault)
    ratings.rate(expert, version, value)
    if comment or value is None:
        ratings.remark(expert, version, comment, is_fault)
    else:
        expert.remarks.filter(item=version.item_id).delete()


@transaction.atomic
def keep_comment(rating_round: Round, expert: Membership, version: Version, comment: str, is_fault: bool) -> None:
    """The expert is leaving the question. A rating that they gave stays; without one, it will come round again."""
    earlier = expert.remarks.filter(item=version.item_id).first()
    if (comment, is_fault) == ((earlier.text, earlier.is_fault) if earlier else ("", False)):
        return
    _check_response(rating_round, expert, version, comment, is_fault)
    is_interim = not earlier or earlier.is_interim
    if earlier and not comment and (is_interim or expert.ratings.filter(item=version.item_id).exists()):
        earlier.delete()
    else:
        ratings.remark(expert, version, comment, is_fault, is_interim=is_interim)


def _check_response(rating_round: Round, expert: Membership, version: Version, comment: str, is_fault: bool) -> None:
    changes.lock(expert.course_id)
    if not open_to(expert).filter(pk=rating_round.pk, questions=version.question_id).exists():
        raise InputError("This round has closed, so that was not saved.")
    if is_fault and not comment:
        raise InputError("Say in the comment what the fault is.")


@dataclass(frozen=True)
class Progress:
    expert: Membership
    done: int


def progress(rating_round: Round) -> list[Progress]:
    """Everyone who is invited, and anyone else who has rated these questions."""
    done = Counter(rater for rater, _ in _seen(rating_round))
    invited = rating_round.experts.all() or course_experts(rating_round.course)
    members = rating_round.course.members.filter(pk__in=[*done, *(expert.pk for expert in invited)])
    return [Progress(expert, done[expert.pk]) for expert in sorted(members.select_related("user"), key=str)]


@dataclass(frozen=True)
class Verdict:
    """What the experts made of one question."""

    question: Question
    values: list[int]
    remarks: list[Remark]

    @property
    def mean(self) -> float | None:
        return mean(self.values) if self.values else None


def verdicts(questions: Sequence[Question]) -> list[Verdict]:
    items = [question.version.item_id for question in questions]
    values, remarks = defaultdict(list), defaultdict(list)
    for item, value in Rating.objects.filter(item__in=items, kind=Rating.Kind.EXPERT).values_list("item", "value"):
        values[item].append(value)
    for remark in Remark.objects.filter(item__in=items).exclude(text="").select_related("rater__user").order_by("pk"):
        remarks[remark.item_id].append(remark)
    return [
        Verdict(question, sorted(values[item]), remarks[item]) for question, item in zip(questions, items, strict=True)
    ]


def _seen(rating_round: Round, **filters: Membership) -> set[tuple[int, int]]:
    """(rater, item) for everything that has been rated, reported or passed over."""
    items = to_be_rated(rating_round).values("current__item")
    rated = Rating.objects.filter(item__in=items, kind=Rating.Kind.EXPERT, **filters).values_list("rater", "item")
    return {*rated, *Remark.objects.filter(item__in=items, is_interim=False, **filters).values_list("rater", "item")}
