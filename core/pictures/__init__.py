"""This app stores uploaded pictures.

Each is drawn anew, so nothing of the file but its pixels is kept.
"""
