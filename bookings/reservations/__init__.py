"""Bookings, their tickets, and the door."""
