"""Asking for a second opinion on the drafts that the bank's filters find, and clearing its flags."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import wants_fragment
from questions.assistant.kinds import opinions
from questions.assistant.models import Opinion, Part
from questions.bank.filters import BankFilter, disputed


@course_view(Role.AUTHOR)
@require_POST
def begin(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        return redirect(opinions.begin(member.course, BankFilter(request.GET, member.course).questions()))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(f"{reverse('questions:bank', args=[member.course_id])}?{request.GET.urlencode()}")


@course_view(Role.AUTHOR)
@require_POST
def clear_flag(request: HttpRequest, member: Membership, opinion_id: int) -> HttpResponse:
    """By the opinion's id, so that a newer one, which the author has not seen, stays flagged."""
    opinion = get_object_or_404(Opinion, pk=opinion_id, item__question__course=member.course)
    opinion.is_flagged = False
    opinion.save(update_fields=["is_flagged"])
    question = opinion.item.question
    if not wants_fragment(request):
        return redirect(question)
    return render(request, "assistant/on_question.html", {"question": question, "version": question.version})


def outcome(request: HttpRequest, parts: Sequence[Part], in_view: Part) -> dict[str, Any]:
    consultation = in_view.consultation
    given = opinions.given_in(consultation)
    flagged = disputed(consultation.course.questions.filter(current__item__in=given.values("item")))
    return {
        "judged": given.count(),
        "unsure": given.filter(right__isnull=True).count(),
        "flagged": flagged.select_related("current__item__opinion").order_by("pk"),
    }
