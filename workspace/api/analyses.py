from typing import Any

from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from analytics.runs import downloads, refreshing
from analytics.runs.views import places, records
from config.pages import id_in
from workspace.api.jobs import JobSerializer, accepted
from workspace.api.scope import A_FILE, CourseViewSet, parameter

SUBJECT = [
    parameter("test", description="With none of `test`, `upload` and `run`, it is of the whole course."),
    parameter("upload"),
    parameter("run", description="A kept run."),
    *(parameter(name, description="Only its questions.") for name in ("concept", "tag", "creator")),
]
AS_JOB = parameter("job", bool, description="Answer at once with a job, whose `file/` then has it. For large courses.")
A_FILE_OR_JOB: dict[Any, Any] = {**A_FILE, 202: JobSerializer}


class AnalysisSerializer(serializers.Serializer):
    state = serializers.CharField(help_text="current, updating or stopped. Ask again while it is updating.")
    run = serializers.IntegerField(allow_null=True)
    results = serializers.JSONField(allow_null=True, help_text="Its `items` are what `ontoquiz analyze` prints.")


class Analyses(CourseViewSet):
    roles = (Role.AUTHOR, Role.RESEARCHER)
    filter_backends, pagination_class = (), None

    @extend_schema(parameters=SUBJECT, responses=AnalysisSerializer)
    @action(["get"], detail=False)
    def results(self, request: Request, **_: Any) -> Response:
        """Asking starts the analysis, if it is new or out of date."""
        place = self._place()
        if not place.kept:
            refreshing.catch_up(place.analysis)
        state, run = "current" if place.kept else place.analysis.state, place.run
        return Response({"state": state, "run": run and run.pk, "results": run and run.record})

    @extend_schema(parameters=[*SUBJECT, AS_JOB], responses=A_FILE_OR_JOB)
    @action(["get"], detail=False)
    def report(self, request: Request, **_: Any) -> HttpResponseBase:
        """As one HTML file."""
        with self.in_course_time():
            return self._file_or_job(self._place(), downloads.REPORT)

    @extend_schema(
        parameters=[*SUBJECT, AS_JOB, parameter("table", str, enum=list(downloads.DATA_FILES))], responses=A_FILE_OR_JOB
    )
    @action(["get"], detail=False)
    def data(self, request: Request, **_: Any) -> HttpResponseBase:
        """Pseudonymised response data, as CSV."""
        place = self._place()
        return self._file_or_job(place, records.data_file_named(place, request.query_params.get("table", "long")))

    def _file_or_job(self, place: places.Place, name: str) -> HttpResponseBase:
        if serializers.BooleanField().run_validation(self.request.query_params.get("job", False)):
            return accepted(records.job_for(place, name))
        return records.file_of(place, name)

    def _place(self) -> places.Place:
        query = self.request.query_params
        subjects = [name for name in ("test", "upload", "run") if name in query]
        if len(subjects) > 1:
            raise serializers.ValidationError({"detail": "Give only one of test, upload and run."})
        return places.find(self.request, self.member, {f"{name}_id": id_in(query, name) for name in subjects})
