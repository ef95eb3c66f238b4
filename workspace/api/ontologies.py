from typing import Any

from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, parsers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from ontologies.api import upload
from ontologies.deleting import start_deleting
from ontologies.forms import UploadForm
from ontologies.knowledge.tabular.mapping import SEPARATORS, Repeats, Role
from ontologies.models import Ontology, Version
from ontologies.views.ontology import turtle_of
from questions.authoring.forms.generating import MOST_AT_ONCE
from questions.authoring.generating import start_generating
from questions.authoring.selecting import change_selection
from questions.authoring.wording import change_wording
from questions.difficulty import AUDIENCES, LEVELS
from questions.generation import Request as Wishes
from workspace.api.jobs import JobSerializer, accepted
from workspace.api.scope import A_FILE, CourseViewSet, checked
from workspace.api.templates import SelectionSerializer, WhatToAskSerializer, replacing, what_to_ask


def texts(**options: Any) -> serializers.DictField:
    return serializers.DictField(child=serializers.CharField(max_length=200, allow_blank=True), **options)


class WordingSerializer(serializers.Serializer):
    language = serializers.CharField(max_length=40, required=False)
    names = texts(required=False, help_text="By IRI or, for a value, by its text in straight quotation marks.")
    off = serializers.ListField(child=serializers.CharField(), max_length=5000, required=False, help_text="Likewise.")
    phrases = serializers.DictField(child=texts(), required=False, help_text="By IRI, then by `out` or `in`.")
    words = texts(required=False)


class VersionSerializer(serializers.ModelSerializer):
    class Meta:
        model, ref_name = Version, "OntologyVersion"
        fields = ["number", "report", "changes", "created_at"]


class OntologySerializer(serializers.ModelSerializer):
    wording = WordingSerializer()
    versions = VersionSerializer(many=True)

    class Meta:
        model = Ontology
        fields = ["id", "name", "wording", "versions"]


class ColumnSerializer(serializers.Serializer):
    role = serializers.ChoiceField([role.value for role in Role])
    separator = serializers.ChoiceField(["", *SEPARATORS], required=False)


class TableSerializer(serializers.Serializer):
    sheet = serializers.CharField(required=False, help_text="The sheet or file that this is for. Without it, all.")
    row_is = serializers.CharField(max_length=100, required=False, source="class", help_text="A noun.")
    named_by = serializers.ListField(child=serializers.CharField(), max_length=2, required=False, source="names")
    repeats = serializers.ChoiceField([one.value for one in Repeats], required=False)
    headings = serializers.BooleanField(required=False)
    transposed = serializers.BooleanField(required=False)
    fill = serializers.BooleanField(required=False)
    skip = serializers.BooleanField(required=False)
    encoding = serializers.CharField(max_length=40, required=False)
    columns = serializers.DictField(child=ColumnSerializer(), required=False, help_text="By heading.")


class FilesSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(), min_length=1)
    name = serializers.CharField(max_length=150, required=False)
    hermit = serializers.BooleanField(default=False)
    tables = serializers.JSONField(required=False, help_text="How to read tables, as a JSON list: see the manual.")

    def validate_tables(self, tables: Any) -> list[dict[str, Any]]:
        serializer = TableSerializer(data=tables, many=True)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class WishesSerializer(serializers.Serializer):
    count = serializers.IntegerField(min_value=1, max_value=MOST_AT_ONCE)
    seed = serializers.IntegerField(min_value=1, max_value=2**31, required=False)
    options = serializers.IntegerField(min_value=2, max_value=5, required=False)
    difficulty = serializers.ChoiceField(LEVELS, required=False, help_text="A level, by the first guess.")
    level = serializers.ChoiceField(LEVELS, required=False, help_text="By the published scores.")
    audience = serializers.ChoiceField(AUDIENCES, required=False)
    valid_only = serializers.BooleanField(required=False)
    sizes = serializers.ListField(child=serializers.IntegerField(), max_length=20, required=False)
    patterns = serializers.ListField(
        child=serializers.CharField(), max_length=50, required=False, help_text="As `type,out`."
    )
    topics = serializers.ListField(child=serializers.CharField(), max_length=1000, required=False, help_text="IRIs.")
    templates = serializers.ListField(
        child=serializers.CharField(), max_length=1000, required=False, help_text="Ids. Otherwise, those ticked."
    )
    concept = serializers.CharField(max_length=200, required=False, help_text="Only questions filed under this name.")


takes_files = extend_schema(request={"multipart/form-data": FilesSerializer}, responses={202: JobSerializer})


class Ontologies(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseViewSet):
    model, serializer_class = Ontology, OntologySerializer
    filterset_fields = ["name"]

    def get_parsers(self) -> list[parsers.BaseParser]:
        return [*super().get_parsers(), parsers.MultiPartParser()]

    def rows(self) -> QuerySet[Ontology]:
        return self.course.ontologies.prefetch_related("versions").order_by("pk")

    @takes_files
    def create(self, request: Request, **_: Any) -> Response:
        """Read the files as one source. What `tables` does not say is guessed, and the report lists the doubts."""
        return self._upload(None)

    @takes_files
    @action(["post"], detail=True)
    def versions(self, request: Request, **_: Any) -> Response:
        """Read the files as the ontology's next version."""
        return self._upload(self.get_object())

    def _upload(self, ontology: Ontology | None) -> Response:
        wanted = self.given(FilesSerializer)
        form = checked(UploadForm(self.request.data, self.request.FILES, ontology))
        files, name = form.cleaned_data["files"], wanted.get("name", "")
        how = {"hermit": wanted["hermit"], "choices": wanted.get("tables", [])}
        return accepted(upload(self.member, files, name, ontology=ontology, previews=False, **how))

    @extend_schema(responses={202: JobSerializer})
    def destroy(self, request: Request, **_: Any) -> Response:
        """Delete the source, and those of its questions that no one has approved, edited, rated or used."""
        return accepted(start_deleting(self.member, self.get_object()))

    @extend_schema(responses=A_FILE)
    @action(["get"], detail=True)
    def turtle(self, request: Request, **_: Any) -> HttpResponseBase:
        return turtle_of(self.get_object().latest_version())

    @extend_schema(request=WordingSerializer, responses={202: JobSerializer})
    @action(["put"], detail=True)
    def wording(self, request: Request, **_: Any) -> Response:
        """Replace the wording, and reword the untouched drafts."""
        wording = self.given(WordingSerializer)
        return accepted(change_wording(self.member, self.get_object(), lambda stored: wording))

    @extend_schema(responses=WhatToAskSerializer)
    @action(["get"], detail=True)
    def templates(self, request: Request, **_: Any) -> Response:
        """Each template with its count and examples, and each column or property with the reason if it is not asked."""
        return Response(WhatToAskSerializer(what_to_ask(self.get_object())).data)

    @extend_schema(request=SelectionSerializer, responses={202: JobSerializer})
    @action(["put"], detail=True)
    def selection(self, request: Request, **_: Any) -> Response:
        """Replace the author's templates, ticks, lists and topic, and bring the untouched drafts into step."""
        ontology = self.get_object()
        return accepted(change_selection(self.member, ontology, replacing(ontology, self.given(SelectionSerializer))))

    @extend_schema(request=WishesSerializer, responses={202: JobSerializer})
    @action(["post"], detail=True)
    def generate(self, request: Request, **_: Any) -> Response:
        """Generate drafts. Afterwards `questions/?batch=` with the job's id lists them."""
        return accepted(start_generating(self.member, self.get_object(), Wishes(**self.given(WishesSerializer))))
