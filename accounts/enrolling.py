"""Enrolling a class list: finding the people who are known already, and making accounts for the others."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from accounts.class_lists import Listed
from accounts.courses import audit
from accounts.models import Membership, Role, User
from accounts.names import plain
from accounts.passwords import set_slip_password
from accounts.slips import Slip
from config.errors import InputError

SUFFIX_DIGITS = "23456789"


@dataclass
class Enrolment:
    """Every row gets a slip, was here already, or is left out."""

    slips: list[Slip] = field(default_factory=list)
    already_here: int = 0
    left_out: list[str] = field(default_factory=list)
    # Where a name alone decided whether two are one person.
    to_check: list[str] = field(default_factory=list)
    # Learners whom the list does not name. They stay.
    unlisted: list[str] = field(default_factory=list)


def enrol(author: Membership, rows: list[Listed]) -> Enrolment:
    """Whoever is in the course already stays as they are, so a longer list can be imported again."""
    enrolment = _Matcher(author, rows).match()
    try:
        _save(author, enrolment.slips)
    except IntegrityError:
        raise InputError("Some of these people were enrolled just now. Import the list again for the rest.") from None
    return enrolment


class _Matcher:
    def __init__(self, author: Membership, rows: list[Listed]) -> None:
        self.rows, self.enrolment = rows, Enrolment()
        usernames = {row.username for row in rows}
        self.accounts = User.objects.in_bulk(usernames, field_name="username")
        self.taken = set(User.objects.values_list("username", flat=True)) | usernames
        self.members = {member.user: member for member in author.course.members.by_name() if member.user}
        learners = [user for user, member in self.members.items() if member.role == Role.LEARNER]
        # Those whom no row claims by their username may be meant by a row with their name.
        self.unclaimed = dict.fromkeys(user for user in learners if user.username not in usernames)
        self.by_name, self.by_plain_name = defaultdict(list), defaultdict(list)
        for user in self.unclaimed:
            self.by_name[_spelling(user.name)].append(user)
            self.by_plain_name[user.plain_name].append(user)
        self.unknown_names = Counter(_spelling(row.name) for row in rows if row.username not in self.accounts)

    def match(self) -> Enrolment:
        for row in self.rows:
            if account := self.accounts.get(row.username):
                self._by_username(row, account)
            else:
                self._by_name(row)
        self.enrolment.unlisted = [str(self.members[user]) for user in self.unclaimed if self.members[user].is_active]
        return self.enrolment

    def _by_username(self, row: Listed, account: User) -> None:
        is_theirs = sorted(account.plain_name.split()) == sorted(plain(row.name).split())
        if is_theirs and account in self.members:
            self._already_here(row, account)
        elif is_theirs:
            self.enrolment.slips.append(Slip(account))
        elif account in self.members:
            advice = "If that is someone else, correct the row and import the list again."
            self._leave_out(row, f"the username is that of {account.name}, of this course. {advice}")
        else:
            self._leave_out(row, "an account with another name has that username. If it is theirs, invite them.")

    def _by_name(self, row: Listed) -> None:
        name = _spelling(row.name)
        known = [user for user in self.by_name[name] if not _are_two_people(row, user)]
        theirs = " or ".join(user.username for user in known)
        if not known:
            self._add(row)
        elif self.unknown_names[name] > 1 or (row.username and len(known) > 1):
            advice = "Give that username in the row that is theirs, and import the list again."
            self._leave_out(row, f"someone of that name is in the course as {theirs}, and may be this one. {advice}")
        else:
            self._already_here(row, next((user for user in known if self.members[user].is_active), known[0]))
            if row.username and self.members[known[0]].is_active:
                self.enrolment.to_check.append(
                    f"{row} is taken to be the learner who signs in as {theirs}, and keeps that username."
                    f" If they are two people, add a row with the username {theirs} and import the list again."
                )

    def _add(self, row: Listed) -> None:
        user = User(name=row.name, username=row.username or self._new_username(row.name))
        self.enrolment.slips.append(Slip(user, set_slip_password(user)))
        if namesakes := self.by_plain_name[plain(row.name)]:
            others = " and ".join(f"{other.name} ({other.username})" for other in namesakes)
            self.enrolment.to_check.append(f"{row} is enrolled beside {others}. If they are one person, remove one.")

    def _already_here(self, row: Listed, user: User) -> None:
        member = self.members[user]
        self.unclaimed.pop(user, None)
        if not member.is_active:
            self._leave_out(row, "they were removed from this course. To bring them back, invite them.")
        elif member.role != Role.LEARNER:
            self._leave_out(row, f"they are in this course as {member.role}, and stay so.")
        else:
            self.enrolment.already_here += 1

    def _leave_out(self, row: Listed, cause: str) -> None:
        self.enrolment.left_out.append(f"{row}: {cause}")

    def _new_username(self, name: str) -> str:
        stem = username = _username_stem(name)
        while username in self.taken:
            username = stem + get_random_string(4, SUFFIX_DIGITS)
        self.taken.add(username)
        return username


def _spelling(name: str) -> str:
    """Accents count here: Hà and Hạ are two people."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _username_stem(name: str) -> str:
    return slugify(plain(name)).replace("-", ".")[:40] or "learner"


def _are_two_people(row: Listed, user: User) -> bool:
    """One person does not have two e-mail addresses, or two student numbers, in a school's lists."""
    if "@" in row.username or "@" in user.username:
        return "@" in row.username and "@" in user.username
    was_made_up = user.username.rstrip(SUFFIX_DIGITS) == _username_stem(user.name)
    return not was_made_up and all(re.search(r"\d", username) for username in (row.username, user.username))


@transaction.atomic
def _save(author: Membership, slips: list[Slip]) -> None:
    course = author.course
    User.objects.bulk_create(slip.user for slip in slips if slip.password)
    Membership.objects.bulk_create(Membership(course=course, user=slip.user, role=Role.LEARNER) for slip in slips)
    course.members.all().mark_namesakes()
    course.has_class_list = True
    course.save(update_fields=["has_class_list"])
    audit(author, f"Enrolled learners from a class list: {len(slips)}")
