"""Serve the pages of card payments."""
