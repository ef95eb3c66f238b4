"""An exam against a real `serve` on loopback: 5,000 simulated learners on SQLite, then 2,000 on PostgreSQL."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.services import postgresql


def hold_exam(learners: int, **environment: str) -> dict:
    """In a process of its own, because Django reads its database settings once."""
    with tempfile.TemporaryDirectory(prefix="ontoquiz-bench-") as folder:
        environment |= {"ONTOQUIZ_DATA_DIR": str(Path(folder) / "data"), "DJANGO_SETTINGS_MODULE": "config.settings"}
        inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
        command = [sys.executable, "-m", "benchmarks.delivery.exam", str(learners)]
        figures = json.loads(subprocess.check_output(command, env=inherited | environment))
    for name, value in figures.items():
        print(f"  {name:28}{value}")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=5000, help="on SQLite; 0 skips it")
    parser.add_argument("--postgresql-learners", type=int, default=2000, help="0 skips it")
    arguments, figures = parser.parse_args(), {}
    if arguments.learners:
        print("SQLite", flush=True)
        figures = hold_exam(arguments.learners)
    if arguments.postgresql_learners:
        print("PostgreSQL", flush=True)
        with postgresql(durable=True) as url:
            figures["postgresql"] = hold_exam(arguments.postgresql_learners, DATABASE_URL=url)
    print(json.dumps(figures))


main()
