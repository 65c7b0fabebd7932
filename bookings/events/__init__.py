"""Plan and publish a venue's events, one at a time or as a series."""
