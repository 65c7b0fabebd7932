"""Runs the streams' queries on two threads, so any number of streams use two connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

Answer = TypeVar("Answer")
_readers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="live")


async def run_query(query: Callable[..., Answer], *args: object) -> Answer:
    def run() -> Answer:
        close_old_connections()
        return query(*args)

    return await asyncio.get_running_loop().run_in_executor(_readers, run)
