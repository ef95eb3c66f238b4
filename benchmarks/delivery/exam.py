"""One exam, on the database that the environment names. Prints its figures as JSON."""

import asyncio
import json
import os
import sys
import time
from contextlib import suppress
from datetime import timedelta
from random import Random

import django
import numpy as np
import psutil

from config import data_folder

data_folder.prepare()
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.urls import reverse  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts import enrolling, slips  # noqa: E402
from accounts.class_lists import Listed  # noqa: E402
from accounts.models import Membership, Role  # noqa: E402
from assessments.models import Response, Test  # noqa: E402
from assessments.signals import announce_results  # noqa: E402
from benchmarks.delivery import browsers  # noqa: E402
from jobs.models import Job  # noqa: E402
from questions.exchange.importing import start_import, upload  # noqa: E402
from questions.models import Upload  # noqa: E402
from tests import factories  # noqa: E402
from tests.services import Server, wait_for  # noqa: E402
from workspace.demo import simulation  # noqa: E402
from workspace.server.child import allow_many_connections  # noqa: E402

QUESTIONS = 24
ARRIVAL_SECONDS, EXAM_SECONDS = 30, 80
IMPORTED = 10_000
STALLED = 500
SIGNING_IN, AT_ONCE = 500, 20


def earlier_test(author: Membership, learners: int) -> Test:
    """Something for the analysis to work on during the exam."""
    chance = Random(0)
    test = factories.make_test(author.course, QUESTIONS)
    last_year = simulation.simulated_members(author.course, Role.LEARNER, learners)
    simulation.sit(test, last_year, simulation.true_difficulties(test, chance), chance)
    return test


def question_file(author: Membership) -> Upload:
    lines = (
        f"::sum{n}:: What is {n} + {n + 7}? {{={2 * n + 7} ~{2 * n + 6} ~{2 * n + 17}}}\n\n" for n in range(IMPORTED)
    )
    return upload(author, "sums.gift", "".join(lines).encode())


def start_background_work(author: Membership, earlier: Test, questions: Upload) -> None:
    announce_results(earlier.pk)
    start_import(author, questions)


def serving_processes(server: Server) -> list[psutil.Process]:
    """The web processes, their supervisor and the database. The workers' own jobs are not the cost of a save."""
    processes = [process for process in server.family() if "worker" not in process.cmdline()]
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        postmaster = psutil.Process(connection.connection.info.backend_pid).parent()
        processes += [postmaster, *postmaster.children()]
    return processes


def cpu_seconds(processes: list[psutil.Process]) -> dict[int, float]:
    used = {}
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            used[process.pid] = sum(process.cpu_times()[:2])
    return used


async def cost(server: Server, log: browsers.Log, what: str, begins: float, ends: float) -> float:
    """The server's CPU-seconds between two moments, for each start or save that was made in them."""
    readings = []
    for moment in (begins, ends):
        await browsers.sleep_until(moment)
        readings.append((len(log.seconds[what]), cpu_seconds(await asyncio.to_thread(serving_processes, server))))
    (made_before, cpu_before), (made, cpu) = readings
    return sum(seconds - cpu_before.get(pid, 0) for pid, seconds in cpu.items()) / max(made - made_before, 1)


async def hold(server: Server, test: Test, sessions: dict[int, str], meanwhile: list, log: browsers.Log) -> list[float]:
    """Returns the cost of a start, with the saves made meanwhile, and that of a save."""
    ends = test.closes_at.timestamp()
    begins, path = ends - EXAM_SECONDS, reverse("assessments:start", args=[test.course_id, test.pk])
    chance = Random(0)

    async def background() -> None:
        await browsers.sleep_until(begins + ARRIVAL_SECONDS / 3)
        await asyncio.to_thread(start_background_work, *meanwhile)

    sittings = [
        browsers.sit(
            browsers.Browser(server.port, sessionid=session),
            learner,
            path,
            begins + chance.uniform(0, ARRIVAL_SECONDS),
            log,
        )
        for learner, session in sessions.items()
    ]
    results = await asyncio.gather(
        cost(server, log, "start", begins, begins + ARRIVAL_SECONDS),
        cost(server, log, "save", begins + ARRIVAL_SECONDS + 5, ends),
        background(),
        *(browsers.stall(server.port, begins - chance.uniform(0, 5)) for _ in range(STALLED)),
        *sittings,
    )
    return results[:2]


async def sign_in_class(server: Server, printed: list[slips.Slip], log: browsers.Log) -> float:
    waiting, began = ((slip.user.username, slip.password) for slip in printed), time.perf_counter()
    await asyncio.gather(*(browsers.sign_in(server.port, waiting, log) for _ in range(AT_ONCE)))
    return len(printed) / (time.perf_counter() - began)


def count_lost(test: Test, log: browsers.Log) -> int:
    stored = {
        (attempt, slot): option for attempt, slot, option in Response.objects.values_list("attempt", "slot", "option")
    }
    attempts = {attempt.learner_id: attempt for attempt in test.attempts.all()}
    places = (
        (attempts[learner], attempts[learner].layout[position], choice)
        for (learner, position), choice in log.chosen.items()
    )
    return sum(stored.get((attempt.pk, place["slot"])) != place["options"][choice] for attempt, place, choice in places)


def percentile_ms(log: browsers.Log, what: str, percent: int) -> int:
    return round(1000 * np.percentile(log.seconds[what], percent))


def main(learners: int) -> None:
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        author = factories.make_author()
        earlier, test = earlier_test(author, learners), factories.make_test(author.course, QUESTIONS)
        members = [factories.make_member(author.course) for _ in range(learners)]
        sessions = {member.pk: factories.client_of(member).cookies["sessionid"].value for member in members}
        names = [Listed(f"Simulated {number}", f"slip{number}") for number in range(SIGNING_IN)]
        printed = enrolling.enrol(factories.make_author("Another"), names).slips
    log = browsers.Log()
    allow_many_connections()
    with Server(data_folder.location().parent) as server:
        wait_for(lambda: not Job.objects.filter(status__in=Job.UNFINISHED).exists())
        sign_ins = asyncio.run(sign_in_class(server, printed, log))
        test.closes_at = timezone.now() + timedelta(seconds=browsers.READING_RULES + EXAM_SECONDS + 1)
        test.save()
        start_cost, save_cost = asyncio.run(hold(server, test, sessions, [author, earlier, question_file(author)], log))
        wait_for(lambda: not test.attempts.filter(closed_at=None).exists())
        wait_for(lambda: not Job.objects.filter(status__in=Job.UNFINISHED).exists(), 600)
        failures = log.errors + list(Job.objects.filter(status=Job.Status.FAILED).values_list("message", flat=True))
        print(*failures[:5], sep="\n", end="", file=sys.stderr)
    figures = {
        "learners": test.attempts.filter(timed_out=True).count(),
        "lost": count_lost(test, log),
        "errors": len(failures),
        "saves": len(log.seconds["save"]),
        "save_p50_ms": percentile_ms(log, "save", 50),
        "save_p95_ms": percentile_ms(log, "save", 95),
        "start_p95_ms": percentile_ms(log, "start", 95),
        "closing_page_p95_ms": percentile_ms(log, "finish", 95),
        "saves_per_cpu_second": round(1 / save_cost),
        "cpu_ms_per_start": round(1000 * start_cost, 1),
        "sign_ins_per_second": round(sign_ins, 1),
        "imported_meanwhile": author.course.questions.filter(job__isnull=False).count(),
        "cores": os.cpu_count(),
    }
    print(json.dumps(figures))


main(int(sys.argv[1]))
