"""Lets staff write an event's price list, and people who cannot come give to it."""
