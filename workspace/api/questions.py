from typing import Any

from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, parsers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from config.errors import InputError
from config.pages import download
from jobs.models import Job
from questions.bank import changes
from questions.bank.content import Content
from questions.bank.filters import BankFilter
from questions.editor import saving
from questions.exchange import exporting, importing
from questions.formats.quiz import MOST_CHARACTERS, MOST_OPTIONS, MOST_TAGS
from questions.formats.reading import check_size
from questions.formats.registry import FORMATS
from questions.models import Question, Version
from questions.vetting import actions
from questions.vetting.actions import Action
from workspace.api.analyses import A_FILE_OR_JOB, AS_JOB
from workspace.api.jobs import JobSerializer, accepted
from workspace.api.scope import CourseViewSet, an_id, checked, parameter, validated

BANK_FILTERS = [
    *(parameter(name, str) for name in BankFilter.base_fields),
    *(parameter(name) for name in ("concept", "ontology", "tag")),
]


AS_OF = "The `as_of` of what you read. If what you would replace or approve has changed since, the answer is 409."


def as_of_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=10**18, required=False, help_text=AS_OF)


class ContentSerializer(serializers.Serializer):
    stem = serializers.CharField(help_text=f"Each text has up to {MOST_CHARACTERS:,} characters.")
    options = serializers.ListField(child=serializers.CharField(), source="texts", help_text=f"2 to {MOST_OPTIONS}.")
    answer = serializers.IntegerField(help_text="The key's position, from 0.")
    explanation = serializers.CharField(allow_blank=True, default="")
    is_markdown = serializers.BooleanField(default=False)


class NewQuestionSerializer(ContentSerializer):
    feedback = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="For each option. After a change of key, only what you write anew is kept.",
    )
    fixed = serializers.ListField(
        child=serializers.BooleanField(),
        required=False,
        help_text="For each option, whether it keeps its place. An empty list leaves that to the options' wording.",
    )
    concept = serializers.CharField(allow_blank=True, required=False)
    tags = serializers.ListField(child=serializers.CharField(), required=False, help_text=f"Up to {MOST_TAGS}.")


class EditSerializer(NewQuestionSerializer):
    concept = serializers.CharField(allow_blank=True, allow_null=True, required=False)
    based_on = an_id(help_text="The `version` that you read. If it is no longer the current one, the answer is 409.")
    cosmetic = serializers.BooleanField(help_text="A cosmetic edit keeps the statistics and ratings.")
    as_of = as_of_field()


class QuestionSerializer(ContentSerializer):
    """Drawn from the current version. The names are those of JSON Lines."""

    id = serializers.IntegerField(source="question.pk")
    external_id = serializers.CharField(source="question.external_id")
    version = serializers.IntegerField(source="number")
    as_of = serializers.SerializerMethodField(help_text="Send it back with a change, which is refused if it is stale.")
    feedback = serializers.ListField(child=serializers.CharField())
    fixed = serializers.SerializerMethodField(help_text="Empty if the options' wording says which keep their places.")
    status = serializers.CharField(source="question.status")
    objections = serializers.CharField(source="question.objections")
    is_for_practice = serializers.BooleanField(source="question.is_for_practice")
    concept = serializers.CharField(source="question.concept", allow_null=True)
    tags = serializers.ListField(source="question.tags.all", child=serializers.CharField())
    flaws = serializers.SerializerMethodField()
    difficulty = serializers.FloatField(source="item.difficulty")
    difficulty_sd = serializers.FloatField(source="item.difficulty_sd")
    difficulty_source = serializers.CharField(source="item.difficulty_source")
    difficulty_is_known = serializers.BooleanField(source="item.is_known")
    current_level = serializers.CharField(source="item.level")
    answers = serializers.IntegerField(source="item.answers")
    source = serializers.JSONField(allow_null=True)
    scores = serializers.JSONField(allow_null=True)
    scores_are_stale = serializers.BooleanField()
    rank = serializers.FloatField(allow_null=True)
    level = serializers.CharField(allow_blank=True)
    valid = serializers.BooleanField(allow_null=True)
    clues = serializers.JSONField(allow_null=True)

    def get_as_of(self, version: Version) -> int:
        return self.context["as_of"]

    def get_fixed(self, version: Version) -> list[bool]:
        return list(Content.of(version).fixed or ())

    def get_flaws(self, version: Version) -> list[str]:
        return version.flaws.split()

    def to_representation(self, question: Question) -> dict[str, Any]:
        question.version.question = question
        return super().to_representation(question.version)


class ChosenSerializer(serializers.Serializer):
    questions = serializers.ListField(child=an_id(), max_length=10_000)
    as_of = as_of_field()


class OutcomeSerializer(serializers.Serializer):
    detail = serializers.CharField()


class DecisionSerializer(ChosenSerializer):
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

    def initial(self, request: Request, course_id: str, **arguments: Any) -> None:
        super().initial(request, course_id)
        self.as_of = changes.latest(self.course.pk)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"as_of": getattr(self, "as_of", 0)}

    def rows(self) -> QuerySet[Question]:
        found = checked(BankFilter(self.request.query_params, self.course)).questions()
        return found.select_related("current__item", "concept").prefetch_related("tags")

    @extend_schema(
        request={"application/json": NewQuestionSerializer},
        responses={201: QuestionSerializer, 200: QuestionSerializer},
    )
    def create(self, request: Request, **_: Any) -> Response:
        """If you have written the very same question already, the answer is 200 with that one."""
        given = self.given(NewQuestionSerializer)
        question, is_new = saving.create(self.member, _content(given), _labels(given))
        return self._as_saved(question, 201 if is_new else 200)

    @extend_schema(request={"application/json": EditSerializer})
    def update(self, request: Request, **_: Any) -> Response:
        """Make a new version."""
        question, given = self.get_object(), self.given(EditSerializer)
        seen = {"based_on": given["based_on"], "as_of": given.get("as_of")}
        saving.update(self.member, question, _content(given), _labels(given), cosmetic=given["cosmetic"], **seen)
        return self._as_saved(question, 200)

    def _as_saved(self, question: Question, status: int) -> Response:
        self.as_of = changes.latest(self.course.pk)
        return Response(self.get_serializer(self.course.questions.get(pk=question.pk)).data, status=status)

    @extend_schema(parameters=[parameter("as_of", description=AS_OF)], responses={204: None})
    def destroy(self, request: Request, **_: Any) -> Response:
        """Delete a question that nothing has used. For any other, the answer is 409."""
        query = request.query_params.dict() | {"questions": [self.get_object().pk]}
        given = validated(ChosenSerializer(data=query))
        actions.perform(self.member, Action("delete"), self._chosen(given), given.get("as_of", self.as_of))
        return Response(status=204)

    @extend_schema(
        request={"application/json": ChosenSerializer}, responses={200: OutcomeSerializer, 202: JobSerializer}
    )
    @action(["post"], detail=False, url_path="delete", url_name="delete")
    def delete_many(self, request: Request, **_: Any) -> Response:
        """Delete those of the questions that nothing has used. More than 400 take a job."""
        given = self.given(ChosenSerializer)
        as_of = given.get("as_of", self.as_of)
        outcome = actions.perform_or_start(self.member, Action("delete"), self._chosen(given), as_of)
        return accepted(outcome) if isinstance(outcome, Job) else Response({"detail": outcome})

    @extend_schema(request={"application/json": DecisionSerializer}, responses={204: None, 202: JobSerializer})
    @action(["post"], detail=False)
    def decide(self, request: Request, **_: Any) -> Response:
        """Approve or reject questions, or open or close them for practice.

        Without `as_of`, it will not overturn a colleague's rejection. With it, over 2,000 decisions take a job.
        """
        given = self.given(DecisionSerializer)
        chosen, as_of = self._chosen(given), given.get("as_of", self.as_of)
        wanted = [Action("open" if given["is_for_practice"] else "close")] if "is_for_practice" in given else []
        wanted += [Action(given["status"], given.get("reason", ""))] if "status" in given else []
        if "as_of" not in given and given.get("status") in (Question.Status.APPROVED, Question.Status.DRAFT):
            changes.check_unseen(self.member, chosen.filter(status=Question.Status.REJECTED), changes.Part.STATUS)
        changes.check(self.member, as_of, chosen, {part for each in wanted for part in each.relies_on})
        for each in wanted:
            # A program that sends no `as_of` knows nothing of jobs here, and goes on as if all were done.
            do = (
                actions.perform_or_start
                if "as_of" in given and each.name in Question.Status.values
                else actions.perform
            )
            if isinstance(outcome := do(self.member, each, chosen, as_of), Job):
                return accepted(outcome)
        return Response(status=204)

    def _chosen(self, given: dict[str, Any]) -> QuerySet[Question]:
        chosen = self.course.questions.filter(pk__in=given["questions"])
        if missing := set(given["questions"]) - set(chosen.values_list("pk", flat=True)):
            raise InputError(f"question {min(missing)} is not available here.")
        return chosen

    @extend_schema(request={"multipart/form-data": ImportSerializer}, responses={202: JobSerializer})
    @action(["post"], detail=False, url_path="import", url_name="import")
    def import_file(self, request: Request, **_: Any) -> Response:
        """Import a file in any quiz format. The job's message says what was left out."""
        given = self.given(ImportSerializer)
        check_size(given["file"].name, given["file"].size)
        stored = importing.upload(self.member, given["file"].name, given["file"].read())
        return accepted(importing.start_import(self.member, stored, approve=given["approve"]))

    @extend_schema(
        parameters=[*BANK_FILTERS, parameter("format", str, enum=list(FORMATS)), AS_JOB], responses=A_FILE_OR_JOB
    )
    @action(["get"], detail=False)
    def export(self, request: Request, **_: Any) -> HttpResponseBase:
        versions, name = exporting.current_versions(self.rows()), self.file_format(FORMATS, "jsonl")
        if serializers.BooleanField().run_validation(request.query_params.get("job", False)):
            return accepted(exporting.start_export(self.member, versions, name, self.course.name))
        content = exporting.export(self.member, exporting.records_of(self.course, versions), name, self.course.name)
        return download(content, self.course.name, FORMATS[name].extension)


def _content(given: dict[str, Any]) -> Content:
    required = (given[name] for name in ("stem", "texts", "answer", "explanation", "is_markdown"))
    return Content(*required, feedback=given.get("feedback"), fixed=given.get("fixed"))  # type: ignore[misc]


def _labels(given: dict[str, Any]) -> saving.Labels:
    return saving.Labels((given["concept"] or "") if "concept" in given else None, given.get("tags"))
