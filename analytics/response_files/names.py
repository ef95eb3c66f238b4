"""Finding columns by their headings, and persons and items by their ids, however a program respelled them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from config.errors import InputError
from config.phrases import some_of
from tables.columns import Columns

# In order of preference, as `bare` gives them.
HEADINGS = {
    "person": "person personid learner learnerid student studentid anonstudentid participant participantid respondent"
    " respondentid candidate candidateid examinee pseudonym username user userid studentnumber zipgradeid sid id"
    " subject subjectid email emailaddress idnumber sisid player name fullname studentname yourname",
    "first_name": "firstname givenname forename",
    "last_name": "lastname surname familyname",
    "attempt": "attempt attemptnumber attemptno",
    "started": "started startedon starttime startdate submitted submissiontime timestamp time datetime date",
    "item": "item itemid question questionid itemname",
    "correct": "correct iscorrect outcome score scored resp right result mark",
    "choice": "choice option answer response chosen selected",
    "seconds": "seconds secs duration responsetime rt timetaken timespent",
    "time": "time timestamp datetime date answeredat order",
    "concept": "concept topic skill",
    "proficiency": "proficiency",
    "key": "key answerkey correctanswer correctoption correct answer solution",
    "rating": "rating authorrating",
    "group": "group",
    "self_rating": "selfrating selfratedlevel selflevel",
    "grade": "grade coursegrade",
}
ABOUT_PERSONS = (
    "gender sex female male age class section booklet form version keyversion status state major consent completed"
    " completiontime duration timetaken"
)
IDENTITY = {name for role in ("person", "first_name", "last_name") for name in HEADINGS[role].split()}
NOT_ITEMS = {
    *ABOUT_PERSONS.split(),
    *IDENTITY,
    *(
        name
        for role in ("attempt", "started", "time", "proficiency", "group", "self_rating", "grade")
        for name in HEADINGS[role].split()
    ),
}
_TOTAL = re.compile(
    r"(grand|raw|final|overall|test|exam|quiz)?(total|sum|percent|percentage)(score|points|marks?|correct|right)?"
    r"(outof|of)?\d*(pts|points|marks)?|(raw|final|overall|test|exam|quiz)?(score|points|marks?)|(n|num|number)correct"
)
KNOWN_HEADINGS = {name for names in HEADINGS.values() for name in names.split()}


def bare(heading: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    return re.sub(r"\(\D*\)|[\W_]", "", heading.casefold())


def is_total(heading: str) -> bool:
    """As “Total (13)” and “Score /20” are, though not “Score 20”, which is the twentieth."""
    return bool(_TOTAL.fullmatch(bare(re.sub(r"(?<=\w) ?(/ ?[\d.,]+|\([\d.,/ ]+\))$", "", heading))))


def heading_of(columns: Columns, role: str) -> str | None:
    found = {bare(heading): heading for heading in reversed(columns.by_heading)}
    return next((found[name] for name in HEADINGS[role].split() if name in found), None)


def required_heading(columns: Columns, name: str) -> str:
    [position] = match([name], list(columns.by_heading))
    if position is None:
        raise InputError(f"{columns.place}: no column is headed “{name}”. The headings are {some(columns.by_heading)}.")
    return list(columns.by_heading)[position]


def match(names: Iterable[str], among: Sequence[str]) -> list[int | None]:
    """Where each name stands in `among`: as it is, or else as the only one that differs by spelling alone."""
    exact = {name: position for position, name in enumerate(among)}
    found = [(name, exact.get(name)) for name in names]
    taken = {position for _, position in found}
    if None not in taken:
        return [position for _, position in found]
    spellings: dict[str, list[int]] = defaultdict(list)
    claims: dict[str, list[int]] = defaultdict(list)
    for place, name in enumerate(among):
        spellings[_loose(name)].append(place)
    for number, (name, position) in enumerate(found):
        if position is None:
            claims[_loose(name)].append(number)
    positions = [position for _, position in found]
    for spelling, numbers in claims.items():
        if len(numbers) == len(spellings[spelling]) == 1 and spellings[spelling][0] not in taken:
            positions[numbers[0]] = spellings[spelling][0]
    return positions


def _loose(name: str) -> str:
    """A spreadsheet turns 007 into 7 or 7.0, and R turns “1 a” into X1.a."""
    if whole := re.fullmatch(r"[X#]?0*(\d+)([.,]0+)?", name):
        return whole[1]
    if re.fullmatch(r"\d{1,3}(,\d{3})+", name):
        return name.replace(",", "")
    return re.sub(r"[\W_]", ".", re.sub(r"^X(?=\d)", "", name).casefold())


def some(names: Iterable[str]) -> str:
    return some_of([f"“{name[:40]}”" for name in names]) or "none"
