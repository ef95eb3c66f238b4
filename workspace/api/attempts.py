"""Attempts: an author reads them all, and a learner makes their own."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from assessments.delivery import attempts, saving, second_chances, shown_questions
from assessments.delivery.forms import ClosingForm
from assessments.marking import api as marking
from assessments.marking.review import review
from assessments.models import LONGEST_TEST, Attempt, Test
from questions.models import Level
from workspace.api.scope import CourseViewSet, IdFilter, an_id, checked, picked

LEARNER = (Role.LEARNER,)


class RulesSerializer(serializers.ModelSerializer):
    state = serializers.CharField()

    class Meta:
        model = Test
        fields = [
            *("id", "title", "state", "opens_at", "closes_at", "minutes", "attempts_allowed", "results"),
            *("mark_right", "mark_wrong", "mark_skip", "offers_skip", "offers_invalid"),
            *("asks_closing_questions", "asks_grade", "asks_consent"),
        ]


class MyTests(mixins.ListModelMixin, CourseViewSet):
    roles = LEARNER
    model, serializer_class = Test, RulesSerializer
    filterset_fields = ["title"]

    def rows(self) -> QuerySet[Test]:
        return self.course.tests.exclude(opens_at=None).order_by("pk")


class AttemptSerializer(serializers.ModelSerializer):
    class Meta:
        model = Attempt
        fields = [
            "id",
            "test",
            "learner",
            "number",
            "started_at",
            "deadline",
            "closed_at",
            "timed_out",
            "self_rating",
            "grade",
        ]


class StartSerializer(serializers.Serializer):
    test = an_id()
    consents_to_research = serializers.BooleanField(required=False, help_text="Needed if the test asks for consent.")


class StateSerializer(serializers.Serializer):
    now = serializers.IntegerField(help_text="The server's time, in milliseconds since 1970.")
    deadline = serializers.IntegerField()
    closed = serializers.BooleanField(
        help_text="If so, `answers` shows whether your changes came in time. Late ones wait for the author."
    )
    answers = serializers.ListField(child=serializers.JSONField(allow_null=True))


class ShownQuestionSerializer(serializers.Serializer):
    stem = serializers.CharField(help_text="HTML, as are the options.")
    options = serializers.ListField(child=serializers.CharField())
    is_lettered = serializers.BooleanField(
        help_text="If so, show A, B, C beside the options, which may name each other."
    )


class PaperSerializer(StateSerializer):
    questions = ShownQuestionSerializer(many=True)


class ChangeSerializer(serializers.Serializer):
    position = serializers.IntegerField(help_text="The question's in this attempt, from 0.")
    choice = serializers.JSONField(required=False, help_text='An option\'s position from 0, "skip" or "invalid".')
    sequence = serializers.IntegerField(
        required=False, help_text="With a choice, which replaces only one with a lower number."
    )
    reason = serializers.CharField(required=False, allow_blank=True)
    flagged = serializers.BooleanField(required=False)
    seconds = serializers.FloatField(required=False, help_text="All the time spent on the question so far.")


class SaveSerializer(serializers.Serializer):
    changes = ChangeSerializer(many=True, max_length=2000)
    submit = serializers.BooleanField(default=False, help_text="Closes the attempt, if every question is answered.")


class ClosingSerializer(serializers.Serializer):
    self_rating = serializers.ChoiceField(Level.choices)
    grade = serializers.FloatField(
        required=False, min_value=0, max_value=10, help_text="Kept only if the test asks for it."
    )


class ReopenSerializer(serializers.Serializer):
    minutes = serializers.IntegerField(min_value=1, max_value=LONGEST_TEST, help_text="From now.")


class MarkedSerializer(serializers.Serializer):
    question = serializers.IntegerField(source="version.question_id")
    stem = serializers.CharField(source="version.stem")
    options = serializers.ListField(child=serializers.CharField(), source="texts")
    chosen = serializers.IntegerField(allow_null=True)
    accepted = serializers.ListField(child=serializers.IntegerField())
    outcome = serializers.CharField()
    explanation = serializers.CharField(allow_blank=True)
    reason = serializers.CharField(source="response.reason", allow_blank=True)
    seconds = serializers.FloatField(source="response.seconds")


class ResultSerializer(serializers.Serializer):
    marks = serializers.FloatField(source="score.marks")
    out_of = serializers.FloatField(source="score.out_of")
    questions = MarkedSerializer(many=True)


class AttemptFilter(django_filters.FilterSet):
    test = IdFilter()
    learner = IdFilter()
    is_under_way = django_filters.BooleanFilter("closed_at", "isnull")

    class Meta:
        model = Attempt
        fields = ["timed_out"]


class Attempts(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseViewSet):
    roles = (Role.AUTHOR, Role.LEARNER)
    model, serializer_class, filterset_class = Attempt, AttemptSerializer, AttemptFilter

    def allowed_roles(self) -> tuple[Role, ...]:
        return LEARNER if self.action == "create" else self.roles

    def rows(self) -> QuerySet[Attempt]:
        visible = Attempt.objects.filter(test__course=self.course) if self.member.is_author else self.member.attempts
        return visible.order_by("pk")

    @extend_schema(request=StartSerializer, responses={201: AttemptSerializer})
    def create(self, request: Request, **_: Any) -> Response:
        """Start a test, or get the attempt that is under way."""
        given = self.given(StartSerializer)
        (test,) = picked(self.course.tests.exclude(opens_at=None), [given["test"]])
        if test.asks_consent and "consents_to_research" not in given:
            raise exceptions.ValidationError({"consents_to_research": ["This test asks for consent."]})
        declines = not given.get("consents_to_research", True)
        return Response(
            AttemptSerializer(attempts.start(test, self.member, declines_research=declines)).data, status=201
        )

    @extend_schema(responses=PaperSerializer)
    @action(["get"], detail=True, roles=LEARNER)
    def paper(self, request: Request, **_: Any) -> Response:
        """The questions, in this attempt's order, for as long as it is open."""
        attempt = self.get_object()
        state = saving.state_of(attempt)
        return Response(
            state | {"questions": [] if state["closed"] else shown_questions.questions(attempt.test, attempt.layout)}
        )

    @extend_schema(request=SaveSerializer, responses=StateSerializer)
    @action(["post"], detail=True, roles=LEARNER)
    def answers(self, request: Request, **_: Any) -> Response:
        given = self.given(SaveSerializer)
        changes = [saving.Change.from_json(change) for change in given["changes"]]
        return Response(saving.save(self.get_object().pk, changes, submit=given["submit"]))

    @extend_schema(request=ClosingSerializer, responses={204: None})
    @action(["post"], detail=True, roles=LEARNER)
    def closing(self, request: Request, **_: Any) -> Response:
        """The closing questions, answered once."""
        attempt = self.get_object()
        form = checked(ClosingForm(self.given(ClosingSerializer), attempt.test))
        attempts.record_closing_answers(attempt, **form.cleaned_data)
        return Response(status=204)

    @extend_schema(request=ReopenSerializer, responses=AttemptSerializer)
    @action(["post"], detail=True, roles=(Role.AUTHOR,))
    def reopen(self, request: Request, **_: Any) -> Response:
        """Let its learner carry on, with their answers kept, even if the test has closed."""
        second_chances.reopen(self.member, self.get_object(), self.given(ReopenSerializer)["minutes"])
        return self.retrieve(request)

    @extend_schema(responses=ResultSerializer)
    @action(["get"], detail=True)
    def result(self, request: Request, **_: Any) -> Response:
        """The marked paper. A learner gets it when their results page would show it."""
        attempt = self.get_object()
        if not self.member.is_author and not attempts.may_see_marks(attempt):
            raise exceptions.PermissionDenied("The results are not shown yet.")
        score = marking.scores(Attempt.objects.filter(pk=attempt.pk))[attempt.pk]
        return Response(
            ResultSerializer({"score": score, "questions": review(attempt, for_author=self.member.is_author)}).data
        )
