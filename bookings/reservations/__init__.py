"""Take bookings, issue their tickets, and check people in at the door."""
