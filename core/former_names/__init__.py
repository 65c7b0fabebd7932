"""Keeps the Python of earlier releases importable under the names that it had then."""
