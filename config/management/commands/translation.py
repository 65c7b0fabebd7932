from argparse import ArgumentParser
from typing import Any

from babel.messages.pofile import PoFileError
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from operations.translation import catalog


class Command(BaseCommand):
    help = "Write or update a language's file of texts, and put what is translated into use."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", help="a code such as de, fr or pt-br")

    def handle(self, *, language: str, **_: Any) -> None:
        if language.lower() not in dict(settings.LANGUAGES):
            raise CommandError(f"{language!r} is not a language code such as de, fr or pt-br.")
        path = catalog.path_for(language)
        try:
            texts = catalog.updated(language)
            for text in catalog.faults(texts):
                reason = "has a %(name)s, a {name} or a lone % that the original has not"
                raise CommandError(f"Nothing was changed. The translation of {text!r} {reason}.")
            catalog.save(texts, path)
        except (OSError, PoFileError, UnicodeError, ValueError) as error:
            raise CommandError(f"{path} cannot be used: {error}") from error
        self.stdout.write(f"{catalog.translated(texts)} of {len(texts)} texts are translated in")
        self.stdout.write(str(path))
