from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import id_in
from questions import ratings
from questions.models import Version


@course_view(Role.EXPERT)
def rate(request: HttpRequest, member: Membership) -> HttpResponse:
    left = ratings.left_to_rate(member)
    if (value := request.POST.get("value", "")) in map(str, ratings.SCALE):
        versions = Version.objects.filter(question__course=member.course)
        ratings.rate(member, get_object_or_404(versions, pk=id_in(request.POST, "version")), int(value))
        return redirect(request.path)
    context = {"question": left.order_by("pk").first(), "left": left.count(), "scale": ratings.SCALE}
    return render(request, "questions/rate.html", context | {"done": member.ratings.count()})
