"""From simulated responses in SQLite to a dashboard's HTML: the analysis job, and the page that shows it."""

import json
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from random import Random

import django

CLASSES = [(54, 24), (2_000, 24), (20_000, 50)]  # learners, questions
LEARNERS_AT_ONCE = 1_000


def cpu_seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return round(time.process_time() - start, 3)


def measure(learners: int, questions: int) -> dict[str, float]:
    from django.urls import reverse

    from analytics.models import Analysis
    from jobs.running import execute
    from tests.analytics.classes import predicted_test
    from tests.factories import client_of, make_author
    from workspace.demo import simulation

    author, chance = make_author(), Random(1)
    test = predicted_test(author.course, [chance.gauss(0, 1) for _ in range(questions)])
    difficulties = simulation.true_difficulties(test, chance)
    for start in range(0, learners, LEARNERS_AT_ONCE):
        members = simulation.simulated_members(author.course, "learner", min(LEARNERS_AT_ONCE, learners - start))
        simulation.sit(test, members, difficulties, chance)

    job = cpu_seconds(partial(execute, Analysis.objects.get(test=test).job_id))
    assert Analysis.objects.get(test=test).run.cohort["learners"] == learners
    address = reverse("analytics:test", args=[test.course_id, test.pk])
    return {"job": job, "page": cpu_seconds(partial(client_of(author).get, address, SERVER_NAME="localhost"))}


def main() -> None:
    from django.core.management import call_command

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "ONTOQUIZ_DATA_DIR": folder,
            "ONTOQUIZ_SECRET_KEY": "for this benchmark only",
            "OPENBLAS_NUM_THREADS": "1",
        }
        django.setup()
        call_command("migrate", verbosity=0)
        measure(*CLASSES[0])  # loads the modules and templates
        figures = {f"{learners}x{questions}": measure(learners, questions) for learners, questions in CLASSES}
    print(json.dumps({"cpu_seconds": figures}))


if __name__ == "__main__":
    main()
