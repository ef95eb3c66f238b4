"""There is no mail server: whoever makes a link passes it on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.passwords import reset_path
from config.pages import public_link


def show_invitation(request: HttpRequest, path: str, role: str) -> HttpResponse:
    return _show(request, path, f"Invitation for one {role}", "It lets one person in, within 14 days.")


def show_reset_link(request: HttpRequest, person: User) -> HttpResponse:
    terms = f"It lets them choose a new password, once, within 3 days. Their username is {person.username}."
    return _show(request, reset_path(person), f"Password link for {person}", terms)


def _show(request: HttpRequest, path: str, heading: str, terms: str) -> HttpResponse:
    context = {"link": public_link(request, path), "heading": heading, "terms": terms}
    return render(request, "accounts/link.html", context)
