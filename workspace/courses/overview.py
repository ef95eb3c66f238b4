"""The loop as four steps, each with its count and its next action."""

from dataclasses import dataclass

from django.urls import reverse

from accounts.models import Course
from assessments.models import Attempt
from config.phrases import counted
from questions.models import Question

LISTS = ("ontologies:list", "questions:bank", "assessments:list", "analytics:list")


@dataclass
class Step:
    title: str
    count: int
    unit: str
    advice: str
    action: str
    url: str
    is_next: bool = False


def steps(course: Course) -> list[Step]:
    found = [step(course) for step in (_sources, _questions, _tests, _results)]
    if course.archived_at:
        for step, route in zip(found, LISTS, strict=True):
            step.action, step.url = f"See the {step.title.lower()}", reverse(route, args=[course.pk])
        return found
    # The next thing to do follows the furthest step that has anything in it.
    reached = max((position + 1 for position, step in enumerate(found) if step.count), default=0)
    found[min(reached, len(found) - 1)].is_next = True
    return found


def _sources(course: Course) -> Step:
    count = course.ontologies.count()
    advice = "The facts that your questions are made from: a spreadsheet, or an OWL or RDF file."
    action, route = ("See the sources", "ontologies:list") if count else ("Upload a source", "ontologies:upload")
    return Step("Sources", count, "uploaded", advice, action, reverse(route, args=[course.pk]))


def _questions(course: Course) -> Step:
    approved = course.questions.filter(status=Question.Status.APPROVED).count()
    if drafts := course.questions.filter(status=Question.Status.DRAFT).count():
        advice = f"{counted(drafts, 'draft waits', 'drafts wait')} for you to approve, edit or reject."
        action, url = "Vet the drafts", reverse("questions:vet", args=[course.pk])
    else:
        advice = "Generate questions, each with a predicted difficulty, and approve the good ones."
        action, url = "Generate questions", reverse("questions:generate", args=[course.pk])
        if len(sources := course.ontologies.values_list("pk", flat=True)[:2]) == 1:
            url = reverse("questions:what_to_ask", args=[course.pk, sources[0]])
    return Step("Questions", approved, "approved", advice, action, url)


def _tests(course: Course) -> Step:
    states = [test.state for test in course.tests.all()]
    if not states:
        advice = "Choose how many questions of each level or concept, and how long. Learners join by link."
        return Step("Tests", 0, "built", advice, "Build a test", reverse("assessments:new", args=[course.pk]))
    advice = ", ".join(f"{states.count(state)} {state}" for state in dict.fromkeys(states)) + "."
    return Step("Tests", len(states), "built", advice, "See the tests", reverse("assessments:list", args=[course.pk]))


def _results(course: Course) -> Step:
    finished = Attempt.objects.filter(test__course=course, closed_at__isnull=False)
    advice = "How hard each question really was, against what was predicted."
    if simulated := finished.filter(learner__is_simulated=True).count():
        advice += f" {simulated:,} of the attempts are simulated."
    count = finished.count()
    unit = "attempt" if count == 1 else "attempts"
    return Step("Results", count, unit, advice, "See the results", reverse("analytics:list", args=[course.pk]))
