"""This package holds the middleware that applies to the whole site."""
