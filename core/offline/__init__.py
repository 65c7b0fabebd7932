"""Adding the site to a home screen, and opening tickets and pads with no signal."""
