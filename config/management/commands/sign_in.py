from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from config.database import ensure_migrated
from config.server.addresses import last_address
from core.accounts.models import User
from core.accounts.sign_in_links import issue_pass


class Command(BaseCommand):
    help = "Print a link that signs an account in once, for when the site cannot mail a code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *, email: str, **_: Any) -> None:
        ensure_migrated()
        user = User.objects.filter(email=email.strip().lower(), is_active=True).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.")
        path = issue_pass(user, reverse("signed_in"), for_a_phone=False)
        self.stderr.write("This link works once, for five minutes:", style_func=str)
        self.stdout.write(f"{settings.SITE_URL or last_address()}{path}")
