"""The sample table as a source, and an author's steps with it."""

from django.core.files.base import ContentFile
from django.urls import reverse

from ontologies.api import upload
from questions.authoring.generating import start_generating
from questions.generated import generator_of
from questions.generation import Request
from tests.factories import client_of, run_jobs
from tests.ontologies.helpers import SAMPLE_TABLE, each_file_read_once

TABLE = SAMPLE_TABLE.read_text(encoding="utf-8-sig")
IN_PLACE = {"HX-Request": "true"}


class Countries:
    def __init__(self, author, on_commit):
        self.author, self.client, self.on_commit = author, client_of(author), on_commit
        with each_file_read_once():
            self.upload(TABLE)

    @property
    def source(self):
        return self.author.course.ontologies.first()

    def upload(self, table):
        upload(self.author, [ContentFile(table.encode(), "countries.csv")], ontology=self.source, previews=False)
        self.work()

    def work(self):
        for _ in range(2):  # A new version is checked by a job that starts once it is committed.
            with self.on_commit(execute=True):
                assert [job.message for job in run_jobs() if job.status != "done"] == []

    def url(self, name, **query):
        return reverse(f"questions:{name}", args=[self.author.course_id, self.source.pk], query=query)

    def template(self, answer, *told, form="match"):
        """The first on the list that asks for one column by telling others."""
        listed = (one.template for one in generator_of(self.source.latest_version()).templates)
        return next(
            template
            for template in listed
            if ("/".join(template.answer.path), template.form) == (answer, form)
            and tuple("/".join(slot.path) for slot in template.plan.told) == told
        )

    def generate(self, template, count=4):
        job = start_generating(self.author, self.source, Request(count=count, templates=[template.id]))
        self.work()
        return list(job.questions.order_by("pk"))

    def say(self, **fields):
        """A tick, a word on a list, or the topic."""
        response = self.client.post(self.url("what_to_ask"), fields, headers=IN_PLACE)
        self.work()
        return response

    def open_editor(self, template):
        return fields_of(self.client.get(self.url("template", id=template.id), headers=IN_PLACE))

    def send(self, fields, button="save", **typed):
        response = self.client.post(self.url("template"), fields | typed | {button: ""}, headers=IN_PLACE)
        self.work()
        return response

    def stems(self, status="draft"):
        questions = self.author.course.questions.filter(status=status).order_by("pk")
        return list(questions.values_list("current__stem", flat=True))


def fields_of(response):
    """What the editor in a reply would send."""
    form = response.context["form"]
    return {field.name: field.value() or "" for field in form if field.name[:6] != "style-"} | {
        field.name: field.value() for field in form.styles
    }
