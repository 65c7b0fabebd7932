from argparse import ArgumentParser
from typing import Any
from urllib.request import ProxyHandler, build_opener

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from core.outbox.heartbeats import BEAT, WORKER, is_recent, last_seen

SECONDS = 5


class Command(BaseCommand):
    help = "Exit with 0 if this part of the site is running. For health checks."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("part", choices=["web", WORKER, BEAT])
        parser.add_argument(
            "--port", type=int, default=8000, help="of the web server, on this machine"
        )

    def handle(self, *, part: str, port: int, **_: Any) -> None:
        try:
            if part == "web":
                build_opener(ProxyHandler({})).open(
                    f"http://127.0.0.1:{port}/healthz", timeout=SECONDS
                ).close()
            elif not is_recent(last_seen(part)):
                raise CommandError(f"The {part} has not been seen in the last minute.")
        except (OSError, DatabaseError) as error:
            raise CommandError(f"No sign of the {part}: {str(error).splitlines()[0]}") from error
