"""The vetting queue: the drafts that match the bank's filters, one at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import id_in
from jobs.models import Job
from questions.bank import changes
from questions.bank.filters import BankFilter
from questions.bank.views import to_job
from questions.editor import views as editor
from questions.models import Question
from questions.vetting import decisions, queue
from questions.vetting.views import deciding

# Where in the queue the author is. The rest of the query string says what the queue holds.
PLACES = ("at", "after", "before", "edit", "page")


@course_view(Role.AUTHOR)
def vet(request: HttpRequest, member: Membership) -> HttpResponse:
    query = request.GET.copy()
    for name in PLACES:
        query.pop(name, None)
    filters = BankFilter(query.dict() | {"status": Question.Status.DRAFT}, member.course)
    drafts, here = filters.questions(), f"{request.path}?{query.urlencode()}{'&' * bool(query)}"
    in_view = id_in(request.POST, "question")
    context = {"here": here, "test_id": id_in(query, "test")}

    if "undo" in request.POST:
        undone = deciding.undo(request, member, here)
        return to_job(request, undone) if isinstance(undone, Job) else redirect(f"{here}at={undone or in_view}")
    if "edit" in request.GET:
        edited = id_in(request.GET, "edit")
        version, editing = editor.open_editor(request, member, edited)
        if version:
            if version.pk != editing["question"].current_id:
                decisions.record_edit(member, version)
            return redirect(f"{here}at={edited}")
        return render(request, "questions/vet_edit.html", context | editing | {"cancel_url": f"{here}at={edited}"})
    if request.method == "POST":
        onward = f"{here}after={in_view}"
        if isinstance(decided := deciding.act(request, member, in_view, onward), Job):
            return to_job(request, decided)
        return redirect(onward if decided else f"{here}at={in_view}")

    as_of = changes.latest(member.course_id)
    shown = member.course.questions.filter(pk=id_in(request.GET, "at")).first()
    if before := id_in(request.GET, "before"):
        shown = queue.previous_in(drafts, before)
    shown = shown or queue.next_in(drafts, id_in(request.GET, "after"))
    progress = {
        "as_of": as_of,
        "left": drafts.count(),
        "is_narrowed": filters.in_use() != ["status"],
        "tally": queue.tally(member.course),
        "tally_limit": queue.TALLY_LIMIT,
        "last": decisions.last_decision(member),
    }
    return render(request, "questions/vet.html", context | progress | (deciding.in_view(shown) if shown else {}))
