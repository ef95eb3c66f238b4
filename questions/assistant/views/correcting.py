"""An uploaded table in the grid."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import ConflictError, InputError
from config.pages import id_in, page_of
from questions.assistant import correcting
from questions.assistant.grid import as_posted

MOST_ROWS = 50
MOST_CELLS = 1000


@course_view(Role.AUTHOR)
def correct(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    ontology = get_object_or_404(member.course.ontologies, pk=ontology_id)
    newest = ontology.latest_version()
    # What was typed is shown again with the rows that it was typed over.
    version = ontology.versions.filter(number=id_in(request.POST, "version")).first() or newest
    try:
        tables = correcting.tables_of(version)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(ontology)
    offered = [table for table in tables if not table.is_skipped] or tables
    table = offered[min(id_in(request.GET, "sheet"), len(offered) - 1)]
    words = request.GET.get("q", "").casefold().split()
    found = [line for line in table.lines if all(word in " ".join(line.cells).casefold() for word in words)]
    page = page_of(request, found, min(MOST_ROWS, MOST_CELLS // len(table.headings)))
    lines = [as_posted(line, request.POST) for line in page]
    if request.method == "POST":
        try:
            if id_in(request.POST, "version") != newest.number:
                raise ConflictError(
                    f"Meanwhile, version {newest.number} has come. Open this page again to correct that."
                )
            return redirect(correcting.correct(member, version, tables, table, lines))
        except InputError as error:
            messages.error(request, f"{error} Nothing was saved.")
    context = {"ontology": ontology, "version": version, "tables": offered, "table": table, "course_tab": "ontologies"}
    return render(
        request, "assistant/correct.html", context | {"page": page, "lines": lines, "headings": table.headings}
    )
