"""This app enforces rate limits.

They are counted in the database, so all processes agree without Redis.
"""
