"""A course's ontologies, and each one as a whole: its report, versions and files."""

from django.db.models import OuterRef, Subquery
from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import posted
from ontologies.deleting import start_deleting
from ontologies.forms import RenameForm
from ontologies.indexes import index_of
from ontologies.knowledge.changes import KINDS
from ontologies.knowledge.report.tables import column_in_words, rows_in_words
from ontologies.knowledge.turtle import as_turtle
from ontologies.models import Source, Upload, Version
from ontologies.views.frame import Frame


@course_view(Role.AUTHOR)
def ontologies(request: HttpRequest, member: Membership) -> HttpResponse:
    newest = Version.objects.filter(ontology=OuterRef("ontology")).order_by("-number").values("pk")[:1]
    latest = Version.objects.filter(ontology__course=member.course, pk=Subquery(newest)).defer("changes")
    context = {
        "versions": latest.select_related("ontology").order_by("ontology__name"),
        "unconfirmed": Upload.objects.filter(course=member.course, version=None).exclude(preview=[]).only("name"),
    }
    return render(request, "ontologies/list.html", context)


@course_view(Role.AUTHOR)
def overview(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    version = frame.version
    return frame.render(
        "overview",
        limits=version.findings("blocker", "warning"),
        notes=version.findings("note"),
        oddities=version.findings("oddity"),
        rows=map(rows_in_words, version.report.get("rows", [])),
        columns=[column | {"words": column_in_words(column)} for column in version.report.get("columns", [])],
    )


@course_view(Role.AUTHOR)
def versions(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    history = frame.ontology.versions.defer("changes").order_by("-number").prefetch_related("upload__sources")
    found = frame.version.changes
    changes = [{"kind": kind, "title": frame.words[kind], **found[kind]} for kind in (*KINDS, "facts") if found]
    changes = [change for change in changes if change["added"]["count"] or change["removed"]["count"]]
    previous_url = frame.url("entity", version=frame.version.number - 1, iri="")
    return frame.render("versions", history=history, changes=changes, previous_url=previous_url)


@course_view(Role.AUTHOR)
def turtle(request: HttpRequest, member: Membership, ontology_id: int) -> StreamingHttpResponse:
    return turtle_of(Frame(request, member, ontology_id).version)


def turtle_of(version: Version) -> StreamingHttpResponse:
    name = f"{slugify(version.ontology.name, allow_unicode=True) or 'source'}-v{version.number}.ttl"
    return StreamingHttpResponse(
        as_turtle(index_of(version).stated),
        content_type="text/turtle; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@course_view(Role.AUTHOR)
def source(request: HttpRequest, member: Membership, ontology_id: int, source_id: int) -> FileResponse:
    found = get_object_or_404(Source, pk=source_id, upload__course=member.course, upload__version__ontology=ontology_id)
    stream = found.file.open("rb")
    return FileResponse(stream, as_attachment=True, filename=found.name, content_type="application/octet-stream")


@course_view(Role.AUTHOR)
def settings(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    if "delete" in request.POST:
        return redirect(start_deleting(member, frame.ontology))
    form = RenameForm(posted(request), initial={"name": frame.ontology.name})
    if form.is_valid():
        member.course.ontologies.filter(pk=ontology_id).update(name=form.cleaned_data["name"])
        return redirect(frame.ontology)
    return frame.render("settings", form=form)
