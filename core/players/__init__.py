"""This app stores players. A player belongs to one venue, and may be only a name."""
