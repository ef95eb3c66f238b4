"""One of everything that a route can point to, made through the product's own functions."""

import io
import json
import re
from datetime import timedelta
from importlib.resources import files
from itertools import cycle
from random import Random

from django.core import signing
from django.core.files.base import ContentFile
from django.utils import timezone
from PIL import Image
from rdflib import RDF

from accounts import invitations
from accounts.courses import create_course
from accounts.models import Role
from accounts.passwords import reset_path
from analytics.difficulty.requests import start_learning
from analytics.models import Analysis
from analytics.runs import downloads, refreshing
from analytics.studies import preset
from analytics.uploads import importing as response_uploads
from analytics.uploads.choices import Choices
from assessments.assembly.building import build_test
from assessments.assembly.slots import question_ids
from assessments.delivery import attempts, saving, timing
from assessments.delivery.views.taking import SAVE_SALT
from assessments.marking import remarking
from assessments.practice import turns
from ontologies.api import upload
from ontologies.models import Upload
from questions.assistant.consulting import take_reply
from questions.assistant.kinds import notes, opinions, templates
from questions.authoring.generating import start_generating
from questions.authoring.wording import Term, change_wording
from questions.bank import api as bank
from questions.bank import editing, images, labelling
from questions.exchange import importing
from questions.generation import Request
from questions.ratings import rounds
from questions.ratings.importing import import_ratings
from questions.ratings.reading import Given
from tables.writing import write_table
from tests.factories import answer, make_test, make_user, run_jobs
from workspace.demo import practice, simulation

DSA = "https://example.org/dsa#"
# Words that only some may see.
COACHED, UNCOACHED, UPLOADED, STAFF, WITHHELD = "coachedname", "sittername", "uploadedname", "staffname", "withheldwhy"


def small_course(text):
    """The demo in miniature, with `text` in every name. Returns its members by role, and the test that they sat."""
    users = {
        role: make_user(f"{text} {word}", username=f"{text} {word} {role}", may_create_courses=role == Role.AUTHOR)
        for role, word in (dict.fromkeys(Role.values, STAFF) | {"learner": COACHED, "researcher": "reader"}).items()
    }
    author = create_course(users.pop("author"), text)
    course, chance = author.course, Random(1)
    members = {"author": author} | {role: course.members.create(user=user, role=role) for role, user in users.items()}

    turtle = files("workspace.demo").joinpath("dsa.ttl").read_text(encoding="utf-8")
    # In every other label: with all of them garbled, too few questions would be fit to ask.
    prefixes = cycle([text.replace('"', r"\"") + " ", ""])
    planted = re.sub(r'rdfs:(label|comment) "', lambda found: found[0] + next(prefixes), turtle)
    upload(author, [ContentFile(planted.encode(), f"{text}.ttl")], text)
    work()
    start_generating(author, course.ontologies.get(), Request(count=40, seed=1))
    work()
    approved = list(course.questions.order_by("pk")[:36])
    bank.set_status(course.questions.filter(pk__in=[question.pk for question in approved]), "approved")

    week_ago = timezone.now() - timedelta(days=7)
    exam = make_test(course, approved[:22], title=text, opens_at=week_ago, closes_at=week_ago + timedelta(hours=1))
    difficulties = simulation.true_difficulties(exam, chance)
    learners = simulation.simulated_members(course, Role.LEARNER, 33)
    abilities = simulation.sit(exam, learners, difficulties, chance)
    simulation.rate(simulation.simulated_members(course, Role.EXPERT, 2), difficulties, chance)
    practice.hold_practice(members, dict(zip(learners, abilities, strict=True)), chance)
    return members, exam


def furnish(members, exam, text):
    """Add what such a course, or the demo, lacks. Returns the users by visitor, and the $names of addresses/."""
    author, course = members["author"], exam.course
    sitter = make_user(f"{text} {UNCOACHED}", username=f"{text} {UNCOACHED}")
    members = members | {"sitter": course.members.create(user=sitter, role=Role.LEARNER)}
    things = {"text": text, "course": course, "exam": exam, "closed_code": exam.join_code, **members}
    for add in (_people, _ontologies, _questions, _assistant, _ratings, _practice, _tests, _uploads, _analyses):
        things |= add(author, things, text)
    users = {visitor: member.user for visitor, member in members.items()}
    users["administrator"] = make_user(is_administrator=True)
    return users, {name: getattr(thing, "pk", thing) for name, thing in things.items()}


def work():
    failures = [job.message for job in run_jobs() if job.status != "done"]
    assert not failures, failures


def kept_run(test):
    run = Analysis.objects.about(test.course_id, test_id=test.pk).run
    run.is_kept = True
    run.save()
    return run


def _people(author, things, text):
    forgetful = make_user(text)
    return {
        "invitation_token": invitations.invite(author.course, Role.EXPERT).split("/")[-2],
        "invitation": author.course.invitations.get(),
        "account": things["learner"].user,
        "reset_token": reset_path(forgetful).removeprefix("/password/").rstrip("/"),
    }


def _ontologies(author, things, text):
    ontology, entity = author.course.ontologies.get(), f"{DSA}Quicksort"
    change_wording(author, ontology, Term(entity, f"{text} quicksort").applied_to)
    rows = [[f"{text} {number}", f"{text} {number % 2}"] for number in range(4)]
    upload(author, [ContentFile(write_table(["name", text], rows, "xlsx"), f"{text}.xlsx")], text)
    work()
    failed_job = upload(author, [ContentFile(text.encode(), f"{text}.ttl")], text)
    run_jobs()
    return {
        "ontology": ontology,
        "source": ontology.latest_version().upload.sources.get(),
        "entity": entity,
        "is_a": str(RDF.type),
        "table": Upload.objects.filter(course=author.course).exclude(preview=[]).get(),
        "failed_job": failed_job,
    }


def _write(author, text, explanation):
    content = editing.Content(f"{text}?", [f"{text} {letter}" for letter in "abc"], 0, explanation, is_markdown=True)
    question = editing.write(author, content)
    bank.set_status(author.course.questions.filter(pk=question.pk), "approved")
    return question


def _questions(author, things, text):
    course, drawing = author.course, io.BytesIO()
    Image.new("L", (8, 8), course.pk % 256).save(drawing, "PNG")
    picture, typed = images.add(course, drawing.getvalue()), _write(author, text, text)
    stem = f"{text} {picture.markdown.replace('[]', f'[{text}]')}"
    editing.edit(author, typed, editing.Content(stem, [text, "No"], 0, text, True), based_on=1, cosmetic=False)
    labelled = course.questions.filter(pk__in=[typed.pk, *question_ids(things["exam"])[:6]])
    labelling.add_tags(course, labelled, [text])
    labelling.set_concept(course, labelled, text)
    labelled.filter(pk=question_ids(things["exam"])[0]).update(external_id=text)
    table = write_table(["id", "question", "a", "b", "answer", text], [[text, text, text, "No", "A", text]], "xlsx")
    return {
        "picture": picture.name,
        "typed": typed,
        "draft": course.questions.filter(status="draft").earliest("pk"),
        "concept": course.concepts.get(name=text),
        "tag": course.tags.get(name=text),
        "quiz_file": importing.upload(author, f"{text}.xlsx", table),
    }


def _assistant(author, things, text):
    proposal = templates.begin(things["ontology"])
    template = templates.generator_for(proposal).templates[0].template.as_json()
    stem = f"{text.replace('{', '{{').replace('}', '}}')} {template['stem']}"
    take_reply(proposal.parts.get(), json.dumps({"templates": [template | {"stem": stem}, text]}), text)
    second = opinions.begin(author.course, author.course.questions.filter(pk=things["draft"].pk))
    given = {"number": things["draft"].pk, "right": [], "difficulty": 3, "reason": text}
    take_reply(second.parts.get(), json.dumps({"opinions": [given]}), text)
    notes.begin(author, text[:100], ContentFile(f"It is {text}.".encode(), "notes.txt"))
    work()
    facts = author.course.consultations.get(kind="notes")
    fact = dict.fromkeys(("kind", "thing", "property"), "It") | {"value": text, "quote": f"It is {text}."}
    take_reply(facts.parts.get(), json.dumps({"facts": [fact]}), text)
    return {"proposal": proposal, "second_opinion": second, "opinion": opinions.given_in(second).get(), "notes": facts}


def _ratings(author, things, text):
    exam = things["exam"]
    rating_round = rounds.start(author, text, question_ids(exam), instructions=text)
    slot, second = exam.slots.all()[:2]
    rounds.respond(rating_round, things["expert"], slot.version, 2, text, True)
    rounds.respond(rating_round, things["expert"], second.version, 4, text, False)
    given = [
        Given(row, str(pk), f"{text} {STAFF} rater", row % 5 + 1, text) for row, pk in enumerate(question_ids(exam))
    ]
    import_ratings(author, text, given, by_own_id=False)
    return {"round": rating_round, "slot": slot, "version": slot.version, "question": slot.version.question_id}


def _practice(author, things, text):
    answered = turns.serve(things["learner"])
    turns.answer(answered, 0)
    return {"answered_turn": answered, "open_turn": turns.serve(things["learner"])}


def _sit(test, learner, text):
    attempt = answer(attempts.start(test, learner), [1] * test.slots.count())
    saving.save(
        attempt.pk,
        [saving.Change.from_json({"position": 0, "choice": "invalid", "sequence": 10**9, "reason": text})],
        submit=True,
    )
    attempt.refresh_from_db()
    attempts.record_closing_answers(attempt, "medium", 7)
    return attempt


def _tests(author, things, text):
    """The exam is released. The quiz is open, so its keys and explanations are withheld."""
    course, exam, learner = author.course, things["exam"], things["learner"]
    timing.open_now(author, exam)
    exam.refresh_from_db()
    released = _sit(exam, learner, text)
    timing.close_now(author, exam)
    remarking.remark(author, things["slot"], remarking.decide(things["slot"], [1, 2], False))
    quiz = make_test(
        course, [_write(author, f"{text} {n}", WITHHELD) for n in range(3)], title=text, attempts_allowed=2
    )
    timing.give_extra_time(author, quiz, things["sitter"], 600)
    withheld, running = _sit(quiz, learner, text), answer(attempts.start(quiz, things["sitter"]), [1, 2])
    saving.save(withheld.pk, [saving.Change(1, "invalid", 10**10, text)])
    for number in range(10, 13):  # Assembly passes over what the class has been shown.
        _write(author, f"{text} {number}", text)
    plan = build_test(course, text, 20, {"medium": 3}, 1)
    return {
        "quiz": quiz,
        "code": quiz.join_code,
        "plan": plan,
        "plan_slot": plan.slots.first(),
        "released_attempt": released,
        "withheld_attempt": withheld,
        "open_attempt": running,
        "save_token": signing.dumps(running.pk, salt=SAVE_SALT),
    }


def _uploads(author, things, text):
    chance, people = Random(1), [f"{text} {UPLOADED} {number}" for number in range(12)]
    columns = [str(pk) for pk in question_ids(things["exam"])[:6]]

    def receive():
        scores = [[person, *(chance.randrange(2) for _ in columns)] for person in people]
        tables = {
            "responses": write_table(["person", *columns], scores, "xlsx"),
            "persons": write_table(
                ["person", "group"], [[one, f"{text} {n % 2}"] for n, one in enumerate(people)], "xlsx"
            ),
        }
        sent = {purpose: ContentFile(table, f"{text}.xlsx") for purpose, table in tables.items()}
        return response_uploads.receive(author, text, sent)

    responses = receive()
    response_uploads.start_import(author, responses, Choices(questions="numbers"))
    work()
    return {"responses": responses, "unread_responses": receive(), "uploaded_question": columns[0]}


def _analyses(author, things, text):
    course, exam = author.course, things["exam"]
    preset.start(author, things["ontology"])
    start_learning(course.pk, by=author)
    narrowed = [
        {f"{kind}_id": things[name].pk}
        for kind, name in (("concept", "concept"), ("tag", "tag"), ("creator", "author"))
    ]
    for subject in ({}, *({"test_id": exam.pk} | each for each in ({}, *narrowed))):
        refreshing.mark_stale(Analysis.objects.about(course.pk, **subject), at_once=True)
    work()
    run = kept_run(exam)
    file_job = downloads.start_making(author, run.analysis, run, "long", run.get_absolute_url())
    work()
    return {
        "file_job": file_job,
        "study": course.studies.get(),
        "run": run,
        "item": run.record["questions"][0]["name"],
        "waiting_job": start_generating(author, things["ontology"], Request(count=1)),
    }
