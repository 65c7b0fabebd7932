import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, NoReturn

from django.core.management import BaseCommand

from bookings.rosters.reading import read_roster
from core.refusal import Refused
from core.sheets.limits import MAX_BYTES


class Command(BaseCommand):
    help = "Print, as JSON, what the guest-list import reads from a file. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            with file.open("rb") as opened:
                roster = read_roster(opened.read(MAX_BYTES + 1))
        except OSError as error:
            self.refuse(f"{file} cannot be read: {error.strerror}.")
        except Refused as refusal:
            self.refuse(refusal.reason)
        skipped = [{"row": each.row, "why": each.why} for each in roster.skipped]
        self.stdout.write(
            json.dumps({"players": list(roster.players()), "skipped": skipped}, indent=1)
        )

    def refuse(self, reason: str) -> NoReturn:
        self.stderr.write(reason)
        sys.exit(1)
