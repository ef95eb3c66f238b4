"""The administrator's pages. They manage accounts, and open no course."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import invitations
from accounts.forms import RightsForm
from accounts.models import User
from accounts.names import plain
from accounts.permissions import administrator_view
from accounts.views.links import show_invitation, show_reset_link
from config.pages import page_of, posted


@administrator_view
def users(request: HttpRequest) -> HttpResponse:
    if "withdraw" in request.POST:
        invitations.pending().filter(course=None).delete()
    elif request.method == "POST":
        return show_invitation(request, invitations.invite(), "teacher")
    words = request.GET.get("search", "").strip()
    found = User.objects.filter(Q(plain_name__contains=plain(words) or words) | Q(username__icontains=words))
    context = {
        "page": page_of(request, found.order_by("plain_name", "pk")),
        "unused": invitations.pending().filter(course=None).count(),
    }
    return render(request, "accounts/users.html", context)


@administrator_view
def user(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    form = RightsForm(posted(request), instance=person)
    # The last administrator cannot step down, because no one can demote themselves.
    form.fields["is_administrator"].disabled = person == request.user
    if form.is_valid():
        form.save()
        messages.success(request, f"{person} is saved.")
        return redirect("accounts:users")
    return render(request, "accounts/user.html", {"person": person, "form": form})


@require_POST
@administrator_view
def reset_user(request: HttpRequest, user_id: int) -> HttpResponse:
    return show_reset_link(request, get_object_or_404(User, pk=user_id))
