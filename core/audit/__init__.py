"""The log of what was done: to a venue by its staff, to a night, and to a league."""
