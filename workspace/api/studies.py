from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from analytics.models import Study
from analytics.studies import preset
from workspace.api.jobs import JobSerializer, accepted
from workspace.api.scope import CourseViewSet, an_id, picked


class StudySerializer(serializers.ModelSerializer):
    ontology = serializers.IntegerField(source="ontology_version.ontology_id")
    counts = serializers.JSONField(
        help_text="For each pattern: its `stems`, those that are `valid`, and `is_complete`."
    )

    class Meta:
        model = Study
        fields = ["id", "ontology", "job", "tag", "test", "counts", "created_at"]


class NewStudySerializer(serializers.Serializer):
    ontology = an_id()


class BuildStudySerializer(serializers.Serializer):
    may_be_short = serializers.BooleanField(default=False, help_text="Build it even with under 8 of some level.")


class Studies(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseViewSet):
    """Repeats of the published study. Each one's questions bear its `tag`, and must be approved before `build/`."""

    model, serializer_class = Study, StudySerializer
    filter_backends = ()

    def allowed_roles(self) -> tuple[Role, ...]:
        return (Role.AUTHOR, Role.RESEARCHER) if self.action in ("list", "retrieve") else self.roles

    def rows(self) -> QuerySet[Study]:
        return preset.studies_of(self.course).order_by("-pk")

    @extend_schema(request=NewStudySerializer, responses={202: JobSerializer})
    def create(self, request: Request, **_: Any) -> Response:
        """The study is listed once its job is done."""
        (ontology,) = picked(self.course.ontologies.all(), [self.given(NewStudySerializer)["ontology"]])
        return accepted(preset.start(self.member, ontology))

    @extend_schema(request=BuildStudySerializer)
    @action(["post"], detail=True)
    def build(self, request: Request, **_: Any) -> Response:
        """Build its `test`, as a draft, unless it has one."""
        study = self.get_object()
        if not study.test:
            preset.build_test(study, **self.given(BuildStudySerializer))
        return Response(StudySerializer(self.get_object()).data)
