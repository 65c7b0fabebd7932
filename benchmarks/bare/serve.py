"""Run `headtable serve`, with the bare routes beside the site's."""

import os
import sys
from importlib import import_module

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    import_module("config.environment").data_folder(create=True)
    django.setup()
    command = import_module("config.management.commands.serve").Command()
    command.application = "benchmarks.bare.asgi:application"
    command.run_from_argv(sys.argv)
