"""Hold the template tags of payments."""
