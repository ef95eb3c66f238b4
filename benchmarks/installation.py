"""What the benchmarks that use the database share."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command


@contextmanager
def empty_installation() -> Iterator[None]:
    """Django, set up on a SQLite database that is deleted afterwards. Import models only inside it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "true",  # Playwright keeps an event loop in the main thread.
            "ONTOQUIZ_ALLOWED_HOSTS": "testserver",
            "ONTOQUIZ_DATA_DIR": folder,
            "ONTOQUIZ_SECRET_KEY": "for this benchmark only",
            "OPENBLAS_NUM_THREADS": "1",
        }
        django.setup()
        call_command("migrate", verbosity=0)
        yield
