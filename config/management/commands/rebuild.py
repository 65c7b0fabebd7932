from typing import Any

from django.core.management import BaseCommand

from config.database import ensure_migrated
from league.history.rebuilding import rebuild

STEPS_SHOWN = 20


class Command(BaseCommand):
    help = "Make cards, open prizes, histories and open seasons' standings again from the facts."

    def handle(self, **_: Any) -> None:
        ensure_migrated()
        for done, total in rebuild():
            if done % max(total // STEPS_SHOWN, 1) == 0 or done == total:
                self.stderr.write(f"{done:,} of {total:,} nights and seasons", style_func=str)
        self.stdout.write("Rebuilt.")
