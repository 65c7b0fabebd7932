"""Holds the night itself: the rules, the play and the prizes."""

from core.former_names import importer as _former_names

_former_names.install()
