"""Reads, locks and writes a night's rows. Nothing here checks a step or announces it."""
