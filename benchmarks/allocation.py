"""Measure the most memory that Python holds for a job, in the benchmark's own process."""

import gc
import logging
import tracemalloc
from collections.abc import Callable
from functools import partial

from django.test import Client

from benchmarks.figures import Figure
from benchmarks.site import Site, check

Work = Callable[[], object]


def peak_megabytes(work: Work) -> float:
    """Return the peak of what `work` allocates. A server's own size would hide so little."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def peak_figure(what: str, large: Work, usual: Work) -> Figure:
    """Return a job's peak memory at ten times the usual size, against its peak at that size."""
    peaks = peak_megabytes(large), peak_megabytes(usual)
    return Figure(f"{what}, peak MiB", *peaks, at_most=10, is_for_both=True)


def own_client(site: Site) -> Client:
    """Return a client that has the site's cookies, but runs its views in this process."""
    logging.getLogger("headtable.requests").setLevel(logging.WARNING)
    client = Client(headers={"Host": site.url.removeprefix("http://")})
    client.cookies.load(dict(site.http.cookies))
    return client


def page_peak_figure(site: Site, what: str, large: str, usual: str) -> Figure:
    client = own_client(site)

    def get(path: str) -> None:
        check(client.get(path).status_code == 200, f"{path} did not open.")

    get(usual)  # Its code and templates are loaded once in a process.
    return peak_figure(what, partial(get, large), partial(get, usual))
