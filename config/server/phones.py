"""Listen on the wifi too, while the owner of a site on her own computer lets phones in.

Her choice is one address of this computer, kept in the data folder. So it lasts through a restart,
and does not hold on a network that gives the computer another address.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from config.server import addresses
from core.live.stream import PREFIX, Receive, Scope, Send

CHOICE = "admitted_address"
SECONDS_BETWEEN_LOOKS = 1
MOST_CONNECTIONS = 20_000  # Each open stream counts as one for as long as it lasts.

Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def admit(address: str) -> None:
    """Have the site listen at this address of the computer. With "", it stops."""
    Path(settings.DATA_DIR, CHOICE).write_text(address)


def admitted_address() -> str:
    path = Path(settings.DATA_DIR, CHOICE)
    return path.read_text() if path.exists() else ""


async def follow_her_choice_forever(application: Application) -> None:
    """Serve the application at the admitted address, whenever this computer has that address."""
    here, entrances = settings.SERVED_AT, dict[str, _Entrance]()
    while True:
        address = _address_to_listen_at()
        if address and address not in entrances:
            with suppress(OSError):  # Another program has the port there.
                entrances[address] = _Entrance(application, address)
        for each, entrance in entrances.items():
            if each == address:
                entrance.is_shut.clear()
            else:
                entrance.is_shut.set()
        is_open = address in entrances
        settings.SERVED_AT = (
            addresses.origin(address, settings.PORT_FOR_PHONES) if is_open else here
        )
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


def _address_to_listen_at() -> str:
    with suppress(OSError):
        return (address := admitted_address()) and addresses.listening_address(address, 0)
    return ""


class _Entrance:
    """An entrance listens at one address. While it is shut, it only says so.

    It keeps listening, because Granian cannot stop while a phone holds a connection open.
    """

    def __init__(self, application: Application, address: str) -> None:
        from granian.constants import Interfaces  # noqa: PLC0415 (Most sites never need these.)
        from granian.server.embed import Server  # noqa: PLC0415

        addresses.listening_address(address, settings.PORT_FOR_PHONES)
        self.application, self.is_shut = application, asyncio.Event()
        server = Server(
            self._answer,
            address=address,
            port=settings.PORT_FOR_PHONES,
            interface=Interfaces.ASGINL,
            websockets=False,
            backpressure=MOST_CONNECTIONS,
            log_enabled=False,
        )
        self.serving = asyncio.create_task(server.serve())

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.is_shut.is_set():
            reason = _("This site is not letting phones in now. Ask whoever runs it.")
            headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"5")]
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": reason.encode()})
        elif scope["path"].startswith(PREFIX):
            await self._stream_until_shut(scope, receive, send)
        else:
            await self.application(scope, receive, send)

    async def _stream_until_shut(self, scope: Scope, receive: Receive, send: Send) -> None:
        streaming = asyncio.ensure_future(self.application(scope, receive, send))
        shutting = asyncio.ensure_future(self.is_shut.wait())
        try:
            await asyncio.wait([streaming, shutting], return_when=asyncio.FIRST_COMPLETED)
        finally:
            shutting.cancel()
            is_cut_off = streaming.cancel()
        if is_cut_off:
            await send({"type": "http.response.body", "body": b""})
