"""Who may open a page, and who may act on whom."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from accounts.models import Course, Membership, Role, User
from config.rows import first

View = Callable[..., HttpResponseBase]


def signed_in(request: HttpRequest) -> User:
    """The middleware has already turned everyone else away."""
    return cast(User, request.user)


def membership(user: User, course_id: int) -> Membership:
    member = first(Membership, "course_id = %s AND user_id = %s AND is_active", course_id, user.pk)
    if not member or not (course := first(Course, "id = %s", course_id)):
        raise Http404
    member.course = course
    return member


def course_view(*roles: Role, even_if_archived: bool = False) -> Callable[[View], View]:
    """Turn a URL's `course_id` into the visitor's membership, which the view gets as its second argument.

    To an outsider the course does not exist. Templates find the membership in `request.member`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def scoped(request: HttpRequest, course_id: int, **arguments: Any) -> HttpResponseBase:
            member = membership(signed_in(request), course_id)
            request.member = member  # type: ignore[attr-defined]
            if member.role not in roles:
                raise PermissionDenied
            if member.course.archived_at and request.method == "POST" and not even_if_archived:
                return render(request, "accounts/archived.html", status=403)
            with timezone.override(member.course.time_zone):
                response = view(request, member, **arguments)
            # On a shared computer, Back must not show keys or marks to the next person.
            add_never_cache_headers(response)
            return response

        return scoped

    return decorate


def administrator_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not signed_in(request).is_administrator:
            raise PermissionDenied
        return view(request, **arguments)

    return guarded


def is_privileged(user: User) -> bool:
    """Whether their password opens keys or other people's accounts, and so must never cross a network unencrypted."""
    authoring = user.memberships.filter(role=Role.AUTHOR, is_active=True)
    return user.is_administrator or user.may_create_courses or authoring.exists()


def resettable_by(author: User) -> QuerySet[User]:
    """A new password hands over the whole account, so it must open nothing that the author cannot see already."""
    own_courses = author.memberships.filter(role=Role.AUTHOR, is_active=True).values("course")
    further = Membership.objects.filter(user=OuterRef("pk")).exclude(role=Role.LEARNER, course__in=own_courses)
    return User.objects.filter(~Exists(further), is_administrator=False, may_create_courses=False)


def may_reset_password(author: User, person: User) -> bool:
    return resettable_by(author).filter(pk=person.pk).exists()
