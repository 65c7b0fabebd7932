"""Hold the template tags of events."""
