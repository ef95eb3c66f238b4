"""An author assembles a test from a blueprint, and works on its paper."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.assembly import building, slots
from assessments.assembly.blueprints import Blueprint
from assessments.assembly.drawing import with_content
from assessments.assembly.forecast_chart import outlook
from assessments.assembly.forms import BlueprintForm
from assessments.disclosure.exposure import known_answers
from assessments.marking import api as marking
from assessments.marking.overruled import overruled_items
from assessments.models import Marking, Test
from config.errors import InputError
from config.pages import id_in, page_of, posted, public_link
from config.phrases import counted
from questions.authoring.shortages import Want, start_topping_up
from questions.bank import api as bank
from questions.bank.filters import BankFilter

CANDIDATES_SHOWN = 20


@course_view(Role.AUTHOR)
def new_test(request: HttpRequest, member: Membership) -> HttpResponse:
    form = BlueprintForm(posted(request), member.course, by_concept=request.GET.get("by") == "concept")
    context: dict[str, object] = {"form": form, "has_questions": member.course.questions.exists()}
    if form.is_valid():
        given, if_short = form.cleaned_data, request.POST.get("if_short")
        try:
            test = building.build(form.blueprint(), given["title"], given["minutes"], may_be_short=bool(if_short))
        except building.ShortageError as error:
            context |= {"shortages": error.shortages, "can_generate": member.course.ontologies.exists()}
        else:
            return _generate_the_rest(member, test) if if_short == "generate" else redirect(test)
    return render(request, "assessments/new_test.html", context)


@course_view(Role.AUTHOR)
def blueprint(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    form = BlueprintForm(posted(request), member.course, test)
    if form.is_valid():
        try:
            building.change_blueprint(test, form.blueprint())
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return redirect(test)
    return render(request, "assessments/blueprint.html", {"test": test, "form": form})


@course_view(Role.AUTHOR)
def paper(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    if request.method == "POST":
        if request.POST.get("action") == "generate":
            return _generate_the_rest(member, test)
        try:
            _arrange(request, test)
        except InputError as error:
            messages.error(request, str(error))
        return redirect(test)
    held, is_started = slots.with_content(test), test.attempts.exists()
    rules = marking.rules(test.slots.all())
    context = {
        "test": test,
        "slots": held,
        "rows": [(slot, rules[slot.pk]) for slot in held],
        "link": public_link(request, test.join_path),
        "is_started": is_started,
        "remarked": set(Marking.objects.standing().filter(slot__test=test).values_list("slot", flat=True)),
        "reported": bank.ids_of(bank.reported(member.course.questions.filter(pk__in=slots.question_ids(test)))),
        "outlook": held and outlook(test, [slot.version.item for slot in held]),
    }
    if not is_started:
        context |= {
            "overruled": overruled_items(member.course),
            # Since the test was built, its answers have been held back.
            "known": known_answers(member.course, [slot.version for slot in held], before=test.created_at),
            "has_blueprint": test.quotas.exists(),
            "shortages": building.shortages(test),
            "clashes": building.clashes_in(held),
            "can_generate": member.course.ontologies.exists(),
        }
    return render(request, "assessments/test.html", context)


def _arrange(request: HttpRequest, test: Test) -> None:
    match request.POST.get("action"):
        case "fill":
            drawn = building.fill(test)
            none = "No other approved question fits the gaps without clashing."
            messages.info(request, f"Drew {counted(drawn, 'more question')}." if drawn else none)
        case "draw":
            building.draw_again(test)
            messages.success(request, "The questions that are not pinned have been drawn again.")
        case order if order in slots.ORDERS:
            slots.sort(test, order)
        case "pin" | "unpin" | "fix" | "unfix" | "up" | "down" | "remove" as action:
            slot = test.slots.filter(pk=id_in(request.POST, "slot")).first()
            if not slot:
                raise InputError("That question is no longer in the test.")
            if action == "remove":
                slots.remove(slot)
            elif action in ("up", "down"):
                slots.move(slot, slot.position + (1 if action == "down" else -1))
            elif action in ("fix", "unfix"):
                slots.fix(slot, action == "fix")
            else:
                slots.pin(slot, action == "pin")


def _generate_the_rest(author: Membership, test: Test) -> HttpResponse:
    wants = [
        Want(shortage.missing, shortage.quota.level, str(shortage.quota.concept or ""), test.valid_only)
        for shortage in building.shortages(test)
    ]
    return redirect(start_topping_up(author, wants, test.get_absolute_url(), test.pk) if wants else test)


@course_view(Role.AUTHOR)
def choose(request: HttpRequest, member: Membership, test_id: int, slot_id: int | None = None) -> HttpResponse:
    """A question to put in a slot's place or, without a slot, to add."""
    test = get_object_or_404(member.course.tests, pk=test_id)
    slot = None if slot_id is None else get_object_or_404(test.slots, pk=slot_id)
    if request.method == "POST":
        try:
            building.put(test, get_object_or_404(member.course.questions, pk=id_in(request.POST, "question")), slot)
        except InputError as error:
            messages.error(request, str(error))
            return redirect(request.get_full_path())
        messages.success(
            request, f"The question is in the test, as number {slot.position if slot else test.slots.count()}."
        )
        return redirect(test)
    wanted = request.GET.dict()
    if slot and "level" not in wanted:
        concept = slot.version.question.concept_id
        has_own_quota = concept and test.quotas.filter(concept=concept).exists()
        wanted |= {"level": slot.version.item.level, "concept": str(concept) if has_own_quota else ""}
    filters = BankFilter(wanted, member.course)
    found = (filters.questions() & Blueprint.of(test).pool()).exclude(pk__in=slots.question_ids(test))
    page = page_of(request, found.values_list("pk", flat=True), CANDIDATES_SHOWN)
    questions = with_content(page)
    candidates = list(zip(questions, building.obstacles(test, questions, slot), strict=True))
    known = known_answers(member.course, [question.version for question in questions])
    context = {"test": test, "slot": slot, "filters": filters, "page": page, "candidates": candidates, "known": known}
    return render(request, "assessments/choose.html", context)
