from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from config.errors import ConflictError
from jobs import api as jobs
from jobs.models import Job
from jobs.views import file_of
from workspace.api.scope import A_FILE, CourseViewSet


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = ["id", "title", "status", "step", "fraction", "message", "file_name", "created_at"]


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
        job = self.get_object()
        if not (job.is_cancellable or job.is_finished):
            raise ConflictError("This job completes a change that is already saved, so it cannot be cancelled.")
        jobs.cancel(job)
        return Response(JobSerializer(self.get_object()).data)

    @extend_schema(responses=A_FILE)
    @action(["get"], detail=True)
    def file(self, request: Request, **_: Any) -> FileResponse:
        """What a job with a `file_name` made. It is kept for a day, for the person who asked."""
        return file_of(self.member, self.get_object())
