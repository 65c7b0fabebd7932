"""Serves the pages of quick games."""
