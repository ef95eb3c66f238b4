from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import id_in, posted
from ontologies.api import browser_of
from ontologies.views.frame import WORDS
from questions.authoring.forms.generating import GenerateForm
from questions.authoring.generating import start_generating

TOPICS_OFFERED = 12


@course_view(Role.AUTHOR)
def generate(request: HttpRequest, member: Membership) -> HttpResponse:
    initial = {"ontology": request.GET.get("ontology"), "topic": request.GET.getlist("topic")}
    form = GenerateForm(posted(request), member.course, initial)
    if form.is_valid():
        return redirect(start_generating(member, form.cleaned_data["ontology"], form.request))
    return render(
        request, "questions/generate.html", {"form": form, "has_ontologies": member.course.ontologies.exists()}
    )


@course_view(Role.AUTHOR)
def topics(request: HttpRequest, member: Membership) -> HttpResponse:
    """A fragment: the topics that are ticked, then those that match the search or, without one, the largest classes."""
    ontology = get_object_or_404(member.course.ontologies, pk=id_in(request.GET, "ontology"))
    version = ontology.latest_version()
    browser = browser_of(version)
    index = browser.index
    ticked = index.numbers(request.GET.getlist("topic"))
    if words := request.GET.get("search", "").strip():
        found = browser.search(words)
    else:
        found = sorted(index.classes, key=lambda cls: (-len(index.members(cls)), -len(index.subclasses(cls))))
    numbers = dict.fromkeys([*browser.sorted_by_name(ticked), *found[:TOPICS_OFFERED]])
    offered = [
        {
            **browser.mention(number),
            "kind": WORDS[browser.kind(number)][version.is_table],
            "is_ticked": number in ticked,
        }
        for number in numbers
    ]
    return render(request, "questions/topics.html", {"topics": offered})
