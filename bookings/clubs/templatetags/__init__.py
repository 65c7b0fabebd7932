"""Hold the template tags of clubs."""
