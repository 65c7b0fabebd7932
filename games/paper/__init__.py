"""Prints what a night needs on paper, and keys in a night that was played on it."""
