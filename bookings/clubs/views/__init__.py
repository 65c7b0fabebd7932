"""Serve the pages of clubs."""
