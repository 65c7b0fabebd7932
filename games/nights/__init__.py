"""Runs a night in play: its seats, its entries, and the pages that score it."""
