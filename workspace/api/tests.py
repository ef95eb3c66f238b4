from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.forms import model_to_dict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.courses import class_of
from assessments.assembly import building, slots
from assessments.assembly.blueprints import MOST_QUESTIONS, Blueprint
from assessments.delivery import second_chances, timing
from assessments.delivery.late_answers import decide
from assessments.delivery.settings_form import SettingsForm
from assessments.gradebook import entries as gradebook
from assessments.marking import remarking
from assessments.models import LONGEST_TEST, LateAnswer, Quota, Slot, Test
from config.pages import download
from questions.models import Level
from tables.writing import FORMATS
from workspace.api.scope import A_FILE, CourseViewSet, an_id, checked, parameter, picked


class SlotSerializer(serializers.ModelSerializer):
    question = serializers.IntegerField(source="version.question_id")
    version = serializers.IntegerField(source="version.number")

    class Meta:
        model = Slot
        fields = ["position", "question", "version", "is_fixed"]


class TestSerializer(serializers.ModelSerializer):
    state = serializers.CharField(read_only=True, help_text="draft, scheduled, open or closed.")
    questions = SlotSerializer(source="slots", many=True, read_only=True)

    class Meta:
        model = Test
        fields = ["id", "state", "join_code", *SettingsForm.Meta.fields, "questions"]
        read_only_fields = ["join_code"]


class QuotaSerializer(serializers.Serializer):
    level = serializers.ChoiceField(Level.choices, default="", help_text="Without one, any.")
    count = serializers.IntegerField(min_value=1, max_value=MOST_QUESTIONS)
    concept = an_id(required=False)


class BlueprintSerializer(serializers.Serializer):
    title = serializers.CharField(max_length=150)
    minutes = serializers.IntegerField(min_value=1, max_value=LONGEST_TEST)
    blueprint = QuotaSerializer(many=True, max_length=MOST_QUESTIONS, default=list)
    valid_only = serializers.BooleanField(default=False)
    uses_practice = serializers.BooleanField(
        default=False, help_text="Also draw questions whose keys the class has been shown."
    )
    questions = serializers.ListField(
        child=an_id(), max_length=MOST_QUESTIONS, default=list, help_text="Instead of a blueprint."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        drawn = sum(quota["count"] for quota in given["blueprint"])
        if bool(drawn) == bool(given["questions"]) or drawn > MOST_QUESTIONS:
            raise exceptions.ValidationError(
                f"Give either a blueprint or questions: from 1 to {MOST_QUESTIONS} in all."
            )
        return given


class ExtraTimeSerializer(serializers.Serializer):
    minutes = serializers.IntegerField(min_value=0, max_value=LONGEST_TEST)
    learner = an_id(required=False, help_text="A member's id. Without one, it is for everyone.")


class AnotherAttemptSerializer(serializers.Serializer):
    learner = an_id(source="learner_id", help_text="A member's id.")
    start_by = serializers.DateTimeField(required=False, help_text="Within a day, unless you say otherwise.")
    number = serializers.IntegerField(read_only=True, help_text="That of the attempt.")


class RemarkingSerializer(serializers.Serializer):
    position = an_id(help_text="The question's, from 1.")
    accepted = serializers.ListField(
        child=serializers.IntegerField(min_value=0), default=list, help_text="Options' positions, from 0."
    )
    is_void = serializers.BooleanField(default=False)


class LateAnswerSerializer(serializers.ModelSerializer):
    learner = serializers.IntegerField(source="attempt.learner_id")
    position = serializers.IntegerField(source="slot.position", help_text="The question's, from 1.")
    option = serializers.SerializerMethodField(help_text="Its position in the question, from 0.")
    chosen_at = serializers.DateTimeField(allow_null=True, help_text="As the learner's device says.")

    class Meta:
        model = LateAnswer
        fields = [
            *("id", "attempt", "learner", "position", "kind", "option", "reason"),
            *("chosen_at", "arrived_at", "keys_were_out"),
        ]

    def get_option(self, answer: LateAnswer) -> int | None:
        return None if answer.option is None else answer.slot.version.option_ids.index(answer.option)


class LateDecisionSerializer(serializers.Serializer):
    answers = serializers.ListField(child=an_id(), max_length=1000)
    accept = serializers.BooleanField()


class Tests(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, CourseViewSet):
    model, serializer_class = Test, TestSerializer
    filterset_fields = ["title"]

    def rows(self) -> QuerySet[Test]:
        with_versions: Any = Prefetch("slots", Slot.objects.select_related("version"))
        return self.course.tests.prefetch_related(with_versions).order_by("pk")

    @extend_schema(request=BlueprintSerializer, responses={201: TestSerializer})
    def create(self, request: Request, **_: Any) -> Response:
        """Build a draft from approved questions."""
        given = self.given(BlueprintSerializer)
        picked(self.course.concepts.all(), [quota["concept"] for quota in given["blueprint"] if "concept" in quota])
        quotas = [
            Quota(level=each["level"], count=each["count"], concept_id=each.get("concept"))
            for each in given["blueprint"]
        ]
        blueprint = Blueprint(self.course, quotas, given["valid_only"], given["uses_practice"])
        if quotas:
            test = building.build(blueprint, given["title"], given["minutes"])
        else:
            chosen = picked(blueprint.pool().select_related("current"), given["questions"])
            with transaction.atomic():
                test = self.course.tests.create(title=given["title"], minutes=given["minutes"])
                slots.set_questions(test, chosen)
        return Response(TestSerializer(self.rows().get(pk=test.pk)).data, status=201)

    def partial_update(self, request: Request, **_: Any) -> Response:
        """Change its rules and times. A time without an offset is in the course's time zone."""
        test = self.get_object()
        with self.in_course_time():
            wanted = model_to_dict(test, SettingsForm.Meta.fields) | self.given(TestSerializer, partial=True)
            checked(SettingsForm(wanted, test)).save_as(self.member)
        return self.retrieve(request)

    def perform_destroy(self, test: Test) -> None:
        slots.delete_test(test)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def open(self, request: Request, **_: Any) -> Response:
        timing.open_now(self.member, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def close(self, request: Request, **_: Any) -> Response:
        timing.close_now(self.member, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=ExtraTimeSerializer, responses={204: None})
    @action(["put"], detail=True, url_path="extra-time")
    def extra_time(self, request: Request, **_: Any) -> Response:
        """It reopens attempts that have just run out of time, unless their learners could have seen the keys."""
        given = self.given(ExtraTimeSerializer)
        learner = picked(class_of(self.course), [given["learner"]])[0] if "learner" in given else None
        timing.give_extra_time(self.member, self.get_object(), learner, given["minutes"])
        return Response(status=204)

    @extend_schema(request=AnotherAttemptSerializer, responses=AnotherAttemptSerializer)
    @action(["post"], detail=True, url_path="another-attempt")
    def another_attempt(self, request: Request, **_: Any) -> Response:
        """Let one learner make their next attempt, with the whole time limit, even if the test has closed."""
        with self.in_course_time():
            given = self.given(AnotherAttemptSerializer)
        (learner,) = picked(class_of(self.course), [given["learner_id"]])
        allowed = second_chances.allow_another_attempt(self.member, self.get_object(), learner, given.get("start_by"))
        return Response(AnotherAttemptSerializer(allowed).data)

    @extend_schema(parameters=[parameter("learner", required=True)], responses={204: None})
    @another_attempt.mapping.delete
    def withdraw_another_attempt(self, request: Request, **_: Any) -> Response:
        """Withdraw it, if there is one that has not been started."""
        learner = get_object_or_404(
            class_of(self.course), pk=an_id().run_validation(request.query_params.get("learner"))
        )
        second_chances.withdraw_another_attempt(self.member, self.get_object(), learner)
        return Response(status=204)

    @extend_schema(responses=LateAnswerSerializer(many=True))
    @action(["get"], detail=True, url_path="late-answers", filterset_fields=[])
    def late_answers(self, request: Request, **_: Any) -> Response:
        """Those that arrived after their attempts had closed, and wait for your decision."""
        waiting = self.get_object().waiting_answers.select_related("attempt", "slot__version").order_by("pk")
        return self.get_paginated_response(LateAnswerSerializer(self.paginate_queryset(waiting), many=True).data)

    @extend_schema(request=LateDecisionSerializer, responses={204: None})
    @late_answers.mapping.post
    def decide_late_answers(self, request: Request, **_: Any) -> Response:
        """Accept or decline them. If one is no longer waiting, nothing changes, and the status is 409."""
        test, given = self.get_object(), self.given(LateDecisionSerializer)
        ids = set(given["answers"])
        decide(self.member, test, test.waiting_answers.filter(pk__in=ids), len(ids), accept=given["accept"])
        return Response(status=204)

    @extend_schema(request=RemarkingSerializer, responses={204: None})
    @action(["post"], detail=True)
    def remark(self, request: Request, **_: Any) -> Response:
        given = self.given(RemarkingSerializer)
        slot = self.get_object().slots.filter(position=given["position"]).first()
        if not slot or max(given["accepted"], default=0) >= len(slot.version.options):
            raise exceptions.ValidationError(
                {"detail": "The test has no such question, or the question no such option."}
            )
        accepted = [slot.version.option_ids[position] for position in given["accepted"]]
        remarking.remark(self.member, slot, remarking.decide(slot, accepted, given["is_void"]))
        return Response(status=204)

    @extend_schema(parameters=[parameter("format", str, enum=FORMATS)], responses=A_FILE)
    @action(["get"], detail=True)
    def gradebook(self, request: Request, **_: Any) -> HttpResponseBase:
        test, name = self.get_object(), self.file_format(FORMATS, "csv")
        with self.in_course_time():
            return download(gradebook.as_file(test, name), f"{test} marks", name)
