"""An author's page for giving many learners a coach at once."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts import coaching
from accounts.courses import class_of, named
from accounts.forms import CoachingForm
from accounts.models import Coaching, Membership, Memberships, Role
from accounts.permissions import course_view
from config.errors import InputError
from config.pages import id_in, page_of, posted
from config.phrases import counted


@course_view(Role.AUTHOR)
def assign(request: HttpRequest, member: Membership) -> HttpResponse:
    learners = _matching(class_of(member.course), request.GET)
    form, ticked = CoachingForm(posted(request), member.course), request.POST.getlist("learner")
    if form.is_valid():
        chosen = [pk for pk in learners.values_list("pk", flat=True) if "everyone" in request.POST or str(pk) in ticked]
        try:
            if not chosen:
                raise InputError("Tick some learners first.")
            coaching.assign(member, chosen, **form.cleaned_data)
            messages.success(request, f"The coaching of {counted(len(chosen), 'learner')} is saved.")
            return redirect(request.get_full_path())
        except InputError as error:
            form.add_error(None, str(error))
    spells = Prefetch("coached", Coaching.objects.select_related("coach__user").order_by("since"))
    listed = learners.by_name().prefetch_related(spells)
    context = {"form": form, "page": page_of(request, listed), "ticked": ticked or request.GET.getlist("learner")}
    return render(request, "accounts/coaching.html", context)


def _matching(learners: Memberships, query: QueryDict) -> Memberships:
    if "learner" in query:
        return learners.filter(pk=id_in(query, "learner"))
    learners = named(learners, query.get("search", ""))
    if query.get("with") == "none":
        return learners.exclude(pk__in=coaching.current().values("learner"))
    if query.get("with"):
        return learners.filter(pk__in=coaching.current().filter(coach=id_in(query, "with")).values("learner"))
    return learners
