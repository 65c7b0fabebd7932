"""Holds the tags that show a lobby on other pages."""
