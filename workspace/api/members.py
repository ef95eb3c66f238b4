from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, parsers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import background, courses, enrolling, invitations
from accounts.forms import ClassListForm
from accounts.models import Membership, Role
from config.errors import InputError
from config.pages import public_link
from workspace.api.scope import CourseViewSet, checked


class MemberSerializer(serializers.ModelSerializer):
    name = serializers.CharField()
    username = serializers.CharField(source="user.username", allow_null=True)

    class Meta:
        model = Membership
        fields = ["id", "name", "username", "pseudonym", "role", "is_active", "is_simulated"]


class MemberRoleSerializer(serializers.Serializer):
    role = serializers.ChoiceField(Role.choices)


class InvitationSerializer(serializers.Serializer):
    link = serializers.CharField(help_text="It lets one person in, within 14 days.")


class ClassListSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="CSV or xlsx, with a name and perhaps a username in each row.")


class SlipSerializer(serializers.Serializer):
    name = serializers.CharField(source="user.name")
    username = serializers.CharField(source="user.username")
    password = serializers.CharField(allow_blank=True, help_text="Never shown again. Empty if they have one already.")


class EnrolmentSerializer(serializers.Serializer):
    slips = SlipSerializer(many=True)
    already_here = serializers.IntegerField()
    left_out = serializers.ListField(child=serializers.CharField())
    to_check = serializers.ListField(child=serializers.CharField(), help_text="Matched, or not, by name alone.")
    unlisted = serializers.ListField(child=serializers.CharField(), help_text="In the course, but not on the list.")


class BackgroundSerializer(serializers.Serializer):
    answers = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        source="background",
        help_text="By the name of each of the course’s `background_questions`. Empty is “prefer not to say”.",
    )


class Members(mixins.ListModelMixin, CourseViewSet):
    model, serializer_class = Membership, MemberSerializer
    filterset_fields = ["role", "is_active"]

    def rows(self) -> QuerySet[Membership]:
        return self.course.members.select_related("user").order_by("pk")

    @extend_schema(request=ClassListSerializer, responses=EnrolmentSerializer)
    @action(["post"], detail=False, parser_classes=[*CourseViewSet.parser_classes, parsers.MultiPartParser])
    def enrol(self, request: Request, **_: Any) -> Response:
        """Enrol a class list. Whoever is in the course already stays as they are."""
        files: Any = self.given(ClassListSerializer)
        listed = checked(ClassListForm({}, files)).cleaned_data["file"]
        return Response(EnrolmentSerializer(enrolling.enrol(self.member, listed)).data)

    @extend_schema(request=MemberRoleSerializer, responses={201: InvitationSerializer})
    @action(["post"], detail=False)
    def invite(self, request: Request, **_: Any) -> Response:
        path = invitations.invite_to_course(self.member, self.given(MemberRoleSerializer)["role"])
        return Response({"link": public_link(request, path)}, status=201)

    @extend_schema(request=MemberRoleSerializer)
    def update(self, request: Request, **_: Any) -> Response:
        """Change their role."""
        person = self._present()
        courses.change_role(self.member, person, self.given(MemberRoleSerializer)["role"])
        return Response(MemberSerializer(person).data)

    def destroy(self, request: Request, **_: Any) -> Response:
        """Remove them from the course. Their attempts and ratings stay."""
        courses.remove(self.member, self._present())
        return Response(status=204)

    @extend_schema(request=BackgroundSerializer, responses=BackgroundSerializer)
    @action(["get", "put"], detail=False, url_path="my-background", roles=(Role.LEARNER,))
    def my_background(self, request: Request, **_: Any) -> Response:
        if request.method == "PUT":
            background.record_answers(self.member, self.given(BackgroundSerializer)["background"])
        return Response(BackgroundSerializer(self.member).data)

    def _present(self) -> Membership:
        if not (person := self.get_object()).is_active:
            raise InputError("They are no longer in the course.")
        return person
