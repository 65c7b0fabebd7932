"""Holds the host's actions: starting, moving on, attendance, the clock and corrections."""
