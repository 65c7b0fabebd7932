"""Announces changes to the pages that follow a night."""
