"""Serve the pages for booking, tickets and the door."""
