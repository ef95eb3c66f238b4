"""Searching, filtering and sorting the bank. The form's fields are the page's query string."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet, TextField
from django.db.models.fields.json import KeyTextTransform, KeyTransform
from django.db.models.functions import Cast

from accounts.models import Course
from config.pages import as_id
from questions.bank import api as bank
from questions.bank.proofreading import FLAW_NAMES, folded
from questions.generated import using
from questions.models import Item, Level, Question, Version

MOST_WORDS = 10

ORDERS: dict[str, tuple[str, Any]] = {
    "": ("Newest first", "-pk"),
    "oldest": ("Oldest first", "pk"),
    "easiest": ("Easiest first", "current__item__difficulty"),
    "hardest": ("Hardest first", "-current__item__difficulty"),
    "answered": ("Most answered first", "-current__item__answers"),
    "concept": ("By concept", F("concept__name").asc(nulls_last=True)),
}
# Only a generated question has a rank. It keeps that when its source is deleted.
ORIGINS = {
    "generated": Q(current__rank__isnull=False),
    "typed": Q(current__rank=None, job=None, external_id=""),
    "imported": Q(current__rank=None) & ~Q(job=None, external_id=""),
}

Questions = QuerySet[Question]


def _choice(*choices: Any, label: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *choices], label=label, required=False)


def _searched(questions: Questions, text: str) -> Questions:
    """Every word must occur in the stem or the options. A question's number or the author's own id finds it too."""
    words = Q(*[Q(current__search_text__contains=word) for word in folded(text).split()[:MOST_WORDS]])
    number = as_id(text.removeprefix("#"))
    return questions.filter(words | Q(external_id=text) | (Q(pk=number) if number else Q()))


def disputed(questions: Questions) -> Questions:
    """Those that a second opinion has flagged, and that no author has since cleared, changed or rejected."""
    return questions.filter(current__item__opinion__is_flagged=True).exclude(status=Question.Status.REJECTED)


def _with_status(questions: Questions, status: str) -> Questions:
    if status in Question.Reason.values:
        return questions.filter(status=Question.Status.REJECTED, reject_reason=status)
    if status in Question.Status.values:
        return questions.filter(status=status)
    if status == "disputed":
        return disputed(questions)
    if status == "practice":
        return questions.filter(is_for_practice=True)
    return bank.flagged(questions) if status == "flagged" else bank.reported(questions)


def _with_flaw(questions: Questions, flaw: str) -> Questions:
    if flaw == "none":
        return questions.filter(current__flaws="")
    return questions.filter(Q(current__flaws__gt="") if flaw == "any" else Q(current__flaws__contains=flaw))


def _from_source(questions: Questions, source: str) -> Questions:
    return questions.filter(ORIGINS.get(source) or Q(current__item__difficulty_source=source))


def _from_template(questions: Questions, template_id: str) -> Questions:
    """As text, or SQLite would take an id of digits for a number."""
    stored_id = KeyTextTransform("id", KeyTransform("template", "current__source"))
    return questions.alias(template_id=Cast(stored_id, TextField())).filter(template_id=template_id)


NARROWERS: dict[str, Callable[[Questions, Any], Questions]] = {
    "search": _searched,
    "status": _with_status,
    "level": bank.at_level,
    "concept": lambda questions, concept: questions.filter(concept=concept),
    "source": _from_source,
    "flaw": _with_flaw,
    "valid": lambda questions, valid: questions.filter(current__valid=valid == "yes"),
    "ontology": lambda questions, ontology: questions.filter(current__ontology_version__ontology=ontology),
    "tag": lambda questions, tag: questions.filter(tags=tag),
    "batch": lambda questions, job: questions.filter(job=job),
    "template": _from_template,
    "iri": lambda questions, iri: questions.filter(Exists(using(Version.objects.filter(pk=OuterRef("current")), iri))),
}


class BankFilter(forms.Form):
    search = forms.CharField(required=False, max_length=200, widget=forms.SearchInput)
    status = _choice(
        *Question.Status.choices,
        ("practice", "Open for practice"),
        ("flagged", "Flagged by a new version of its source"),
        ("disputed", "Flagged by a second opinion"),
        ("reported", "Fault reported by an expert"),
        ("Rejected as", Question.Reason.choices),
    )
    level = _choice(*Level.choices)
    source = _choice(
        ("The question is", [(origin, origin.capitalize()) for origin in ORIGINS]),
        ("Its difficulty is", Item.Source.choices),
        label="Origin",
    )
    flaw = _choice(("any", "Has a flaw"), ("none", "Has none"), ("Has this flaw", list(FLAW_NAMES.items())))
    valid = _choice(("yes", "Yes"), ("no", "No"), label="Easier for experts")
    sort = forms.ChoiceField(
        choices=[(key, label) for key, (label, _) in ORDERS.items()], label="Order", required=False
    )
    batch = forms.IntegerField(required=False, min_value=1, max_value=2**62, widget=forms.HiddenInput)
    template = forms.CharField(required=False, widget=forms.HiddenInput)
    iri = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.course = course
        for name, rows in (("concept", course.concepts), ("ontology", course.ontologies), ("tag", course.tags)):
            self.fields[name] = forms.ModelChoiceField(rows.all(), required=False, empty_label="Any")
        self.fields["ontology"].label = "Source"

    def in_use(self) -> list[str]:
        """The names of the filters that are set."""
        return [name for name in NARROWERS if self.data.get(name)]

    def questions(self) -> Questions:
        """Nothing matches a filter that makes no sense: a bulk action must never reach further than was meant."""
        if not self.is_valid():
            return self.course.questions.none()
        found = self.course.questions.all()
        for name, narrow in NARROWERS.items():
            if wanted := self.cleaned_data[name]:
                found = narrow(found, wanted)
        order = ORDERS[self.cleaned_data["sort"]][1]
        return found.order_by(order) if order in ("pk", "-pk") else found.order_by(order, "pk")
