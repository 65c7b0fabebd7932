"""Measure the site's speed, for `make bench`.

The method and the figures are in docs/performance.md.
"""
