from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from operations.backup.command import run
from operations.backup.saving import back_up


class Command(BaseCommand):
    help = "Write one archive of everything. The site can stay up. Keep the file secret."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        run(back_up, file, "No backup was made.")
        self.stdout.write(f"Backed up to {file}.")
