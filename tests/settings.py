"""Load the real settings, with a data folder of the test run's own."""

import atexit
import os
import shutil
import tempfile

os.environ["HEADTABLE_DATA"] = tempfile.mkdtemp(prefix="headtable-tests-")
atexit.register(shutil.rmtree, os.environ["HEADTABLE_DATA"], ignore_errors=True)
for name in ("SITE_URL", "EMAIL_URL", "HEADTABLE_RATE_LIMITS"):
    os.environ.pop(name, None)
os.environ["HEADTABLE_STRIPE_URL"] = "http://127.0.0.1:9"  # Until a test starts its own Stripe.

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASE_URL, DATABASES  # noqa: E402

# Threads in a test need a real file: SQLite in memory does not wait for a lock.
_name = f"headtable_test_{os.getpid()}" if DATABASE_URL else str(DATA_DIR / "test.sqlite3")
DATABASES["default"]["TEST"] = {"NAME": _name}

# Otherwise each test client lists every static file as it starts.
WHITENOISE_AUTOREFRESH = True
