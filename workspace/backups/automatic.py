"""The backups that Ontoquiz makes by itself. They expire, because they still hold people who are erased later."""

import re
import shutil
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config import scratch
from workspace.backups.writing import back_up

KEPT_FOR = timedelta(days=30)
# A file under any other name is somebody's own.
NAME = re.compile(r"(?P<made>before-(upgrade|restore)-\d{4}-\d\d-\d\d-\d{6})(-until-(?P<until>\d{4}-\d\d-\d\d))?\.zip")


def back_up_aside(reason: str) -> Path:
    """A safety copy in the data folder, before something that cannot be undone."""
    target = _with_last_day(f"{reason}-{timezone.now():%Y-%m-%d-%H%M%S}")
    target.parent.mkdir(exist_ok=True)
    back_up(target)
    return target


def delete_expired() -> None:
    """For housekeeping. One from a release that kept them for ever gets its full time from now."""
    for path in _folder().glob("*.zip"):
        if not (named := NAME.fullmatch(path.name)):
            continue
        if not named["until"]:
            path.replace(_with_last_day(named["made"]))
        elif named["until"] < f"{timezone.now():%Y-%m-%d}":
            path.unlink(missing_ok=True)
    scratch.remove_abandoned(_folder())
    # What a killed backup of those releases left.
    for partial in _folder().glob(".backup-*"):
        shutil.rmtree(partial)


def _folder() -> Path:
    return settings.DATA_DIR / "backups"


def _with_last_day(name: str) -> Path:
    return _folder() / f"{name}-until-{timezone.now() + KEPT_FOR:%Y-%m-%d}.zip"
