"""Serve the pages of what a night sells and asks."""
