"""A player's own nights across venues, her recap, and her data."""
