from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts.models import Membership, Role
from accounts.permissions import course_view
from questions.exchange.views.exporting import export_page


@course_view(Role.AUTHOR, even_if_archived=True)
def export_questions(request: HttpRequest, member: Membership, test_id: int) -> HttpResponseBase:
    """The versions that the test gives, in its order."""
    test = get_object_or_404(member.course.tests, pk=test_id)
    versions = list(test.slots.order_by("position").values_list("version", flat=True))
    return export_page(request, member, versions, test.title, test.get_absolute_url())
