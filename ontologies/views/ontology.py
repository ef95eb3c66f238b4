"""A course's ontologies, and each one as a whole: its report, versions and files."""

from collections.abc import Iterator
from itertools import islice

from django.contrib import messages
from django.db import transaction
from django.db.models import OuterRef, RestrictedError, Subquery
from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.courses import audit
from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import posted
from ontologies.forms import RenameForm
from ontologies.indexes import index_of
from ontologies.knowledge.turtle import as_turtle
from ontologies.models import Source, Upload, Version
from ontologies.views.frame import Frame

SUBJECTS_PER_CHUNK = 1000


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
    )


@course_view(Role.AUTHOR)
def versions(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    history = frame.ontology.versions.defer("changes").order_by("-number").prefetch_related("upload__sources")
    kinds = ("classes", "properties", "individuals", "facts")
    changes = [{"kind": kind, **frame.version.changes[kind]} for kind in kinds if frame.version.changes]
    changes = [change for change in changes if change["added"]["count"] or change["removed"]["count"]]
    previous_url = frame.url("entity", version=frame.version.number - 1, iri="")
    return frame.render("versions", history=history, changes=changes, previous_url=previous_url)


@course_view(Role.AUTHOR)
def turtle(request: HttpRequest, member: Membership, ontology_id: int) -> StreamingHttpResponse:
    return turtle_of(Frame(request, member, ontology_id).version)


def turtle_of(version: Version) -> StreamingHttpResponse:
    def chunks(pieces: Iterator[str]) -> Iterator[str]:
        while chunk := "".join(islice(pieces, SUBJECTS_PER_CHUNK)):
            yield chunk

    name = f"{slugify(version.ontology.name, allow_unicode=True) or 'ontology'}-v{version.number}.ttl"
    return StreamingHttpResponse(
        chunks(as_turtle(index_of(version).stated)),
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
        return _delete(request, member, frame)
    form = RenameForm(posted(request), initial={"name": frame.ontology.name})
    if form.is_valid():
        member.course.ontologies.filter(pk=ontology_id).update(name=form.cleaned_data["name"])
        return redirect(frame.ontology)
    return frame.render("settings", form=form)


def _delete(request: HttpRequest, member: Membership, frame: Frame) -> HttpResponse:
    try:
        with transaction.atomic():
            audit(member, f"Deleted the ontology {frame.ontology}")
            frame.ontology.delete()
    except RestrictedError:
        messages.error(request, "Questions in the bank were made from this ontology, so it cannot be deleted.")
        return redirect(request.path)
    messages.success(request, f"{frame.ontology} was deleted.")
    return redirect("ontologies:list", member.course_id)
