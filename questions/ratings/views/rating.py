"""An expert's pages. Nothing on them shows an estimate of difficulty, or anyone else's rating."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in
from questions.bank import changes
from questions.models import Rating, Round, Version
from questions.ratings import rounds
from questions.ratings.api import SCALE
from questions.ratings.forms import LONGEST_NOTE, ResponseForm


@course_view(Role.EXPERT)
def invitations(request: HttpRequest, member: Membership) -> HttpResponse:
    worklists = [rounds.worklist(rating_round, member) for rating_round in rounds.open_to(member)]
    return render(request, "questions/rounds/invitations.html", {"worklists": worklists})


@course_view(Role.EXPERT)
def rate(request: HttpRequest, member: Membership, round_id: int) -> HttpResponse:
    rating_round = rounds.open_to(member).filter(pk=round_id).first()
    if not rating_round:
        lost = ", so your last answer was not saved" if request.method == "POST" else ""
        typed = f" Your comment was: {comment}" if (comment := request.POST.get("comment", "")[:LONGEST_NOTE]) else ""
        messages.warning(request, f"That round is not open to you{lost}.{typed}")
        return redirect("questions:rate", member.course_id)
    as_of = changes.latest(member.course_id, part=changes.Part.TEXT, question__rounds=rating_round)
    if request.method == "POST":
        return _respond(request, member, rating_round, as_of)
    work, wanted = rounds.worklist(rating_round, member), id_in(request.GET, "at")
    question_id = wanted if wanted in work.question_ids else work.next_after(id_in(request.GET, "after"))
    if question_id is None:
        return render(request, "questions/rounds/rate.html", {"work": work, "previous": work.question_ids[-1:]})
    version = Version.objects.get(current_of=question_id)
    rating = member.ratings.filter(item=version.item_id, kind=Rating.Kind.EXPERT).first()
    remark = member.remarks.filter(item=version.item_id).first()
    initial = {
        "value": rating and rating.value,
        "comment": remark and remark.text,
        "is_fault": remark and remark.is_fault,
    }
    return _show(request, work, version, ResponseForm(initial=initial), as_of)


def _respond(request: HttpRequest, expert: Membership, rating_round: Round, as_of: int) -> HttpResponse:
    """Every way off the page is a button of its form, so that a comment or a report of a fault is never left behind."""
    versions, posted = Version.objects.filter(question__rounds=rating_round), request.POST
    question_id = get_object_or_404(versions, pk=id_in(posted, "version")).question_id
    version, form = versions.get(current_of=question_id), ResponseForm(posted)
    if form.is_valid():
        given, is_leaving = form.cleaned_data, "go" in posted
        try:
            if not is_leaving:
                changes.check(expert, id_in(posted, "as_of"), [question_id], [changes.Part.TEXT])
                rounds.respond(rating_round, expert, version, **given)
                return redirect(f"{request.path}?after={question_id}")
            rounds.keep_comment(rating_round, expert, version, given["comment"], given["is_fault"])
            if posted["go"] == "out":
                return redirect("questions:rate", expert.course_id)
            return redirect(f"{request.path}?at={id_in(posted, 'go')}")
        except changes.StaleError as error:
            form.add_error(None, f"{error} Your answer is not saved yet: here is the question as it now reads.")
        except InputError as error:
            form.add_error(None, str(error))
    return _show(request, rounds.worklist(rating_round, expert), version, form, as_of)


def _show(
    request: HttpRequest, work: rounds.Worklist, version: Version, form: ResponseForm, as_of: int
) -> HttpResponse:
    ids = work.question_ids
    place = ids.index(version.question_id) if version.question_id in ids else 0
    context = {"work": work, "version": version, "form": form, "scale": SCALE, "number": place + 1, "as_of": as_of}
    neighbours = {"previous": ids[:place][-1:], "following": ids[place + 1 :][:1]}
    return render(request, "questions/rounds/rate.html", context | neighbours)
