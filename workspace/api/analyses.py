import json
from typing import Any

from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from analytics.models import AnalysisRun
from analytics.reporting.settings import Settings
from analytics.runs import downloads, keeping, refreshing
from analytics.runs.forms import SettingsForm
from analytics.runs.views import places, records
from config.errors import ConflictError
from config.pages import id_in
from workspace.api.jobs import JobSerializer, accepted
from workspace.api.scope import A_FILE, CourseViewSet, an_id, checked, parameter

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


class AnalysisSettingsSerializer(serializers.Serializer):
    settings = serializers.DictField(help_text="Those to change. The others stay as they are.")
    keep_run = serializers.BooleanField(
        default=True, write_only=True, help_text="Whether to keep the run that the old settings gave."
    )


class KeepSerializer(serializers.Serializer):
    run = an_id(help_text="The `run` of `results/`.")
    name = serializers.CharField(max_length=100, default="", allow_blank=True)


class KeptRunSerializer(serializers.ModelSerializer):
    narrowing = serializers.CharField(source="summary.narrowing")
    learners = serializers.IntegerField(source="summary.cohort.learners")
    settings = serializers.SerializerMethodField(help_text="Those that are not the defaults, in words.")

    class Meta:
        model = AnalysisRun
        fields = ["id", "name", "created_at", "narrowing", "learners", "settings"]

    def get_settings(self, run: AnalysisRun) -> str:
        return keeping.settings_in_words(run)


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

    @extend_schema(parameters=SUBJECT, request=AnalysisSettingsSerializer, responses=AnalysisSettingsSerializer)
    @action(["get", "patch"], detail=False, url_path="settings")
    def chosen_settings(self, request: Request, **_: Any) -> Response:
        """A change starts the analysis again."""
        place = self._place()
        whole = place.analysis.whole
        chosen = Settings.from_json(place.kept.record["settings"] if place.kept else whole.settings).as_json()
        if request.method == "PATCH":
            given = self.given(AnalysisSettingsSerializer)
            if place.kept:
                raise ConflictError("A kept run’s settings cannot be changed.")
            for name, value in given["settings"].items():
                if name not in chosen or _kind_of(value) is not _kind_of(chosen[name]):
                    problem = (
                        f"Give a value such as {json.dumps(chosen[name])}." if name in chosen else "No such setting."
                    )
                    raise serializers.ValidationError({name: [problem]})
            chosen = checked(SettingsForm(chosen | given["settings"], whole)).cleaned_data
            refreshing.change_settings(self.member, place.analysis, chosen, keeps_run=given["keep_run"])
        return Response({"settings": chosen})

    @extend_schema(parameters=SUBJECT, responses=KeptRunSerializer(many=True))
    @action(["get"], detail=False)
    def kept(self, request: Request, **_: Any) -> Response:
        return Response(KeptRunSerializer(keeping.kept_runs(self._place().analysis.whole), many=True).data)

    @extend_schema(request=KeepSerializer, responses=KeptRunSerializer)
    @action(["post"], detail=False)
    def keep(self, request: Request, **_: Any) -> Response:
        """Keep a run, or rename a kept one. It is 409 if newer results have replaced it."""
        given, runs = self.given(KeepSerializer), AnalysisRun.objects.filter(analysis__course=self.course)
        if not self.member.is_author:
            runs = runs.exclude(analysis__test__isnull=False, analysis__test__opens_at=None)
        run = runs.filter(pk=given["run"]).first()
        if not (run and keeping.keep(run.analysis, run.pk, given["name"])):
            raise ConflictError("There is no such run. Newer results may have replaced it.")
        return Response(KeptRunSerializer(runs.get(pk=run.pk)).data)

    @extend_schema(parameters=[parameter("run", required=True)], request=None, responses={204: None})
    @action(["post"], detail=False, roles=(Role.AUTHOR,))
    def discard(self, request: Request, **_: Any) -> Response:
        """Stop keeping a run."""
        if not (run := self._place().kept):
            raise serializers.ValidationError({"run": ["Say which kept run."]})
        keeping.discard(self.member, run)
        return Response(status=204)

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


def _kind_of(value: Any) -> type:
    """A form would take "no" for true, and a list for text."""
    return float if type(value) is int else type(value)
