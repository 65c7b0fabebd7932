"""Listen on the wifi too, while the owner of a site on her own computer lets phones in.

Her choice is one address of this computer, kept in the data folder. So it lasts through a restart,
and does not hold on a network that gives the computer another address.
"""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

from config.server import addresses

CHOICE = "admitted_address"
SECONDS_BETWEEN_LOOKS = 1
SECONDS_TO_STOP = 1
MOST_CONNECTIONS = 20_000  # Each open stream counts as one for as long as it lasts.


def admit(address: str) -> None:
    """Have the site listen at this address of the computer. With "", it stops."""
    Path(settings.DATA_DIR, CHOICE).write_text(address)


def admitted_address() -> str:
    path = Path(settings.DATA_DIR, CHOICE)
    return path.read_text() if path.exists() else ""


async def follow_her_choice_forever(application: Any) -> None:
    """Serve the application at the admitted address, whenever this computer has that address."""
    while True:
        if address := _address_to_listen_at():
            await _serve_while_admitted(application, address)
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


def _address_to_listen_at() -> str:
    with suppress(OSError):
        return (address := admitted_address()) and addresses.listening_address(address, 0)
    return ""


async def _serve_while_admitted(application: Any, address: str) -> None:
    from granian.constants import Interfaces  # noqa: PLC0415 (Most sites never need these.)
    from granian.server.embed import Server  # noqa: PLC0415

    port, here = settings.PORT_FOR_PHONES, settings.SERVED_AT
    try:
        addresses.listening_address(address, port)
    except OSError:
        return
    server = Server(
        application,
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        backpressure=MOST_CONNECTIONS,
        log_enabled=False,
    )
    server.workers_kill_timeout = SECONDS_TO_STOP  # A stream never ends by itself.
    serving = asyncio.create_task(server.serve())
    settings.SERVED_AT = addresses.origin(address, port)
    try:
        while _address_to_listen_at() == address and not serving.done():
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    finally:
        settings.SERVED_AT = here
        server.stop()  # type: ignore[no-untyped-call]
    await serving
