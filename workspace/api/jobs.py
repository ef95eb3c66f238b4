from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from jobs import api as jobs
from jobs.models import Job
from workspace.api.scope import CourseViewSet


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = ["id", "title", "status", "step", "fraction", "message", "created_at"]


def accepted(job: Job) -> Response:
    return Response(JobSerializer(job).data, status=202)


class Jobs(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseViewSet):
    """Background work. Ask again until its status is done, failed or cancelled."""

    roles = (Role.AUTHOR, Role.RESEARCHER)
    model, serializer_class = Job, JobSerializer
    filterset_fields = ["status"]

    def rows(self) -> QuerySet[Job]:
        return jobs.visible_to(self.member).order_by("-pk")

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, **_: Any) -> Response:
        jobs.cancel(self.get_object())
        return Response(JobSerializer(self.get_object()).data)
