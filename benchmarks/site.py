"""Every page, endpoint and command, on the demo and on a simulated course 100 times its size."""

import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from random import Random

from benchmarks.bank import grow
from benchmarks.installation import empty_installation
from tests.services import Server
from tests.sweep.routes import ROUTES, Route

TIMES = 100
# What takes longer than this many seconds is timed only once.
REPEATED_UNDER = 0.5
SHOWN = 25


def furnished_demo():
    from accounts.models import Membership
    from assessments.models import Test
    from tests.sweep.furnishing import furnish
    from tests.sweep.visiting import Site
    from workspace.demo.course import ensure_demo

    ensure_demo()
    members = {member.role: member for member in Membership.objects.exclude(user=None)}
    return Site(*furnish(members, Test.objects.earliest("pk"), "Sample"))


def enlarge(things: dict) -> None:
    """Its questions, tests, learners, answers, experts and coaches. The ontology and the upload stay as they are."""
    from django.db import transaction
    from django.utils import timezone

    from accounts import coaching
    from accounts.models import Membership
    from analytics.runs import refreshing
    from assessments.models import Test
    from questions.bank import api as bank
    from tests.factories import make_test
    from tests.sweep.furnishing import kept_run, work
    from workspace.demo import course as demo
    from workspace.demo import practice, simulation

    exam, author = Test.objects.get(pk=things["exam"]), Membership.objects.get(pk=things["author"])
    course, chance, more = exam.course, Random(1), TIMES - 1
    with transaction.atomic():
        grow(course, TIMES * demo.QUESTIONS, chance)
        copies = list(bank.usable(course).select_related("current__item").order_by("-pk")[: 40 * more])
        for_tests, for_practice = copies[::2], copies[1::2]
        past = {"opens_at": exam.opens_at, "closes_at": exam.opens_at + timedelta(hours=1)}
        for start in range(0, len(for_tests), 10):
            make_test(course, for_tests[start : start + 10], **past)
        bank.set_for_practice(author, course.questions.filter(pk__in=[each.pk for each in for_practice]), True)

        learners = simulation.simulated_members(course, "learner", more * demo.LEARNERS)
        difficulties = simulation.true_difficulties(exam, chance)
        abilities = simulation.sit(exam, learners, difficulties, chance)
        simulation.rate(simulation.simulated_members(course, "expert", more * demo.EXPERTS), difficulties, chance)
        practice.practise(
            [practice.Learner(*each, 0.5) for each in zip(learners, abilities, strict=True)],
            {each.version: simulation.true_difficulty(each.version.item, chance) for each in for_practice},
            practice.ANSWERS,
            chance,
        )
        for number, coach in enumerate(simulation.simulated_members(course, "coach", more * len(practice.GROUPS))):
            group = [learner.pk for learner in learners[10 * number : 10 * number + 10]]
            coaching.assign(author, group, coach, timezone.now() - practice.PERIOD / 2)
    for analysis in course.analyses.all():
        refreshing.mark_stale(analysis, at_once=True)
    work()
    things["run"] = kept_run(exam).pk


def timed(site, route: Route) -> dict[str, int]:
    seconds = []
    while len(seconds) < 3 and (not seconds or seconds[-1] < REPEATED_UNDER):
        start = time.process_time()
        reply = site.request(route.usual_visitor, route)
        seconds.append(time.process_time() - start)
        assert reply.status <= 400, (route, reply.status)
    return {"ms": round(1000 * min(seconds)), "queries": len(reply.queries)}


def command_ms(folder: Path, *arguments: object) -> int:
    before = os.times()
    command = [sys.executable, "-m", "workspace", *map(str, arguments)]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return round(1000 * (sum(os.times()[2:4]) - sum(before[2:4])))


def commands(site, questions: int) -> dict[str, dict[str, int]]:
    """On the course's own exports."""
    ontology = files("workspace.demo") / "dsa.ttl"
    exports = {
        "bank.jsonl": "/api/courses/$course/questions/export/?format=jsonl",  # The page would start a job.
        "answers.csv": "/courses/$course/results/$exam/data/wide/",
    }
    lines = [
        ("describe", ontology),
        ("generate", ontology, "--count", questions),
        ("convert", "bank.jsonl", "--format", "moodle-xml"),
        ("analyze", "answers.csv"),
        ("predict", "bank.jsonl", "bank.jsonl"),
        ("backup", "backup.zip"),
        ("restore", "backup.zip", "--data-dir", "data"),
    ]
    with tempfile.TemporaryDirectory() as name:
        for file, address in exports.items():
            Path(name, file).write_bytes(site.request("author", Route("GET", address)).content)
        figures = {f"ontoquiz {line[0]}": {"ms": command_ms(Path(name), *line)} for line in lines}
        with Server(name) as server:
            until_ready = sum(sum(process.cpu_times()[:4]) for process in server.family())
    return figures | {"ontoquiz serve": {"ms": round(1000 * until_ready)}}


def measure(site, times: int) -> dict[str, dict[str, int]]:
    from workspace.demo.course import QUESTIONS

    site.request("author", ROUTES[0])  # loads the modules
    return {str(route): timed(site, route) for route in ROUTES if route.allowed} | commands(site, times * QUESTIONS)


def main() -> None:
    os.environ["ONTOQUIZ_ENCODERS"] = "none"
    with empty_installation():
        site = furnished_demo()
        demo = measure(site, 1)
        enlarge(site.things)
        large = measure(site, TIMES)
    for name in sorted(large, key=lambda name: -large[name]["ms"])[:SHOWN]:
        print(*(f"{each[name]['ms']:6} ms {each[name].get('queries', ''):4}" for each in (demo, large)), name)
    print(json.dumps({"demo": demo, "large": large}))


if __name__ == "__main__":
    main()
