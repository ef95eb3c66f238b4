"""The product's settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

folder = tempfile.mkdtemp(prefix="ontoquiz-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", *(name for name in os.environ if name.startswith("ONTOQUIZ_"))):
    os.environ.pop(name, None)
os.environ |= {"ONTOQUIZ_DATA_DIR": folder, "ONTOQUIZ_SECRET_KEY": "for-tests-only-" * 4}
# Only the tests that need an encoder may download one.
os.environ["ONTOQUIZ_ENCODERS"] = "none"
# Tests run side by side, so a library's own threads would only spin.
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

from config.settings import *  # noqa: E402, F403

# A file, so that threads meet the same locks as in real use.
DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}  # noqa: F405
# Static files are looked for when they are asked for. Otherwise every test client would begin by listing them all.
WHITENOISE_AUTOREFRESH = True
