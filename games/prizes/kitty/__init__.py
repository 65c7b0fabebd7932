"""Keeps a venue's kitty: what its pots have left over, and what staff put in or spent."""
