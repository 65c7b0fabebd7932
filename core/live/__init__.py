"""This app streams server-sent events.

A message carries one part of a channel's state, with its version.
"""
