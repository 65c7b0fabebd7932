"""Before the night: events and reservations."""
