"""Serve one port: `/live/` goes to the stream handler, and everything else to Django as WSGI."""

import asyncio
import multiprocessing
import os
import signal

from django.conf import settings

from config.server import browser, phones, wsgi_bridge
from config.server.embedded_workers import start_worker_and_beat
from core import background_queue
from core.live import catch_up, loader, relay, stream
from core.live.hub import hub
from core.live.stream import Receive, Scope, Send


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await lifespan(receive, send)
    elif scope["path"].startswith(stream.PREFIX):
        await stream.serve(scope, receive, send)
    else:
        await wsgi_bridge.serve(scope, receive, send)


async def lifespan(receive: Receive, send: Send) -> None:
    await receive()
    hub.start()
    hub.on_new_layout = loader.reload_channel
    background_queue.start_all_queues()
    chores = [asyncio.create_task(catch_up.catch_up_forever())]
    if settings.REDIS_URL:
        chores.append(asyncio.create_task(relay.listen_forever()))
    else:
        start_worker_and_beat()
    if settings.PORT_FOR_PHONES:
        chores.append(asyncio.create_task(phones.follow_her_choice_forever(application)))
    browser.open_now()
    end_streams_on_signals()
    stop_with_parent()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for chore in chores:
        chore.cancel()
    await send({"type": "lifespan.shutdown.complete"})


def end_streams_on_signals() -> None:
    """Close every stream when the process is told to stop.

    Granian waits for open responses before it shuts down, and a stream never ends by itself. Its
    own handlers still run: asyncio hears of signals through a pipe, not through this slot.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: hub.close())


def stop_with_parent() -> None:
    """Make this worker exit when its parent does.

    A worker that outlived a killed server would share the port with the next one.
    """
    parent = multiprocessing.parent_process()
    if parent and os.name == "posix":
        asyncio.get_running_loop().add_reader(parent.sentinel, os._exit, 1)
