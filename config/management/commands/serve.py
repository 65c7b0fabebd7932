import os
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from config.database import ensure_migrated
from config.server import addresses, browser
from config.server.memory import prepare_to_fork
from config.server.phones import MOST_CONNECTIONS, admitted_address
from core.accounts import owner
from core.mail.delivery import mail_is_set_up
from core.ui.links import reaches_phones
from core.ui.qr import print_qr
from operations.sample import first_start

SECONDS_TO_STOP = 3


class Command(BaseCommand):
    help = "Serve the site. With no DATABASE_URL or REDIS_URL, this is all there is to run."
    application = "config.asgi:application"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the wifi"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="web processes, on servers")
        parser.add_argument("--no-sample", action="store_true", help="start with no sample venue")
        parser.add_argument("--no-browser", action="store_true", help="never open a browser")

    def handle(
        self,
        *,
        host: str,
        port: int,
        workers: int,
        no_sample: bool,
        no_browser: bool = False,
        **_: Any,
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not (settings.DATABASE_URL and settings.REDIS_URL):
            raise CommandError("--workers above 1 needs both DATABASE_URL and REDIS_URL.")
        if not 0 < port < 2**16:
            raise CommandError("--port must be from 1 to 65535.")
        try:
            address = addresses.listening_address(host, port)
        except OSError as error:
            reason = f"Cannot listen on {host}, port {port}: {error.strerror}."
            raise CommandError(f"{reason} Choose another --host or --port.") from error

        everywhere = address in addresses.EVERY_INTERFACE
        here = addresses.origin("127.0.0.1" if everywhere else host, port)
        lan = [addresses.origin(ip, port) for ip in addresses.lan_addresses()] if everywhere else []
        settings.SERVED_AT = os.environ["HEADTABLE_SERVED_AT"] = next(iter(lan), here)

        ensure_migrated()
        first_start.record_first_start(with_sample=not no_sample)
        self.welcome(settings.SITE_URL or here)
        if not settings.SITE_URL:
            addresses.note_address(here)
            if everywhere:
                self.invite_phones(lan)
            elif workers == 1 and not reaches_phones(here):
                self.offer_phones(port)
            if not no_browser:
                self.open_browser(here)
        self.stdout.write("Press Ctrl-C to stop.\n\n")
        self.stdout.flush()
        connections.close_all()  # Workers are forked, and must not share these.
        import_module(self.application.partition(":")[0])
        reverse("home")  # Whatever is loaded now is loaded once for all of them.
        prepare_to_fork()
        Server(
            self.application,
            address=address,
            port=port,
            interface=Interfaces.ASGI,
            workers=workers,
            websockets=False,
            backpressure=MOST_CONNECTIONS,
            workers_kill_timeout=SECONDS_TO_STOP,
            respawn_failed_workers=workers > 1,
            log_level=LogLevels.error,
        ).serve()

    def welcome(self, site: str) -> None:
        say = self.stdout.write
        say(f"\nHead Table is serving at {site}/\n\n")
        if path := owner.claim_path():
            say(f"Become the site's owner with this one-time link:\n  {site}{path}\n\n")
        if path := first_start.sample_pad_path():
            say(f"Score a round at the sample venue:\n  {site}{path}\n\n")
        say(f"Data is kept in {settings.DATA_DIR}")
        if not mail_is_set_up():
            say("Mail is not set up: it is printed, and saved in that folder under mail/.")

    def open_browser(self, site: str) -> None:
        """Have the owner's link opened, if it is unused and someone is at this computer."""
        if self.stdout.isatty() and browser.has_a_screen() and (path := owner.claim_path()):
            browser.open_when_serving(site + path)

    def offer_phones(self, port: int) -> None:
        settings.PORT_FOR_PHONES = port
        os.environ["HEADTABLE_PORT_FOR_PHONES"] = str(port)
        if (admitted := admitted_address()) in addresses.lan_addresses():
            self.invite_phones([addresses.origin(admitted, port)])
        else:
            self.stdout.write("To let in phones on your wifi, open Manage, then Let phones in.")

    def invite_phones(self, lan: list[str]) -> None:
        if not lan:
            self.stdout.write("\nThis machine is on no network. Join the wifi and start again.")
            return
        self.stdout.write(f"\nPhones on this wifi can open {' or '.join(lan)}")
        print_qr(f"{lan[0]}/")
