"""The emails about bookings: when each is queued, and what it says."""
