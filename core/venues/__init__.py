"""Venues, their staff, and the one door through which staff reach anything."""
