"""Hold the template tags of reservations."""
