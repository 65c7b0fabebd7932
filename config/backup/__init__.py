"""One archive of everything, which restores on either database."""
