"""Works out what streams should hear and show, for many streams with one reading of the database.

A stream is loaded when it opens, and again whenever its channel's layout changes. Streams that ask
while a reading is under way share the next one, so a whole hall costs a few readings.
"""

import asyncio
import logging
from collections.abc import Collection

from core.live.hub import hub
from core.live.listeners import Listener
from core.live.messages import LAYOUT, Address, Message, View
from core.live.readers import run_query

log = logging.getLogger(__name__)
_opening: dict[Listener, asyncio.Future[bool]] = {}
_to_reload: dict[str, set[Listener]] = {}  # By channel.
_tasks: dict[str | None, asyncio.Task[None]] = {}  # By channel. None is for streams that open.


async def open_stream(listener: Listener) -> bool:
    """Subscribe a listener and queue what it lacks. Return False if its address opens nothing."""
    opened = _opening[listener] = asyncio.Future[bool]()
    if None not in _tasks:
        _tasks[None] = asyncio.create_task(_open_all())
    return await asyncio.shield(opened)


def reload_channel(name: str, listeners: Collection[Listener] = ()) -> None:
    """Load these streams of a channel again, or by default all of them."""
    _to_reload.setdefault(name, set()).update(listeners or hub.channels[name].everyone())
    if name not in _tasks:
        _tasks[name] = asyncio.create_task(_reload_all(name))


async def _open_all() -> None:
    while batch := dict(_opening):
        _opening.clear()
        try:
            views = await _load(batch)
        except Exception as error:
            for opened in batch.values():
                opened.set_exception(error)
        else:
            for listener, opened in batch.items():
                opened.set_result(listener.address in views)
    del _tasks[None]


async def _reload_all(name: str) -> None:
    while batch := _to_reload.pop(name, None):
        try:
            await _load(batch)
        except Exception as error:
            log.warning("Cannot load a new layout for its live streams: %s", error)
            if channel := hub.channels.get(name):
                channel.sent[LAYOUT] = 0  # So the version check has it loaded again.
    del _tasks[name]


async def _load(listeners: Collection[Listener]) -> dict[Address, View]:
    addressed = {each: each.address for each in listeners if each.address}
    views = await run_query(hub.source.views, set(addressed.values()))
    shown = []
    for listener, address in addressed.items():
        if address not in views:
            listener.end(for_good=True)
        elif not listener.has_left:
            _show(listener, views[address])
            shown.append(views[address])
    # The reading may have found news for streams that were not part of it.
    for message in {id(each): each for view in shown for each in view.shared}.values():
        hub.deliver(message)
    for name, layout in {(view.subscription.channel, view.layout) for view in shown}:
        hub.deliver(Message(name, LAYOUT, layout, ""))
    return views


def _show(listener: Listener, view: View) -> None:
    is_new, has = listener.subscription is None, listener.has
    channel = hub.subscribe(listener, view.subscription, {LAYOUT: view.layout})
    listener.layout = view.layout
    for part, version in view.versions.items():
        channel.sent.setdefault(part, version)
    for message in view.own:
        listener.send(message, is_known=is_new and message.tag in (has or ()))
    for message in view.shared:
        newest = max(message, channel.latest.get(message.part, message), key=lambda each: each.age)
        listener.send(newest, is_known=is_new and (has is None or newest.tag in has))
    if view.layout < channel.sent.get(LAYOUT, 0):  # It changed again during the reading.
        reload_channel(view.subscription.channel, [listener])
