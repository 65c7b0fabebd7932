"""Holds a benefit's cause, its sponsors, and its other income and expenses."""
