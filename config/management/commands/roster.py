import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, NoReturn

from django.core.management import BaseCommand

from bookings.rosters.headings import ColumnKind
from bookings.rosters.parameters import HELP, choices_from
from bookings.rosters.reading import read_roster
from core.refusal import Refused
from core.sheets.limits import MAX_BYTES


class Command(BaseCommand):
    help = "Print, as JSON, what the guest-list import reads from a file. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--sheet", default="", help=HELP["sheet"])
        parser.add_argument("--header", type=int, metavar="ROW", help=HELP["header"])
        parser.add_argument("--column", action="append", default=[], help=HELP["column"])
        parser.add_argument("--repeats", action="store_true", help=HELP["repeats"])
        parser.add_argument("--take", action="append", type=int, default=[], help=HELP["take"])
        parser.add_argument("--cell", action="append", default=[], help=HELP["cell"])

    def handle(self, *, file: Path, sheet: str = "", **options: Any) -> None:
        given = {name: options[name] for name in HELP if name in options}
        try:
            choices = choices_from(ColumnKind.values, **given)
            with file.open("rb") as opened:
                roster = read_roster(opened.read(MAX_BYTES + 1), choices, sheet)
        except OSError as error:
            self.refuse(f"{file} cannot be read: {error.strerror}.")
        except Refused as refusal:
            self.refuse(refusal.reason)
        skipped = [{"row": each.row, "why": each.why} for each in roster.skipped]
        notes = [{"row": each.row, "note": each.note} for each in roster.entries if each.note]
        printed = {"players": list(roster.players()), "skipped": skipped}
        self.stdout.write(json.dumps(printed | ({"notes": notes} if notes else {}), indent=1))

    def refuse(self, reason: str) -> NoReturn:
        self.stderr.write(reason)
        sys.exit(1)
