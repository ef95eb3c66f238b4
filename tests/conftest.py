import gc
import os
from random import Random

import environ
import pytest
from django.conf import settings as django_settings
from django.db import connections
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from tests import factories, services

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)
# Playwright keeps an event loop in this thread, which Django would take for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
# By default, Python looks for garbage after every 700 objects.
gc.set_threshold(50_000)

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run on PostgreSQL the tests that can differ there")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--postgres"):
        listed = listed_for_postgresql(config.rootpath)
        items[:] = [item for item in items if can_differ_on_postgresql(item, listed)]


def pytest_collection_finish():
    """Every library is imported by now, and each full collection of garbage would walk them all again."""
    gc.freeze()


def listed_for_postgresql(root):
    lines = (root / "tests" / "on_postgresql.txt").read_text().splitlines()
    listed = tuple(line for line in lines if line and not line.startswith("#"))
    for line in listed:
        path, _, test = line.partition("::")
        if not (root / path).exists() or (test and f"def {test}(" not in (root / path).read_text()):
            raise pytest.UsageError(f"tests/on_postgresql.txt names {line}, which is gone.")
    return listed


def can_differ_on_postgresql(item, listed):
    if "browser" in item.fixturenames or item.get_closest_marker("sqlite_only"):
        return False
    marker = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (marker and marker.kwargs.get("transaction"))
    return commits or ((marker or "db" in item.fixturenames) and item.nodeid.startswith(listed))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has every program and data set, so a skip there hides a fault."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if not request.config.getoption("--postgres"):
        yield
        return
    with services.postgresql() as url:
        django_settings.DATABASES["default"].update(environ.Env.db_url_config(url), OPTIONS={}, CONN_MAX_AGE=0)
        django_settings.DATABASES["default"]["TEST"]["NAME"] = None
        del connections["default"]
        yield


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """Generation and assembly pick their own seeds. In tests, they pick the same ones on every run."""
    seeds = Random(0)
    monkeypatch.setattr("secrets.randbits", seeds.getrandbits)
    monkeypatch.setattr(
        "assessments.assembly.drawing.Random", lambda seed: Random(seeds.random() if seed is None else seed)
    )


@pytest.fixture
def author(db):
    """An author's membership of a new course."""
    return factories.make_author()


@pytest.fixture
def course(author):
    return author.course


@pytest.fixture
def unstarted_server(transactional_db, tmp_path):
    """A real `serve` on the test's own database and files, so that the test can also use the models."""
    database = connections["default"].settings_dict
    environment = {"ONTOQUIZ_SECRET_KEY": django_settings.SECRET_KEY}
    (tmp_path / "data").mkdir()
    django_settings.MEDIA_ROOT.mkdir(exist_ok=True)
    (tmp_path / "data" / "files").symlink_to(django_settings.MEDIA_ROOT)
    if connections["default"].vendor == "sqlite":
        (tmp_path / "data" / "ontoquiz.sqlite3").symlink_to(database["NAME"])
    else:
        environment["DATABASE_URL"] = "postgres://{USER}@{HOST}:{PORT}/{NAME}".format(**database)
    return services.Server(tmp_path, **environment)


@pytest.fixture(scope="session")
def browser():
    # The headless shell is the same engine without a browser's own windows, and takes a third of the time.
    executable = services.program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # `exam.test` stands for a name on a lab's network: loopback, but not a secure context.
        rules = "--host-resolver-rules=MAP exam.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        yield playwright.chromium.launch(executable_path=executable, args=[*QUIET_BROWSER, rules])


@pytest.fixture
def new_page(browser):
    """Opens a separate browser, signed in as `member` if given. A script error or a policy breach fails the test."""
    contexts, faults = [], []

    def open_page(member=None, **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.on("weberror", lambda event: faults.append(str(event.error)))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        if member:
            name = django_settings.SESSION_COOKIE_NAME
            session = factories.client_of(member).cookies[name].value
            context.add_cookies([{"name": name, "value": session, "url": "http://localhost"}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
