import errno
import json
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from assessments.delivery import attempts
from config.errors import InputError
from tests import services
from tests.factories import answer, make_member, make_question, make_test, run_jobs, take
from tests.ontologies.helpers import make_ontology
from workspace.backups import automatic, restoring, unfinished, writing

pytestmark = pytest.mark.django_db(transaction=True)

ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("ONTOQUIZ_", "DJANGO_"))}


def ontoquiz(*arguments, **environment):
    command = [sys.executable, "-m", "workspace", *map(str, arguments)]
    return subprocess.run(command, env=ENVIRONMENT | environment, capture_output=True, text=True)


def contents(path):
    """Django's own record of models and permissions is remade by every migration."""
    with ZipFile(path) as archive:
        names = [
            name for name in archive.namelist() if not name.startswith(("manifest", "tables/auth_", "tables/django_c"))
        ]
        return {
            name: list(map(json.loads, archive.read(name).splitlines()))
            if name.endswith(".jsonl")
            else archive.read(name)
            for name in names
        }


@pytest.fixture
def backup(author, course, tmp_path):
    make_ontology(author)
    test = make_test(course, [make_question(course, "Zoë’s “π”?", difficulty=1 / 3), make_question(course)])
    take(test, [1, "skip"])
    take(test, [2, 1])
    run_jobs()
    writing.back_up(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.mark.sqlite_only
def test_every_row_and_file_comes_back_on_postgresql_and_new_rows_fit_in(backup, tmp_path):
    with services.postgresql() as url:
        target = {"DATABASE_URL": url, "ONTOQUIZ_DATA_DIR": str(tmp_path / "restored")}
        assert ontoquiz("restore", backup, **target).returncode == 0
        ontoquiz("backup", tmp_path / "again.zip", **target)
        added = ontoquiz("shell", "-c", "print(Course.objects.create(name='New').name)", **target)

    original = contents(backup)
    assert contents(tmp_path / "again.zip") == original
    assert len(original["tables/assessments_response.jsonl"]) == 1 + 4
    assert any(name.startswith("files/") for name in original)
    assert original["secret-key"].decode() == settings.SECRET_KEY
    assert added.stdout.endswith("New\n")


@pytest.mark.sqlite_only
def test_restoring_never_overwrites_unasked_and_a_damaged_backup_changes_nothing(backup, tmp_path):
    data, cut = tmp_path / "restored", tmp_path / "cut.zip"
    cut.write_bytes(backup.read_bytes()[:-200])
    ontoquiz("restore", backup, "--data-dir", data)
    with closing(sqlite3.connect(data / "ontoquiz.sqlite3")) as database, database:
        database.execute("UPDATE accounts_course SET name = 'Changed since'")

    assert "--replace" in ontoquiz("restore", backup, "--data-dir", data).stderr
    assert "damaged or cut short" in ontoquiz("restore", cut, "--data-dir", data, "--replace").stderr
    assert ontoquiz("restore", backup, "--data-dir", data, "--replace").returncode == 0

    (safety_copy,) = (data / "backups").iterdir()
    assert "Changed since" in str(contents(safety_copy)["tables/accounts_course.jsonl"])
    ontoquiz("backup", tmp_path / "again.zip", "--data-dir", data)
    assert contents(tmp_path / "again.zip") == contents(backup)


def test_a_backup_is_of_one_moment_and_does_not_hold_up_a_test(course, tmp_path, monkeypatch):
    test, write_table = make_test(course), writing._write_table

    def learner():
        answer(attempts.start(test, make_member(course)), [1])
        connection.close()

    def write_table_while_learners_answer(archive, table):
        thread = threading.Thread(target=learner)
        thread.start()
        thread.join()
        return write_table(archive, table)

    answer(attempts.start(test, make_member(course)), [1])
    monkeypatch.setattr(writing, "_write_table", write_table_while_learners_answer)
    writing.back_up(tmp_path / "backup.zip")

    saved = contents(tmp_path / "backup.zip")
    assert [len(saved[f"tables/assessments_{name}.jsonl"]) - 1 for name in ("attempt", "response")] == [1, 1]
    assert test.attempts.count() > 10


@pytest.mark.sqlite_only
def test_serve_backs_up_old_data_before_it_migrates_and_that_backup_restores(tmp_path):
    data = {"ONTOQUIZ_DATA_DIR": str(tmp_path / "data")}
    ontoquiz("migrate", "accounts", "0001", **data)
    with closing(sqlite3.connect(tmp_path / "data" / "ontoquiz.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO accounts_course (name, time_zone, created_at) VALUES ('Old', 'UTC', '2020-01-01')"
        )

    with services.Server(tmp_path, "--no-workers") as server:
        (made,) = (tmp_path / "data" / "backups").iterdir()
        assert str(made) in server.output
        assert "already running" in ontoquiz("restore", made, "--replace", **data).stderr

    assert "tables/assessments_test.jsonl" not in contents(made)
    ontoquiz("restore", made, "--data-dir", tmp_path / "restored")
    with closing(sqlite3.connect(tmp_path / "restored" / "ontoquiz.sqlite3")) as database:
        assert database.execute("SELECT name FROM accounts_course").fetchall() == [("Old",)]
        assert database.execute("SELECT COUNT(*) FROM assessments_test").fetchone() == (0,)


@pytest.mark.sqlite_only
def test_after_a_restore_is_killed_nothing_starts_until_it_is_run_again(backup, tmp_path):
    data = tmp_path / "data"
    with subprocess.Popen(
        [sys.executable, "-m", "workspace", "restore", backup, "--data-dir", data], env=ENVIRONMENT
    ) as first:
        services.wait_for(lambda: (data / unfinished.NOTE).exists())
        first.kill()

    for command in (("serve", "--port", services.free_port()), ("backup", tmp_path / "half.zip")):
        refused = ontoquiz(*command, "--data-dir", data)
        assert refused.returncode == 1 and str(backup) in refused.stderr
    assert ontoquiz("restore", backup, "--data-dir", data).returncode == 0
    ontoquiz("backup", tmp_path / "again.zip", "--data-dir", data)
    assert contents(tmp_path / "again.zip") == contents(backup)


def test_a_restore_that_failed_part_way_is_finished_by_the_next_which_keeps_the_first_safety_copy(
    backup, tmp_path, monkeypatch
):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    # Tables whose migration went unrecorded, then files that are not all there.
    for step in (
        "django.db.migrations.recorder.MigrationRecorder.record_applied",
        "django.core.files.storage.FileSystemStorage._save",
    ):
        with monkeypatch.context() as patch, pytest.raises(InputError, match="disk is full"):
            patch.setattr(step, fail)
            restoring.restore(backup, replace=not unfinished.find())

    saved = restoring.restore(backup)

    writing.back_up(tmp_path / "again.zip")
    assert contents(saved) == contents(tmp_path / "again.zip") == contents(backup)
    assert not unfinished.find()


def test_automatic_backups_expire_and_nobodys_own_do(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, start = tmp_path, timezone.now()
    made = automatic.back_up_aside("before-upgrade")
    for name in ("before-restore-2020-01-01-120000.zip", "before-the-exam.zip", f"keep-{made.name}"):
        made.with_name(name).touch()
    made.with_name(".backup-killed").mkdir()

    def left_after(days):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=days))
        automatic.delete_expired()
        return sorted(path.name[:14] for path in made.parent.iterdir())

    own = ["before-the-exa", "keep-before-up"]
    assert left_after(10) == left_after(30) == sorted([*own, "before-restore", "before-upgrade"])
    assert left_after(31) == ["before-restore", *own]
    assert left_after(41) == own
