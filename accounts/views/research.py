"""What a course asks of its learners for research: consent, and a little about themselves."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import background
from accounts.courses import audit
from accounts.models import Course, Membership, Role
from accounts.permissions import course_view
from config.errors import InputError

LONGEST_ANSWER = 100
ANSWER_PREFIX = "answer-"


class ConsentTextForm(forms.ModelForm):
    class Meta:
        model = Course
        fields = ["consent_text"]
        labels = {"consent_text": "What learners read before they agree"}
        help_texts = {"consent_text": "Plain text, such as the wording that your ethics committee approved."}
        widgets = {"consent_text": forms.Textarea({"rows": 8})}


class QuestionForm(forms.Form):
    name = forms.CharField(label="Short name", max_length=40, help_text="For tables and files, such as “Year”.")
    text = forms.CharField(label="Question", max_length=300)
    answers = forms.CharField(
        help_text="One on each line. “Prefer not to say” is always offered.", widget=forms.Textarea({"rows": 4})
    )

    def clean_answers(self) -> list[str]:
        answers = list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["answers"].splitlines()))))
        if not 2 <= len(answers) <= background.MOST_ANSWERS:
            raise forms.ValidationError(f"Give from 2 to {background.MOST_ANSWERS} different answers.")
        if max(map(len, answers)) > LONGEST_ANSWER:
            raise forms.ValidationError(f"An answer can have {LONGEST_ANSWER} characters.")
        return answers


@course_view(Role.AUTHOR)
def research(request: HttpRequest, member: Membership) -> HttpResponse:
    action, course = request.POST.get("action"), member.course
    consent = ConsentTextForm(request.POST if action == "consent" else None, instance=course)
    posted = QuestionForm(request.POST if action in ("add", "change") else None)
    try:
        if action == "delete":
            background.delete_question(member, request.POST.get("name", ""))
        elif posted.is_valid():
            question: Any = posted.cleaned_data
            background.save_question(member, question, is_new=action == "add")
        elif consent.is_valid():
            course.save(update_fields=["consent_text"])
            audit(member, "Changed the consent text")
        else:
            return _page(request, course, consent, posted)
    except InputError as error:
        messages.error(request, str(error))
        return _page(request, course, consent, posted)
    messages.success(request, "Deleted." if action == "delete" else "Saved.")
    return redirect(request.path)


def _page(request: HttpRequest, course: Course, consent: ConsentTextForm, posted: QuestionForm) -> HttpResponse:
    action, tallies, questions = request.POST.get("action"), background.tallies(course), []
    for number, question in enumerate(course.background_questions):
        is_posted = action == "change" and posted.data.get("name") == question["name"]
        initial = question | {"answers": "\n".join(question["answers"])}
        form = QuestionForm(request.POST if is_posted else None, initial=initial, auto_id=f"%s-{number}")
        questions.append((question, form, tallies.get(question["name"], {}).items()))
    context = {
        "consent": consent,
        "questions": questions,
        "new": posted if action == "add" else QuestionForm(),
        "course_tab": "workspace",
    }
    return render(request, "accounts/research.html", context)


@course_view(Role.LEARNER)
def about_you(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        fields = (field for field in request.POST if field.startswith(ANSWER_PREFIX))
        try:
            background.record_answers(
                member, {one.removeprefix(ANSWER_PREFIX): str(request.POST[one]) for one in fields}
            )
        except InputError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, "Thank you. Your answers are saved.")
            back = request.POST.get("next", "")
            return redirect(
                back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else request.path
            )
    return render(request, "accounts/about_you.html")
