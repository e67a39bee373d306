"""The product's settings, on a data folder of their own and deaf to the developer's environment."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("DARKREACH_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["DARKREACH_DATA_DIR"] = tempfile.mkdtemp(prefix="darkreach-tests-")
atexit.register(shutil.rmtree, os.environ["DARKREACH_DATA_DIR"], ignore_errors=True)
if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

from darkreach_site.settings import *  # noqa: E402, F403
from darkreach_site.settings import DATA_DIR, DATABASES, PICTURES_DIR  # noqa: E402

PICTURES_DIR.mkdir()
if not url:
    # In a file, because a database in memory locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
