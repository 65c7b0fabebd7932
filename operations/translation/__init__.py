"""Translating the site, with nothing to install: its texts, and the files that Django reads."""
