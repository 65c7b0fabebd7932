from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.database import ensure_migrated
from core.accounts.models import User
from core.accounts.two_factor import turn_off


class Command(BaseCommand):
    help = "Turn two-factor sign-in off, for someone who has lost her app and her spare codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *, email: str, **_: Any) -> None:
        ensure_migrated()
        user = User.objects.filter(email=email.lower()).first()
        if user is None or not turn_off(user):
            raise CommandError(f"{email} has no account with two-factor sign-in.")
        self.stdout.write(f"{email} can now sign in with the emailed code alone.")
