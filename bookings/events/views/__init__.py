"""Serve the pages about events."""
