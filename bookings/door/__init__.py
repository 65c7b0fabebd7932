"""Takes money and sells extras at a benefit's door, with volunteers and their cash boxes."""
