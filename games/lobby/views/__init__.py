"""Serves the pages of a lobby."""
