"""Makes the questions that docs/benchmarks/usable.md counts, for a reader to judge blind.

    python -m benchmarks.usable SOURCES OUT

SOURCES is a folder with the files that usable_questions/sources.tsv lists. OUT gets `unedited` and `edited`.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

RECORD = Path(__file__).with_name("usable_questions")
BATCH = ["--count=60", "--format=jsonl"]
MOST_CHANGES = 5


def main(sources: Path, out: Path) -> None:
    all_changes = json.loads((RECORD / "changes.json").read_text("utf-8"))
    with (RECORD / "sources.tsv").open(encoding="utf-8") as table:
        names = [row["file"] for row in csv.DictReader(table, delimiter="\t")]
    for folder in ("unedited", "edited", "templates"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    for name in names:
        changes, file = all_changes.get(name, {}), out / "templates" / f"{name}.json"
        options = changes.pop("options", [])
        assert sum(map(len, changes.values())) + sum(word.startswith("--") for word in options) <= MOST_CHANGES
        proposed = json.loads(ontoquiz("templates", sources / name, *options, "--format=json") or b"{}")
        file.write_text(json.dumps(changed(proposed, changes)), "utf-8")
        for folder, more in (("unedited", []), ("edited", [*options, "--templates", file])):
            (out / folder / f"{name}.jsonl").write_bytes(ontoquiz("generate", sources / name, *more, *BATCH))


def changed(file: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    templates = {template["id"]: template for template in file.get("templates", [])}
    for word in ("on", "off"):
        for name in changes.get(word, ()):
            templates[name]["on"] = word == "on"
    for name, stem in changes.get("reword", {}).items():
        templates[name]["stem"] = stem
    lists = {word: changes.get(word, []) for word in ("partial", "complete")}
    return {"templates": [*templates.values(), *changes.get("add", ())], **lists}


def ontoquiz(*arguments: str | Path) -> bytes:
    """A source that is refused gives no question, and counts as such."""
    return subprocess.run([sys.executable, "-m", "workspace", *arguments], stdout=subprocess.PIPE).stdout


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
