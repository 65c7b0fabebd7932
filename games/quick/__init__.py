"""Starts a night with no account, venue or date, and keeps its group afterward."""
