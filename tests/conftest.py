import shutil
from datetime import UTC, datetime

import hypothesis
import pytest
import time_machine
from django.conf import settings
from django.core.cache import cache

from bookings.reservations.views import page_cache
from config.server.memory import prepare_to_fork
from tests.cast import Cast
from tests.fake_stripe import FakeStripe
from tests.mail_server import MailServer
from tests.running_site import RunningSite, migrated_file, migrated_template

pytest_plugins = ["tests.browser"]

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    other_way = "embedded" if settings.DATABASE_URL else "postgres"
    config.hook.pytest_deselected(
        items=[item for item in items if item.get_closest_marker(other_way)]
    )
    items[:] = [item for item in items if not item.get_closest_marker(other_way)]


def pytest_collection_finish():
    prepare_to_fork()  # The collector would go through every module and test, again and again.


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Start from a copy of a migrated database. `tests/settings.py` has named it."""
    test = settings.DATABASES["default"]["TEST"]
    if settings.DATABASE_URL:
        test["TEMPLATE"] = migrated_template(settings.DATABASE_URL)
    else:
        shutil.copy(migrated_file(), test["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    return not settings.DATABASE_URL  # Otherwise Django would delete the copy, and migrate anew.


@pytest.fixture(autouse=True)
def no_crowd(monkeypatch):
    """Turn off the page cache for crowds. A test can reload a page fast enough to pass for one."""
    monkeypatch.setattr(page_cache, "A_CROWD", 10_000)


@pytest.fixture
def cast(db):
    cache.clear()  # It holds the rate limits.
    return Cast()


@pytest.fixture
def clock():
    """Provide a clock that starts on a Monday at noon in Chicago. `shift` and `move_to` move it."""
    with time_machine.travel(datetime(2027, 1, 4, 18, tzinfo=UTC), tick=True) as traveller:
        yield traveller


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture
def stripe(settings, monkeypatch):
    monkeypatch.setattr("stripe.HTTPClient._sleep_time_seconds", lambda *_: 0.01)
    with FakeStripe() as fake:
        settings.STRIPE_URL = fake.url
        yield fake


@pytest.fixture
def online(settings):
    """Give the site mail and a public address. The mail lands in `mailoutbox`."""
    settings.EMAIL_URL, settings.SITE_URL = "smtp://127.0.0.1", "https://bunco.example.com"


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    """Run one site for the journeys that need none of their own. Each opens its own venue there."""
    # Together, they book the same few addresses more often than one person may.
    no_limits = {"HEADTABLE_RATE_LIMITS": "off"}
    site = RunningSite(tmp_path_factory.mktemp("shared") / "site-0", env=no_limits)
    try:
        yield site.start("--no-sample")
    finally:
        site.close()


@pytest.fixture
def start_site(tmp_path):
    """Provide a function that starts `headtable serve`: embedded, or with Celery on servers."""
    sites = []

    def start(*arguments, **options):
        sites.append(RunningSite(tmp_path / f"site-{len(sites)}", **options))
        return sites[-1].start(*arguments)

    yield start
    for site in sites:
        site.close()
