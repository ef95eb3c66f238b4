"""The 2PL fit beside PyPI's mirt, and `ontoquiz analyze` from a CSV file to its output, on simulated responses.

Every measurement has a process and one thread to itself. Name some cases to run only those.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit, log_expit, logsumexp

# Persons, items, and answers from each person.
FITS = {
    "1000x30": (1_000, 30, 30),
    "20000x100": (20_000, 100, 100),
    "100000x60": (100_000, 60, 60),
    "50000x2000": (50_000, 2_000, 30),
}
FILES = {"class": (60, 24, 24), "wide": (20_000, 50, 50), "long": (20_000, 50, 50), "sparse": (33_334, 2_000, 30)}
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON")}
REPEAT_WITHIN = 3  # seconds: a quick fit is run again, and its best time kept
MOST_REPEATS = 5


def simulate(persons: int, items: int, answers: int) -> tuple[np.ndarray, np.ndarray]:
    """Persons × answers: which item, and whether it was right."""
    draw = np.random.default_rng(persons + items)
    slope, difficulty, ability = draw.lognormal(0, 0.3, items), draw.normal(size=items), draw.normal(size=(persons, 1))
    if answers == items:
        item = np.broadcast_to(np.arange(items), (persons, items))
    else:
        item = np.array([draw.choice(items, answers, replace=False) for _ in range(persons)])
    return item, draw.random(item.shape) < expit(slope[item] * (ability - difficulty[item]))


def loglik(item: np.ndarray, right: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
    """On one fine grid for both programs, since each reports its own quadrature's."""
    nodes = np.linspace(-7, 7, 141)
    linear, density = a[:, None] * (nodes - b[:, None]), -(nodes**2) / 2 - logsumexp(-(nodes**2) / 2)
    logs, total = np.vstack([log_expit(-linear), log_expit(linear)]), 0.0
    for cells in np.array_split(item + len(a) * right, len(item) // 1000):
        rows = np.arange(0, cells.size + 1, cells.shape[1])
        chosen = sparse.csr_array((np.ones(cells.size), cells.ravel(), rows), shape=(len(cells), len(logs)))
        total += logsumexp(chosen @ logs + density, axis=1).sum()
    return total


def ontoquiz(item: np.ndarray, right: np.ndarray, items: int) -> Callable[[], tuple[np.ndarray, np.ndarray]]:
    from psychometrics import Responses, fit

    person, cells = np.arange(len(item)).repeat(item.shape[1]), right.astype(float)

    def run() -> tuple[np.ndarray, np.ndarray]:
        is_full = item.shape[1] == items
        data = cells if is_full else Responses.from_long(person, item.ravel(), cells.ravel(), (len(item), items))
        found = fit(data, model="2pl", prior=None)
        return found.a, found.b

    return run


def mirt(item: np.ndarray, right: np.ndarray, items: int) -> Callable[[], tuple[np.ndarray, np.ndarray]]:
    from mirt import fit_mirt

    cells = np.full((len(item), items), -1, dtype=np.int32)
    np.put_along_axis(cells, item, right, axis=1)

    def run() -> tuple[np.ndarray, np.ndarray]:
        found = fit_mirt(cells, "2PL", n_quadpts=61, accelerate="squarem", compute_standard_errors=False)
        return found.model.parameters["discrimination"].ravel(), found.model.parameters["difficulty"]

    return run


def megabytes(usage: resource.struct_rusage) -> int:
    return round(usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def measure_fit(program: str, case: str) -> dict[str, float]:
    item, right = simulate(*FITS[case])
    run, times = {"ontoquiz": ontoquiz, "mirt": mirt}[program](item, right, FITS[case][1]), []
    while sum(times) < REPEAT_WITHIN and len(times) < MOST_REPEATS:
        start = time.process_time()
        a, b = run()
        times.append(time.process_time() - start)
    peak = megabytes(resource.getrusage(resource.RUSAGE_SELF))
    return {"seconds": round(min(times), 4), "megabytes": peak, "loglik": round(loglik(item, right, a, b), 3)}


def measure_command(case: str) -> dict[str, float]:
    """The whole process, from Python's start to the last byte of JSON."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "responses.csv")
        write_file(path, *simulate(*FILES[case]), is_wide=case in ("class", "wide"))
        command = ["-c", "from workspace.cli import main; main()", "analyze", str(path), "--format", "json"]
        output = subprocess.run([sys.executable, *command], capture_output=True, check=True).stdout
    assert json.loads(output)["responses"] == FILES[case][0] * FILES[case][2]
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {"seconds": round(usage.ru_utime + usage.ru_stime, 2), "megabytes": megabytes(usage)}


def write_file(path: Path, item: np.ndarray, right: np.ndarray, is_wide: bool) -> None:
    draw = np.random.default_rng(0)
    with path.open("w") as file:
        print("person", *([f"q{one}" for one in item[0]] if is_wide else ["item,correct,seconds"]), sep=",", file=file)
        for person, (items, marks) in enumerate(zip(item, right.astype(np.int8), strict=True)):
            if is_wide:
                file.write(f"p{person},{','.join(map(str, marks.tolist()))}\n")
            else:
                answers = zip(items.tolist(), marks.tolist(), draw.lognormal(3, 0.6, len(items)).tolist(), strict=True)
                file.writelines(f"p{person},q{one},{mark},{seconds:.3f}\n" for one, mark, seconds in answers)


def in_own_process(*arguments: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "benchmarks.irt", "--measure", *arguments]
    return json.loads(subprocess.run(command, env=os.environ | ONE_THREAD, stdout=subprocess.PIPE, check=True).stdout)


def main(cases: list[str]) -> None:
    figures: dict[str, dict[str, Any]] = {}
    for case in cases or [*FITS, *FILES]:
        if case in FITS:
            ours, peer = in_own_process("ontoquiz", case), in_own_process("mirt", case)
            figures[case] = {
                "ontoquiz": ours,
                "mirt": peer,
                "times_faster": round(peer["seconds"] / ours["seconds"], 1),
            }
        else:
            figures[case] = in_own_process(case)
        print(case, figures[case], flush=True)
    print(json.dumps(figures))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--measure", program, case]:
            print(json.dumps(measure_fit(program, case)))
        case ["--measure", case]:
            print(json.dumps(measure_command(case)))
        case cases:
            main(cases)
