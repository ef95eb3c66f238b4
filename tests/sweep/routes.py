"""Reads addresses/, for the sweep and for benchmarks/site.py.

Who may do what, as docs/people.md and docs/api.md promise it. Everyone else must be refused.
A [heading] is the start of the addresses below it. (a|b) stands for each in turn, and $name for something in
furnishing.py. The last column is what a write sends; in a form, @ starts the content of a file.
"learner" has a coach and has finished their tests. "sitter" is a learner with no coach, in the middle of a test.
"""

import re
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("addresses")
LEARNERS = {"learner", "sitter"}
MEMBERS = {"author", "expert", "researcher", "coach", *LEARNERS}
# The outsider is the author of another course. The administrator is in no course.
SIGNED_IN = {*MEMBERS, "outsider", "administrator"}
VISITORS = {*SIGNED_IN, "signed-out"}
GROUPS = {
    "anyone": VISITORS,
    "signed-in": SIGNED_IN,
    "members": MEMBERS,
    "learners": LEARNERS,
    "analysts": {"author", "researcher"},
    "teachers": {"author", "outsider"},
    "nobody": set(),
    **{visitor: {visitor} for visitor in VISITORS},
}


class Route(NamedTuple):
    method: str
    address: str
    allowed: frozenset[str] = frozenset()
    body: str = ""

    def __str__(self):
        return f"{self.method} {self.address}"

    @property
    def usual_visitor(self):
        """Someone who is allowed: for a page that is open to anyone, a newcomer."""
        return min(
            self.allowed, key=lambda visitor: (visitor != "signed-out", visitor != "author", visitor), default="author"
        )


def spelled_out(address):
    if not (found := re.search(r"\((.*?)\)", address)):
        return [address]
    return [each for part in found[1].split("|") for each in spelled_out(address.replace(found[0], part, 1))]


def read_routes():
    for line in [line for file in sorted(FOLDER.glob("*.txt")) for line in file.read_text().splitlines()]:
        if line.startswith("["):
            start = line.strip("[]")
        elif line and not line.startswith("#"):
            who, methods, addresses, *body = re.split(r" {2,}", line)
            allowed = frozenset().union(*(GROUPS[name] for name in who.split()))
            for address in spelled_out(addresses):
                for method in methods.split():
                    yield Route(method, start + address.removeprefix("."), allowed, *body)


ROUTES = list(read_routes())
