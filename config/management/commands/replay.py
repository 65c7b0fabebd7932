import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, NoReturn

from django.core.management import BaseCommand

from games.rules.errors import RuleError
from games.rules.nightfile import read_night
from games.rules.replay import replay

MAX_MEGABYTES = 100


class Command(BaseCommand):
    help = "Score a night file, with no database, and print the result as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            self.stdout.write(json.dumps(replay(read_night(self.load(file))), indent=1))
        except RuleError as error:
            self.refuse(str(error))

    def load(self, file: Path) -> object:
        most = MAX_MEGABYTES * 1000 * 1000
        try:
            with file.open("rb") as opened:
                content = opened.read(most + 1)
            if len(content) > most:
                self.refuse(f"A night file can be at most {MAX_MEGABYTES} MB.")
            return json.loads(content)  # From bytes it reads UTF-8, with a BOM or not, and UTF-16.
        except OSError as error:
            self.refuse(f"{file} cannot be read: {error.strerror}.")
        except UnicodeDecodeError:
            self.refuse("The file is not UTF-8 text. Save it again as UTF-8.")
        except json.JSONDecodeError as error:
            self.refuse(
                f"The file is not JSON. Line {error.lineno}, column {error.colno}: {error.msg}."
            )
        except (RecursionError, ValueError):
            self.refuse("The file has lists nested too deeply, or a number that is too long.")

    def refuse(self, reason: str) -> NoReturn:
        self.stderr.write(reason)
        sys.exit(1)
