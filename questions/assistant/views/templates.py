"""Asking for a source's templates, and choosing among those that come."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.errors import ConflictError, InputError
from config.pages import id_in
from questions.assistant.kinds import templates
from questions.assistant.models import Consultation, Part
from questions.assistant.tasks.templates import templates_in
from questions.authoring.slot_names import SlotNames
from questions.authoring.views.what_to_ask import described
from questions.generated import untouched_drafts


@course_view(Role.AUTHOR)
@require_POST
def begin(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    return redirect(templates.begin(get_object_or_404(member.course.ontologies, pk=ontology_id)))


@course_view(Role.AUTHOR)
@require_POST
def decide(request: HttpRequest, member: Membership, consultation_id: int) -> HttpResponse:
    consultation = get_object_or_404(member.course.consultations, pk=consultation_id, kind=Consultation.Kind.TEMPLATES)
    posted = request.POST
    if "revise" in posted:
        return redirect(templates.follow_up(consultation) or consultation)
    part = consultation.parts.filter(number=id_in(posted, "part"), revision=id_in(posted, "revision")).first()
    try:
        if not part:
            raise ConflictError("Meanwhile, another reply has come. Look through it, and accept again.")
        return redirect(templates.accept(member, part, set(posted.getlist("chosen")), "only" in posted))
    except InputError as error:
        messages.error(request, f"{error} Nothing was changed.")
        return redirect(part or consultation)


def outcome(request: HttpRequest, parts: Sequence[Part], in_view: Part) -> dict[str, Any]:
    """The first pass stays on offer until the second has a reply."""
    if not (part := in_view if in_view.is_answered else parts[0]).is_answered:
        return {}
    assert part.consultation.ontology
    generator, proposed = templates.generator_for(part.consultation), templates_in(part.found)
    names = {about: SlotNames(generator, about) for about in {template.about for template in proposed}}
    rows = [
        described(template, names[template.about]) | {"entry": entry}
        for template, entry in zip(proposed, part.found["templates"], strict=True)
    ]
    return {"proposal": part, "rows": rows, "draft_count": untouched_drafts(part.consultation.ontology).count()}
