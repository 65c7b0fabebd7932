"""Run the `headtable` command."""

import os
import secrets
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.environment import data_folder
from config.server.memory import collect_less_often

NEEDS_NO_SITE = {"replay", "roster", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    collect_less_often()  # The first start migrates in about two thirds of the time.
    try:
        if len(sys.argv) < 2 or sys.argv[1] in NEEDS_NO_SITE:
            # A throwaway key keeps these commands from making a data folder to store one in.
            os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe())
        else:
            data_folder(create=True)
        execute_from_command_line(["headtable", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"headtable: {error}")
