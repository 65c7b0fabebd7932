"""This app holds venues, their staff, and the access check that every staff route uses."""
