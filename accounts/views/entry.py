"""Getting in: signing in and up, invitations and passwords."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.views.generic import FormView

from accounts import invitations
from accounts.forms import PASSWORD_ADVICE, SignInForm, SignUpForm
from accounts.models import ROLE_PURPOSES, Role, User
from accounts.passwords import reset_tokens
from accounts.permissions import is_privileged, signed_in
from config.errors import InputError
from config.network import is_exposed
from config.pages import posted


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def offers_demo_roles(request: HttpRequest) -> bool:
    """The demo's accounts need no password, so only the person at this computer gets them."""
    is_proxied = settings.BEHIND_PROXY or "X-Forwarded-For" in request.headers
    return settings.DEMO and not is_proxied and request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")


class SignIn(auth.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_redirect_url(self) -> str:
        """Whoever typed the bare address, as a sign-in slip gives it, asked for no page in particular."""
        wanted = super().get_redirect_url()
        return "" if wanted == reverse("workspace:courses") else wanted

    def get_default_redirect_url(self) -> str:
        """A learner with one course has nothing to choose."""
        match list(signed_in(self.request).memberships.filter(is_active=True).values_list("role", "course")[:2]):
            case [(Role.LEARNER, course_id)]:
                return reverse("assessments:mine", args=[course_id])
        return super().get_default_redirect_url()

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        demo_roles = ROLE_PURPOSES if offers_demo_roles(self.request) else {}
        context = super().get_context_data(demo_roles=demo_roles, is_unclaimed=not User.objects.exists(), **context)
        # On a small screen, focus would scroll past the demo's roles.
        context["form"].fields["username"].widget.attrs["autofocus"] = not demo_roles
        return context


def _refuse_exposed(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/exposed.html", status=403)


class NewPassword(SuccessMessageMixin, FormView):
    template_name: str | None = "accounts/password.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return _refuse_exposed(request) if self._is_unsafe() else super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return _refuse_exposed(request) if self._is_unsafe() else super().post(request, *args, **kwargs)

    def _is_unsafe(self) -> bool:
        return is_exposed(self.request) and is_privileged(self.get_form_kwargs()["user"])

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["new_password1"].help_text = PASSWORD_ADVICE
        form.fields["new_password2"].help_text = ""
        return form


class ChangePassword(NewPassword, auth.PasswordChangeView):
    success_url = reverse_lazy("workspace:courses")
    success_message = "Your password is changed."


class ResetPassword(NewPassword, auth.PasswordResetConfirmView):
    token_generator = reset_tokens
    success_url = reverse_lazy("accounts:sign_in")
    success_message = "Your password is set. Sign in with it."

    def form_valid(self, form: Any) -> HttpResponse:
        # Whoever had the account before must not keep a way in.
        form.user.tokens.all().delete()
        return super().form_valid(form)


def admit(request: HttpRequest, heading: str, purpose: str, welcome: Callable[[User], HttpResponse]) -> HttpResponse:
    """The page behind a link. A visitor confirms, or signs up first; no account is made if `welcome` refuses."""
    visitor = request.user if isinstance(request.user, User) else None
    form = None if visitor else SignUpForm(posted(request))
    if request.method == "POST" and (form is None or form.is_valid()):
        # Hashing the password is slow, so it comes before the transaction.
        user = form.save(commit=False) if form else visitor
        assert user
        try:
            with transaction.atomic():
                if form:
                    user.save()
                response = welcome(user)
        except InputError as error:
            messages.error(request, str(error))
        except IntegrityError:
            messages.error(request, "That account has just been made. If it is yours, sign in.")
        else:
            if form:
                sign_in_as(request, user)
            return response
    return render(request, "accounts/admit.html", {"heading": heading, "purpose": purpose, "form": form})


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    found = invitations.find(token)
    if not found:
        return render(request, "accounts/spent_link.html", status=404)
    if is_exposed(request) and (found.role == Role.AUTHOR or not found.course):
        return _refuse_exposed(request)

    def welcome(user: User) -> HttpResponse:
        invitations.accept(found, user)
        return redirect("workspace:course", found.course_id) if found.course_id else redirect("workspace:courses")

    if found.course:
        return admit(request, f"Join {found.course}", f"You are invited in the role of {found.role}.", welcome)
    if found.makes_administrator:
        purpose = "You will be the administrator, who creates courses and invites other teachers."
        return admit(request, "Welcome to Ontoquiz", purpose, welcome)
    return admit(request, "Welcome to Ontoquiz", "You are invited as a teacher, who creates courses.", welcome)
