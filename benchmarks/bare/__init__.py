"""Provide a bare view and a bare broadcast, as the floor that the site is compared with.

They are served under `/bare/`, in the site's own processes.
"""
