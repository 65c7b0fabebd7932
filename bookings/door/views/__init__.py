"""Serve the pages of a benefit's door, for staff and for volunteers."""
