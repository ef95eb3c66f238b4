"""A test as learners will meet it, on screen and on paper. Nothing here records anything."""

import secrets
from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.assembly import slots
from assessments.delivery import attempts, saving, shown_questions
from assessments.models import Attempt
from assessments.paper import printing
from config.errors import InputError


@course_view(Role.AUTHOR)
def preview(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    """The learners' own page, on an attempt that exists only in the browser."""
    test = get_object_or_404(member.course.tests, pk=test_id)
    if not (layout := attempts.lay_out(test)):
        return redirect(test)
    rehearsal = Attempt(layout=layout, deadline=timezone.now() + timedelta(minutes=test.minutes))
    exam = {
        "isPreview": True,
        "questions": shown_questions.questions(test, layout),
        "state": saving.state_of(rehearsal),
        "storageKey": f"ontoquiz/preview/{secrets.token_hex(8)}/",
        "doneUrl": test.get_absolute_url(),
    }
    return render(request, "assessments/preview.html", {"test": test, "exam": exam})


@course_view(Role.AUTHOR)
def on_paper(request: HttpRequest, member: Membership, test_id: int, sheet: str) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    form = request.GET.get("form", printing.FORMS[0])
    if form not in printing.FORMS:
        raise Http404
    if sheet == "paper":
        try:
            slots.check_ready(test)
        except InputError as error:
            messages.error(request, str(error))
            return redirect(test)
    context = {"test": test, "booklet": printing.booklet(test, form), "forms": printing.FORMS, "sheet": sheet}
    return render(request, f"assessments/print/{sheet}.html", context)
