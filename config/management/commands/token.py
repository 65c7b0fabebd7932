from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.forms import EmailField

from config.database import ensure_migrated
from core.accounts.models import User
from core.accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for an account, which is made if need be and may open venues."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *, email: str, **_: Any) -> None:
        try:
            email = EmailField(max_length=254).clean(email)
        except ValidationError as error:
            raise CommandError(f"{email!r} is not an email address.") from error
        ensure_migrated()
        user = User.objects.for_email(email)
        user.may_open_venues = True
        user.save(update_fields=["may_open_venues"])
        self.stdout.write(issue_token(user))
