from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.marking.overruled import overruled_items
from config.phrases import some_of
from questions.exchange.views.exporting import export_page
from questions.models import Question


@course_view(Role.AUTHOR, even_if_archived=True)
def export_questions(request: HttpRequest, member: Membership, test_id: int) -> HttpResponseBase:
    """The versions that the test gives, in its order, but never one with a key that is known to be wrong."""
    test = get_object_or_404(member.course.tests, pk=test_id)
    overruled, versions, left_out = overruled_items(member.course), [], []
    for slot in test.slots.select_related("version__question__current"):
        question = slot.version.question
        version = question.version if slot.version.item_id in overruled else slot.version
        if version.item_id in overruled or question.status == Question.Status.REJECTED:
            left_out.append(str(slot.position))
        else:
            versions.append(version.pk)
    if left_out and request.method == "GET" and "format" not in request.GET:
        messages.warning(
            request, f"Left out, as rejected, or re-marked and not yet corrected: number {some_of(left_out)}."
        )
    return export_page(request, member, versions, test.title, test.get_absolute_url())
