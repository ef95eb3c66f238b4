from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, parsers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from config.pages import download
from questions.bank import api as bank
from questions.bank import editing, labelling
from questions.bank.filters import BankFilter
from questions.editor.forms import LONGEST_TEXT
from questions.exchange import exporting, importing
from questions.formats.quiz import MOST_OPTIONS
from questions.formats.reading import check_size
from questions.formats.registry import FORMATS
from questions.models import Question, Version
from questions.vetting import decisions
from workspace.api.jobs import JobSerializer, accepted
from workspace.api.scope import A_FILE, CourseViewSet, an_id, checked, parameter, picked

BANK_FILTERS = [
    *(parameter(name, str) for name in BankFilter.base_fields),
    *(parameter(name) for name in ("concept", "ontology", "tag")),
]


class ContentSerializer(serializers.Serializer):
    stem = serializers.CharField(max_length=LONGEST_TEXT)
    options = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_TEXT), max_length=MOST_OPTIONS, source="texts"
    )
    answer = serializers.IntegerField(help_text="The key's position, from 0.")
    explanation = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True, default="")
    is_markdown = serializers.BooleanField(default=False)


class NewQuestionSerializer(ContentSerializer):
    concept = serializers.CharField(max_length=200, allow_blank=True, required=False)
    tags = serializers.ListField(child=serializers.CharField(max_length=100), max_length=50, required=False)


class EditSerializer(NewQuestionSerializer):
    based_on = an_id(help_text="The `version` that you read. If it is no longer the current one, the answer is 409.")
    cosmetic = serializers.BooleanField(help_text="A cosmetic edit keeps the statistics and ratings.")


class QuestionSerializer(ContentSerializer):
    """Drawn from the current version. The names are those of JSON Lines."""

    id = serializers.IntegerField(source="question.pk")
    external_id = serializers.CharField(source="question.external_id")
    version = serializers.IntegerField(source="number")
    status = serializers.CharField(source="question.status")
    objections = serializers.CharField(source="question.objections")
    is_for_practice = serializers.BooleanField(source="question.is_for_practice")
    concept = serializers.CharField(source="question.concept", allow_null=True)
    tags = serializers.ListField(source="question.tags.all", child=serializers.CharField())
    flaws = serializers.SerializerMethodField()
    difficulty = serializers.FloatField(source="item.difficulty")
    difficulty_sd = serializers.FloatField(source="item.difficulty_sd")
    difficulty_source = serializers.CharField(source="item.difficulty_source")
    current_level = serializers.CharField(source="item.level")
    answers = serializers.IntegerField(source="item.answers")
    source = serializers.JSONField(allow_null=True)
    scores = serializers.JSONField(allow_null=True)
    scores_are_stale = serializers.BooleanField()
    rank = serializers.FloatField(allow_null=True)
    level = serializers.CharField(allow_blank=True)
    valid = serializers.BooleanField(allow_null=True)

    def get_flaws(self, version: Version) -> list[str]:
        return version.flaws.split()

    def to_representation(self, question: Question) -> dict[str, Any]:
        question.version.question = question
        return super().to_representation(question.version)


class DecisionSerializer(serializers.Serializer):
    questions = serializers.ListField(child=an_id(), max_length=10_000)
    status = serializers.ChoiceField(Question.Status.choices, required=False)
    reason = serializers.ChoiceField(Question.Reason.offered(), required=False)
    is_for_practice = serializers.BooleanField(required=False)


class ImportSerializer(serializers.Serializer):
    file = serializers.FileField()
    approve = serializers.BooleanField(default=False)


@extend_schema_view(list=extend_schema(parameters=BANK_FILTERS))
class Questions(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseViewSet):
    """The bank. Lists and exports take the filters of the bank's page."""

    model, serializer_class = Question, QuestionSerializer
    parser_classes = [*CourseViewSet.parser_classes, parsers.MultiPartParser]

    def rows(self) -> QuerySet[Question]:
        found = checked(BankFilter(self.request.query_params, self.course)).questions()
        return found.select_related("current__item", "concept").prefetch_related("tags")

    @extend_schema(request={"application/json": NewQuestionSerializer}, responses={201: QuestionSerializer})
    @transaction.atomic
    def create(self, request: Request, **_: Any) -> Response:
        given = self.given(NewQuestionSerializer)
        return self._labelled(editing.write(self.member, _content(given)), given, 201)

    @extend_schema(request={"application/json": EditSerializer})
    @transaction.atomic
    def update(self, request: Request, **_: Any) -> Response:
        """Make a new version."""
        question, given = self.get_object(), self.given(EditSerializer)
        editing.edit(self.member, question, _content(given), based_on=given["based_on"], cosmetic=given["cosmetic"])
        return self._labelled(question, given, 200)

    def _labelled(self, question: Question, given: dict[str, Any], status: int) -> Response:
        this = self.course.questions.filter(pk=question.pk)
        if "concept" in given:
            labelling.set_concept(self.course, this, given["concept"])
        if "tags" in given:
            question.tags.set(labelling.tags_named(self.course, given["tags"]).values())
        return Response(QuestionSerializer(this.get()).data, status=status)

    @extend_schema(request={"application/json": DecisionSerializer}, responses={204: None})
    @action(["post"], detail=False)
    def decide(self, request: Request, **_: Any) -> Response:
        """Approve or reject questions, or open or close them for practice."""
        given = self.given(DecisionSerializer)
        chosen = self.course.questions.filter(pk__in=given["questions"])
        picked(chosen.only("course"), given["questions"])
        if "status" in given:
            decisions.decide(self.member, chosen, given["status"], given.get("reason", ""))
        if "is_for_practice" in given:
            bank.set_for_practice(self.member, chosen, given["is_for_practice"])
        return Response(status=204)

    @extend_schema(request={"multipart/form-data": ImportSerializer}, responses={202: JobSerializer})
    @action(["post"], detail=False, url_path="import", url_name="import")
    def import_file(self, request: Request, **_: Any) -> Response:
        """Import a file in any quiz format. The job's message says what was left out."""
        given = self.given(ImportSerializer)
        check_size(given["file"].name, given["file"].size)
        stored = importing.upload(self.member, given["file"].name, given["file"].read())
        return accepted(importing.start_import(self.member, stored, approve=given["approve"]))

    @extend_schema(parameters=[*BANK_FILTERS, parameter("format", str, enum=list(FORMATS))], responses=A_FILE)
    @action(["get"], detail=False)
    def export(self, request: Request, **_: Any) -> HttpResponseBase:
        name = self.file_format(FORMATS, "jsonl")
        records = exporting.records_of(self.course, exporting.current_versions(self.rows()))
        content = exporting.export(self.member, records, name, self.course.name)
        return download(content, self.course.name, FORMATS[name].extension)


def _content(given: dict[str, Any]) -> editing.Content:
    return editing.Content(given["stem"], given["texts"], given["answer"], given["explanation"], given["is_markdown"])
