"""Lets people add themselves to a night from their own phones, by a code."""
