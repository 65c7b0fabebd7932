"""Finds the site's texts and writes the translation files, with no gettext tools to install."""
