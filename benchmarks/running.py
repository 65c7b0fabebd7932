"""Running one part of the benchmarks against a new site."""

import os
import resource
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from benchmarks.figures import Figure, say
from benchmarks.site import Site

SERVERS, EMBEDDED = "servers", "embedded"
PARTS = [
    "booking",
    "scoring",
    "queries",
    "seasons",
    "large_venue",
    "hall",
    "overload",
    "largest_night",
    "busy_evening",
]
ONLY_ON_SERVERS = {"largest_night", "busy_evening"}


def run(part: str, way: str, pretix: Path | None) -> list[Figure]:
    if way == EMBEDDED and part in ONLY_ON_SERVERS:
        return []
    say(f"== {part}, {way}")
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    figures = []
    with TemporaryDirectory() as folder, Site(Path(folder), embedded=way == EMBEDDED) as site:
        site.pretix = pretix if way == SERVERS else None
        os.environ.clear()
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()  # Long histories are written straight into the site's database.
        for figure in import_module(f"benchmarks.{part}").measure(site):
            say(f"{figure.what}: {figure}")
            figures.append(figure)
        site.check_log()
    return figures
