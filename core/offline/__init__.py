"""This app lets a phone add the site to its home screen, and open tickets and pads offline."""
