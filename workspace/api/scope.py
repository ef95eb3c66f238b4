"""What the viewsets share. Like a page, each starts from the caller's membership of the course."""

from collections.abc import Iterable
from typing import Any

import django_filters
from django.db.models import Model, QuerySet
from django.forms import BaseForm, IntegerField
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import exceptions, permissions, serializers, viewsets
from rest_framework.request import Request

from accounts.models import Course, Membership, Role
from accounts.permissions import membership

ID = "[0-9]{1,18}"
A_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


def an_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=10**18, **options)


def parameter(name: str, kind: Any = int, **options: Any) -> OpenApiParameter:
    return OpenApiParameter(name, kind, **options)


def checked(form: BaseForm) -> Any:
    """A page's own form, so that a rule is written once."""
    if not form.is_valid():
        raise exceptions.ValidationError({name: list(errors) for name, errors in form.errors.items()})
    return form


def validated(serializer: serializers.Serializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


class IdFilter(django_filters.NumberFilter):
    """A plain number, as a choice among rows would tell of other courses' ids."""

    field_class = IntegerField

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, min_value=1, max_value=10**18, **options)


class CourseViewSet(viewsets.GenericViewSet):
    """For authors, unless `roles`, here or on an action, says otherwise."""

    roles: tuple[Role, ...] = (Role.AUTHOR,)
    model: type[Model]
    member: Membership
    lookup_value_regex = ID

    def initial(self, request: Request, course_id: str, **arguments: Any) -> None:
        super().initial(request)
        self.member = membership(request.user, int(course_id))
        if self.member.role not in self.allowed_roles():
            raise exceptions.PermissionDenied(f"This is not for the role of {self.member.role}.")
        if self.course.archived_at and request.method not in permissions.SAFE_METHODS:
            raise exceptions.PermissionDenied("This course is archived, so nothing in it can be changed.")

    def allowed_roles(self) -> tuple[Role, ...]:
        return self.roles

    @property
    def course(self) -> Course:
        return self.member.course

    def in_course_time(self) -> timezone.override:
        return timezone.override(self.course.time_zone)

    def rows(self) -> QuerySet:
        raise NotImplementedError

    def get_queryset(self) -> QuerySet:
        # The schema is drawn up without a caller.
        return self.model._default_manager.none() if getattr(self, "swagger_fake_view", False) else self.rows()

    def given(self, shape: type[serializers.Serializer], **options: Any) -> dict[str, Any]:
        return validated(shape(data=self.request.data, **options))

    def file_format(self, offered: Iterable[str], usual: str) -> str:
        return serializers.ChoiceField(list(offered)).run_validation(self.request.query_params.get("format", usual))


def picked(rows: QuerySet, ids: list[int]) -> list[Any]:
    """In the order given. An id from another course is simply not there."""
    found = rows.in_bulk(ids)
    if missing := [pk for pk in ids if pk not in found]:
        raise exceptions.ValidationError(
            {"detail": f"{rows.model._meta.verbose_name} {missing[0]} is not available here."}
        )
    return [found[pk] for pk in dict.fromkeys(ids)]
