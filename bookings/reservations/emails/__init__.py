"""Queue and word the emails about bookings."""
