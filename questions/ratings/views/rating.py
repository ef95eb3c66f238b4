"""An expert's pages. Nothing on them shows an estimate of difficulty, or anyone else's rating."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in
from questions.models import Rating, Round, Version
from questions.ratings import rounds
from questions.ratings.api import SCALE
from questions.ratings.forms import ResponseForm


@course_view(Role.EXPERT)
def invitations(request: HttpRequest, member: Membership) -> HttpResponse:
    worklists = [rounds.worklist(rating_round, member) for rating_round in rounds.open_to(member)]
    return render(request, "questions/rounds/invitations.html", {"worklists": worklists})


@course_view(Role.EXPERT)
def rate(request: HttpRequest, member: Membership, round_id: int) -> HttpResponse:
    rating_round = rounds.open_to(member).filter(pk=round_id).first()
    if not rating_round:
        lost = ", so your last answer was not saved" if request.method == "POST" else ""
        messages.warning(request, f"That round is not open to you{lost}.")
        return redirect("questions:rate", member.course_id)
    if request.method == "POST":
        return _respond(request, member, rating_round)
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
    return _show(request, work, version, ResponseForm(initial=initial))


def _respond(request: HttpRequest, expert: Membership, rating_round: Round) -> HttpResponse:
    versions = Version.objects.filter(question__rounds=rating_round)
    version, form = get_object_or_404(versions, pk=id_in(request.POST, "version")), ResponseForm(request.POST)
    if form.is_valid():
        try:
            rounds.respond(rating_round, expert, version, **form.cleaned_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return redirect(f"{request.path}?after={version.question_id}")
    return _show(request, rounds.worklist(rating_round, expert), version, form)


def _show(request: HttpRequest, work: rounds.Worklist, version: Version, form: ResponseForm) -> HttpResponse:
    ids = work.question_ids
    place = ids.index(version.question_id) if version.question_id in ids else 0
    context = {"work": work, "version": version, "form": form, "scale": SCALE, "number": place + 1}
    neighbours = {"previous": ids[:place][-1:], "following": ids[place + 1 :][:1]}
    return render(request, "questions/rounds/rate.html", context | neighbours)
