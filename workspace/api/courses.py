from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.courses import create_course, enrol_learner
from accounts.forms import CourseForm
from accounts.models import Membership, Role
from assessments.delivery.joining import find_test, is_joinable
from config.errors import InputError
from questions.models import Concept
from workspace.api.scope import ID, CourseViewSet, checked, validated


class CourseSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="course_id", read_only=True)
    name = serializers.CharField(source="course.name", max_length=150)
    time_zone = serializers.CharField(source="course.time_zone", default="UTC")
    archived_at = serializers.DateTimeField(source="course.archived_at", read_only=True, allow_null=True)
    consent_text = serializers.CharField(
        source="course.consent_text", read_only=True, help_text="To show with consent."
    )
    background_questions = serializers.JSONField(source="course.background_questions", read_only=True)
    role = serializers.CharField(read_only=True, help_text="Yours.")


class JoinSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=20)


class Courses(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    """The courses that you belong to."""

    serializer_class = CourseSerializer
    queryset = Membership.objects.filter(is_active=True).select_related("course").order_by("course")
    lookup_field, lookup_value_regex = "course_id", ID
    filterset_fields = ["role"]

    def get_queryset(self) -> QuerySet[Membership]:
        return super().get_queryset().filter(user=self.request.user.pk)

    def create(self, request: Request) -> Response:
        """For teachers."""
        if not request.user.may_create_courses:
            raise exceptions.PermissionDenied("Only a teacher can create a course.")
        form = checked(CourseForm(validated(CourseSerializer(data=request.data))["course"]))
        return Response(CourseSerializer(create_course(request.user, **form.cleaned_data)).data, status=201)

    @extend_schema(request=JoinSerializer)
    @action(["post"], detail=False)
    def join(self, request: Request) -> Response:
        """Become a learner in a course, by the code of one of its tests."""
        test = find_test(validated(JoinSerializer(data=request.data))["code"])
        if not test or not is_joinable(test):
            raise InputError("No open or scheduled test has this code.")
        return Response(CourseSerializer(enrol_learner(test.course, request.user)).data)


class ConceptSerializer(serializers.ModelSerializer):
    class Meta:
        model = Concept
        fields = ["id", "name"]


class Concepts(mixins.ListModelMixin, CourseViewSet):
    roles = (Role.AUTHOR, Role.RESEARCHER)
    model, serializer_class = Concept, ConceptSerializer
    filterset_fields = ["name"]

    def rows(self) -> QuerySet[Concept]:
        return self.course.concepts.all()
