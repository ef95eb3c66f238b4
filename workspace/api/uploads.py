from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, parsers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from analytics.access import uploads_of
from analytics.models import Upload
from analytics.response_files.layout import PARTIAL_CREDIT
from analytics.uploads import adding, importing
from analytics.uploads.choices import Choices
from analytics.uploads.forms import ChoicesForm, FilesForm, MarkingForm
from workspace.api.jobs import JobSerializer, accepted
from workspace.api.scope import CourseViewSet, checked


def _text(help_text: str = "") -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, help_text=help_text)


def _names(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), required=False, help_text=help_text)


class UploadSerializer(serializers.ModelSerializer):
    class Meta:
        model = Upload
        fields = ["id", "title", "is_ready", "joins_calibration", "response_count", "notes", "left_out", "created_at"]


class ResponseFilesSerializer(serializers.Serializer):
    responses = serializers.FileField()
    title = _text()
    key = serializers.FileField(required=False)
    persons = serializers.FileField(required=False)
    seconds = serializers.FileField(required=False)


class ReadingSerializer(serializers.Serializer):
    """Whatever is left out is decided from the files."""

    questions = _text("What to match them to: none, ids, exported, numbers, or test-ID.")
    cells = _text("scores or options")
    sheet = _text()
    person = _text("The heading of the ids, or - to make each row a person.")
    group = _text("The heading of the groups.")
    ignored = _names("Headings or questions to leave out.")
    as_questions = _names("Headings to read as questions, whatever they look like.")
    key_rows = _text("A row's number.")
    possible_rows = _text("The number of the row of points possible.")
    ignored_rows = _text("Rows' numbers, with commas between.")
    person_rows = _text("Rows that are persons, whatever they look like.")
    right_from = serializers.ChoiceField(list(PARTIAL_CREDIT), required=False)
    versions_apart = serializers.BooleanField(required=False)
    same_people = _text("yes or no. Needed if the preview has `known` persons.")
    joins_calibration = serializers.BooleanField(required=False)


class PreviewedQuestionSerializer(serializers.Serializer):
    name = serializers.CharField()
    stem = serializers.CharField()
    question = serializers.IntegerField(allow_null=True, help_text="In the bank.")
    share_right = serializers.FloatField(allow_null=True)


class UploadPreviewSerializer(serializers.Serializer):
    tool = serializers.CharField(help_text="Empty for a plain table.")
    persons = serializers.IntegerField()
    known = serializers.IntegerField(help_text="Persons whose ids the course knows.")
    responses = serializers.IntegerField()
    questions = PreviewedQuestionSerializer(many=True)
    left_out = serializers.JSONField(help_text="Each question's id, why, and how many responses.")
    notes = serializers.ListField(child=serializers.CharField())


class UploadCalibrationSerializer(serializers.Serializer):
    joins_calibration = serializers.BooleanField()


class UploadMarkSerializer(serializers.Serializer):
    person = serializers.CharField()
    right = serializers.IntegerField()
    out_of = serializers.IntegerField()
    percent = serializers.FloatField(allow_null=True)


class UploadRemarkSerializer(serializers.Serializer):
    question = serializers.CharField(help_text="Its name in the analysis.")
    accepted = serializers.ListField(child=serializers.IntegerField(), default=list, help_text="Positions, from 0.")
    is_void = serializers.BooleanField(default=False)


class Uploads(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseViewSet):
    """Responses collected elsewhere. A researcher has only their own, which are matched to nothing in the course."""

    roles = (Role.AUTHOR, Role.RESEARCHER)
    model, serializer_class = Upload, UploadSerializer
    parser_classes = [*CourseViewSet.parser_classes, parsers.MultiPartParser]

    def rows(self) -> QuerySet[Upload]:
        return uploads_of(self.member).order_by("-pk")

    @extend_schema(request={"multipart/form-data": ResponseFilesSerializer}, responses={201: UploadSerializer})
    def create(self, request: Request, **_: Any) -> Response:
        """Nothing counts until it is imported."""
        form = checked(FilesForm(request.POST, request.FILES))
        upload = importing.receive(self.member, form.cleaned_data["title"], form.chosen_files())
        return Response(UploadSerializer(upload).data, 201)

    def destroy(self, request: Request, **_: Any) -> Response:
        importing.remove(self.get_object(), self.member)
        return Response(status=204)

    @extend_schema(request=ReadingSerializer, responses=UploadPreviewSerializer)
    @action(["post"], detail=True)
    def preview(self, request: Request, **_: Any) -> Response:
        from analytics.uploads.files import read_files

        matched = importing.preview(self.member, read_files(self._upload(is_ready=False)), self._choices())
        questions = [
            {"name": one.name, "stem": one.stem, "question": one.version and one.version.question_id, "share_right": p}
            for one, p in zip(matched.columns, matched.shares_correct(), strict=True)
        ]
        counts = {"persons": len(matched.ids), "known": sum(map(bool, matched.known)), "responses": len(matched.rows)}
        told = {"tool": matched.usage.tool, "left_out": matched.left_out, "notes": matched.notes}
        return Response({**told, **counts, "questions": questions})

    @extend_schema(request=ReadingSerializer, responses={202: JobSerializer})
    @action(["post"], detail=True, url_path="import", url_name="import")
    def import_files(self, request: Request, **_: Any) -> Response:
        return accepted(importing.start_import(self.member, self._upload(is_ready=False), self._choices()))

    @extend_schema(responses=UploadMarkSerializer(many=True))
    @action(["get"], detail=True)
    def marks(self, request: Request, **_: Any) -> Response:
        from analytics.uploads import marking

        page = self.paginate_queryset(marking.marks(self._upload(is_ready=True)))
        return self.get_paginated_response(UploadMarkSerializer(page, many=True).data)

    @extend_schema(request=UploadRemarkSerializer, responses={204: None})
    @action(["post"], detail=True)
    def remark(self, request: Request, **_: Any) -> Response:
        from analytics.uploads import marking

        upload, given = self._upload(is_ready=True), self.given(UploadRemarkSerializer)
        if not (column := marking.question_named(upload, given["question"])):
            raise exceptions.ValidationError({"question": ["The upload has no such question."]})
        marking.remark(self.member, column, *checked(MarkingForm(given, column, marking.options_of(column))).decision())
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True, url_path="add-to-bank", roles=(Role.AUTHOR,))
    def add_to_bank(self, request: Request, **_: Any) -> Response:
        """As drafts, the first 200 questions whose text and key the file gave."""
        adding.add_to_bank(self.member, self._upload(is_ready=True))
        return Response(status=204)

    @extend_schema(request=UploadCalibrationSerializer, responses={204: None})
    @action(["post"], detail=True, roles=(Role.AUTHOR,))
    def calibration(self, request: Request, **_: Any) -> Response:
        upload = self._upload(is_ready=True)
        importing.set_calibration(self.member, upload, self.given(UploadCalibrationSerializer)["joins_calibration"])
        return Response(status=204)

    def _upload(self, *, is_ready: bool) -> Upload:
        return get_object_or_404(self.rows(), pk=self.kwargs["pk"], is_ready=is_ready)

    def _choices(self) -> Choices:
        return checked(ChoicesForm(self.given(ReadingSerializer), self.member)).choices()
