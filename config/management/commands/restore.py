from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from operations.backup.command import run
from operations.backup.restoring import restore


class Command(BaseCommand):
    help = "Restore an archive into an empty site, on either database. Then start the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        run(restore, file, f"{file} was not restored.")
        self.stdout.write("Restored.")
