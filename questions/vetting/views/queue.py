"""The vetting queue: the drafts that match the bank's filters, one at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import id_in, posted
from questions.bank.filters import BankFilter
from questions.bank.views import find
from questions.editor import views as editor
from questions.editor.forms import EditForm
from questions.models import Question
from questions.vetting import decisions
from questions.vetting.views import deciding

# Where in the queue the author is. The rest of the query string says what the queue holds.
PLACES = ("at", "after", "before", "edit", "page")


@course_view(Role.AUTHOR)
def vet(request: HttpRequest, member: Membership) -> HttpResponse:
    query = request.GET.copy()
    for name in PLACES:
        query.pop(name, None)
    filters = BankFilter(query.dict() | {"status": Question.Status.DRAFT}, member.course)
    queue, here = filters.questions(), f"{request.path}?{query.urlencode()}{'&' * bool(query)}"
    context = {"here": here, "test_id": id_in(query, "test")}

    if "undo" in request.POST:
        return redirect(f"{here}at={deciding.undo(request, member) or id_in(request.POST, 'question')}")
    if "edit" in request.GET:
        question = find(member, id_in(request.GET, "edit"))
        version, editing = editor.submit(EditForm(posted(request), member, question))
        if version:
            if version.pk != question.current_id:
                decisions.record_edit(member, version)
            return redirect(f"{here}at={question.pk}")
        return render(request, "questions/vet_edit.html", context | editing | {"cancel_url": f"{here}at={question.pk}"})
    if request.method == "POST":
        question = find(member, id_in(request.POST, "question"))
        return redirect(f"{here}{'after' if deciding.act(request, member, question) else 'at'}={question.pk}")

    shown = member.course.questions.filter(pk=id_in(request.GET, "at")).first()
    if before := id_in(request.GET, "before"):
        shown = decisions.previous_in(queue, before)
    shown = shown or decisions.next_in(queue, id_in(request.GET, "after"))
    progress = {
        "left": queue.count(),
        "is_narrowed": filters.in_use() != ["status"],
        "tally": decisions.tally(member.course),
        "tally_limit": decisions.TALLY_LIMIT,
        "last": decisions.last_decision(member),
    }
    return render(request, "questions/vet.html", context | progress | (deciding.in_view(shown) if shown else {}))
