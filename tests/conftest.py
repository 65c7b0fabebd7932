import hypothesis
import pytest
from django.conf import settings
from django.core.cache import cache

from tests.cast import Cast
from tests.running_site import RunningSite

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


@pytest.fixture
def cast(db):
    cache.clear()  # It holds the rate limits.
    return Cast()


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    """For journeys that need no site of their own. Each opens its own venue there."""
    site = RunningSite(tmp_path_factory.mktemp("shared") / "site-0")
    try:
        yield site.start("--no-sample")
    finally:
        site.close()


@pytest.fixture
def start_site(tmp_path):
    """Starts real `headtable serve` processes: embedded, or with Celery on servers."""
    sites = []

    def start(*arguments, **options):
        sites.append(RunningSite(tmp_path / f"site-{len(sites)}", **options))
        return sites[-1].start(*arguments)

    yield start
    for site in sites:
        site.close()
