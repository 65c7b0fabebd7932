"""A player's own nights, across venues."""
