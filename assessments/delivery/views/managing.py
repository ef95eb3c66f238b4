"""An author lists the tests, sets their rules, and opens and closes them."""

from copy import copy

from django.contrib import messages
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.assembly.slots import delete_test
from assessments.delivery import timing
from assessments.delivery.settings_form import SettingsForm
from assessments.models import Slot
from config.errors import ConflictError, InputError
from config.pages import page_of, posted


@course_view(Role.AUTHOR)
def tests(request: HttpRequest, member: Membership) -> HttpResponse:
    size = Slot.objects.filter(test=OuterRef("pk")).order_by().values("test").annotate(n=Count("pk")).values("n")
    found = member.course.tests.annotate(
        size=Subquery(size),
        started=Count("attempts"),
        simulated=Count("attempts", filter=Q(attempts__learner__is_simulated=True)),
    )
    return render(request, "assessments/tests.html", {"page": page_of(request, found.order_by("-pk"))})


@course_view(Role.AUTHOR)
def settings(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    # A form writes what was typed into its instance, and the page's heading must show what is stored.
    form = SettingsForm(posted(request), copy(test))
    if form.is_valid():
        try:
            form.save_as(member)
        except ConflictError as error:
            form = form.brought_up_to_date()
            form.add_error(None, f"{error} The form now shows that, with the rest of what you typed.")
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "The settings are saved.")
            return redirect(test)
    return render(request, "assessments/settings.html", {"test": test, "form": form})


@require_POST
@course_view(Role.AUTHOR)
def change_state(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    try:
        match request.POST.get("action"):
            case "open" if test.state == "closed" and request.POST.get("seen", "closed") != "closed":
                messages.error(request, "This test has closed since you loaded that page, and it stays closed.")
            case "open":
                timing.open_now(member, test)
                messages.success(request, "The test is open. Give your learners its link or its code.")
                # The paper shows the keys, and the screen may be projected for the class to read the code.
                return redirect("assessments:live", member.course_id, test.pk)
            case "close":
                timing.close_now(member, test)
                messages.success(request, "The test is closed.")
            case "delete":
                delete_test(test)
                return redirect("assessments:list", member.course_id)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(test)
