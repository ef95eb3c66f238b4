from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from questions.bank import editing
from questions.models import Question, Rating, Round
from questions.ratings import rounds
from workspace.api.questions import ContentSerializer
from workspace.api.scope import CourseViewSet, IdFilter, an_id, picked


class RoundSerializer(serializers.ModelSerializer):
    questions = serializers.ListField(child=an_id(), max_length=rounds.MOST_QUESTIONS, write_only=True)
    experts = serializers.ListField(
        child=an_id(), max_length=1000, default=list, write_only=True, help_text="Members' ids. None means all."
    )

    class Meta:
        model = Round
        fields = ["id", "title", "instructions", "is_open", "questions", "experts"]
        read_only_fields = ["is_open"]


class BlindQuestionSerializer(ContentSerializer):
    """No estimate, and no one's rating."""

    explanation = None
    id = serializers.IntegerField(source="question_id")
    version = serializers.IntegerField(source="number")


class OpinionSerializer(serializers.Serializer):
    question = an_id()
    version = an_id()
    value = serializers.IntegerField(min_value=1, max_value=5, allow_null=True)
    comment = serializers.CharField(max_length=2000, allow_blank=True, default="")
    is_fault = serializers.BooleanField(default=False)


class Rounds(mixins.ListModelMixin, CourseViewSet):
    """Rating rounds. An expert sees those that are open to them."""

    roles = (Role.AUTHOR, Role.EXPERT)
    model, serializer_class = Round, RoundSerializer
    filterset_fields = ["is_open"]

    def allowed_roles(self) -> tuple[Role, ...]:
        return (Role.AUTHOR,) if self.action == "create" else self.roles

    def rows(self) -> QuerySet[Round]:
        return self.course.rounds.order_by("pk") if self.member.is_author else rounds.open_to(self.member)

    def create(self, request: Request, **_: Any) -> Response:
        given = self.given(RoundSerializer)
        question_ids = [question.pk for question in picked(self.course.questions.all(), given["questions"])]
        experts = picked(rounds.course_experts(self.course), given["experts"])
        started = rounds.start(self.member, given["title"], question_ids, experts, given.get("instructions", ""))
        return Response(RoundSerializer(started).data, status=201)

    @extend_schema(responses=BlindQuestionSerializer(many=True), filters=False)
    @action(["get"], detail=True)
    def questions(self, request: Request, **_: Any) -> Response:
        page = self.paginate_queryset(self._questions().order_by("pk"))
        return self.get_paginated_response(BlindQuestionSerializer([each.version for each in page], many=True).data)

    @extend_schema(request=OpinionSerializer, responses={204: None})
    @action(["post"], detail=True, roles=(Role.EXPERT,))
    def rate(self, request: Request, **_: Any) -> Response:
        given = self.given(OpinionSerializer)
        (question,) = picked(self._questions(), [given["question"]])
        editing.check_unchanged(question.version, given["version"])
        rounds.respond(
            self.get_object(), self.member, question.version, given["value"], given["comment"], given["is_fault"]
        )
        return Response(status=204)

    def _questions(self) -> QuerySet[Question]:
        return rounds.to_be_rated(self.get_object()).select_related("current")


class RatingSerializer(serializers.ModelSerializer):
    question = serializers.IntegerField(source="item.question_id")

    class Meta:
        model = Rating
        fields = ["question", "rater", "kind", "value", "rated_at"]


class RatingFilter(django_filters.FilterSet):
    question = IdFilter("item__question")
    rater = IdFilter()

    class Meta:
        model = Rating
        fields = ["kind"]


class Ratings(mixins.ListModelMixin, CourseViewSet):
    """The ratings that apply to the questions as they are now."""

    model, serializer_class, filterset_class = Rating, RatingSerializer, RatingFilter

    def rows(self) -> QuerySet[Rating]:
        current = self.course.questions.values("current__item")
        return Rating.objects.filter(item__in=current).select_related("item").order_by("pk")
